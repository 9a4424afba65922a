// A group's mass, centre and momentum, which stay on the device for the next kernel.
#ifndef MD_FIX_BULK_H
#define MD_FIX_BULK_H

#include "fix.h"

typedef struct bulk {
  md_total *total;
  yoke_buffer *sums; // BULK_SUMS of the latest measurement
} bulk;

yoke_status make_bulk(md_instance *self, bulk *made);
// `program` is md-fix/bulk.c.
yoke_status measure_bulk(md_instance *self, yoke_program *program, uint32_t group, const bulk *of);

#endif
