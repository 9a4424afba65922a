#include <yoke/kernel.h>

#if BROKEN
#error "broken on request"
#endif

YOKE_FLAT(square, (int64_t *, squares)) { squares[yoke_item(0)] = yoke_item(0) * yoke_item(0); }
