// What the rest of the core needs of formulas.
#ifndef YOKE_FORMULA_FORMULA_H
#define YOKE_FORMULA_FORMULA_H

#include "base/session.h"

// Destroys the formulas that the stage still has.
void yoke_formula_release_stage(yoke_stage *stage);

#endif
