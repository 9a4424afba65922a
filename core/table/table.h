// The part of core/table that the rest of the core uses.
#ifndef YOKE_TABLE_TABLE_H
#define YOKE_TABLE_TABLE_H

#include "base/session.h"

// Closes the tables that a stage has left open.
void yoke_table_release_stage(yoke_stage *stage);

#endif
