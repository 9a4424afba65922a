// What must hold for any text, shared by the fuzzer and the property test.
#ifndef YOKE_TESTS_MUSR_MSR_ROUND_TRIP_H
#define YOKE_TESTS_MUSR_MSR_ROUND_TRIP_H

#include <yoke/base.h>

typedef enum trip { TRIP_REFUSED, TRIP_COMPLETE, TRIP_BROKEN } trip;

// The text is refused by a message that names the file. Or else its functions give formulas, its
// runs give points or are refused, and what is rewritten reads as the same fit.
trip round_trip(yoke_stage *stage, const char *text, size_t size);

#endif
