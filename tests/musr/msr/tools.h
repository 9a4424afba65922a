// A sample input and helpers for cmocka tests on a small stage.
#ifndef YOKE_TESTS_MUSR_MSR_TOOLS_H
#define YOKE_TESTS_MUSR_MSR_TOOLS_H

#include "msr/input.h"
#include "musr/msr/small_stage.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

enum { TEXT_BYTES = 4096 };

static const char SAMPLE[] = "A sample at 5 \xB5s\n"                        // 1
                             "FITPARAMETER\n"                               // 2
                             "# no name value step\n"                       // 3
                             "1 Asy 0.25 0.01 none 0 0.5\n"                 // 4
                             "2 Rate -1.7 -0.1 0.1 # a remark\n"            // 5
                             "3 Field 1000 1\n"                             // 6
                             "4 Phase 10 2 none none none\n"                // 7
                             "5 N0 100 1\n"                                 // 8
                             "6 Alpha 1 0\n"                                // 9
                             "7 Idle 3 1\n"                                 // 10
                             "THEORY\n"                                     // 11
                             "c 1\n"                                        // 12
                             "TFieldCos fun7 fun2 (phase frequency)\n"      // 13
                             "+\n"                                          // 14
                             "SE map1\n"                                    // 15
                             "FUNCTIONS\n"                                  // 16
                             "fun2 = gamma_mu * PAR3 # MHz\n"               // 17
                             "fun7=par4 + map2 - par3 / 100\n"              // 18
                             "GLOBAL\n"                                     // 19
                             "fittype 0 (single histogram fit)\n"           // 20
                             "fit 0.1 1\n"                                  // 21
                             "packing 2\n"                                  // 22
                             "RUN first PIE1 PSI PSI-BIN (name beamline)\n" // 23
                             "ADDRUN second PIE1 PSI PSI-BIN\n"             // 24
                             "map 2 0\n"                                    // 25
                             "norm 5\n"                                     // 26
                             "forward 1 2-3\n"                              // 27
                             "addt0 21 22 23\n"                             // 28
                             "\n"                                           // 29
                             "RUN third M20 TRIUMF MUD\n"                   // 30
                             "fittype 2\n"                                  // 31
                             "alpha 6\n"                                    // 32
                             "map 2 4\n"                                    // 33
                             "forward 1:3:2\n"                              // 34
                             "backward 2\n"                                 // 35
                             "t0 20.25\n"                                   // 36
                             "data 30 200 31 210 # both sides\n"            // 37
                             "fit fgb+2 lgb\n"                              // 38
                             "COMMANDS\n"                                   // 39
                             "MAX_LIKELIHOOD\n"                             // 40
                             "FIX Asy,3 N0\n"                               // 41
                             "migrad\n"                                     // 42
                             "FIT_RANGE 0 1 fgb lgb-7\n"                    // 43
                             "FIT_RANGE RESET\n"                            // 44
                             "SET BATCH\n"                                  // 45
                             "STATISTIC --- 2001-02-03 04:05:06\n"          // 46
                             "  chisq = 1.0, NDF = 1, chisq/NDF = 1.0\n"    // 47
                             "# kept\n"                                     // 48
                             "  run block 1: old\n"                         // 49
                             "PLOT 0\n"                                     // 50
                             "range 0 8\n";                                 // 51

// Replaces the first `old` in `text`, which must be there.
static inline const char *edit(char edited[TEXT_BYTES], const char *text, const char *old,
                               const char *new) {
  const char *at = strstr(text, old);
  assert_non_null(at);
  snprintf(edited, TEXT_BYTES, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
  return edited;
}

static inline void assert_ok(yoke_stage *stage, yoke_status status) {
  if (status != YOKE_OK) fail_msg("%s", yoke_stage_error(stage));
}

static inline void assert_holds(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("'%s' is not in '%s'", part, text);
}

static inline void assert_refused(yoke_stage *stage, yoke_status status, const char *part) {
  if (status != YOKE_BAD_INPUT) fail_msg("not refused: %s", part);
  assert_holds(yoke_stage_error(stage), part);
}

static inline void check_near(double found, double wanted, const char *what) {
  if (!(fabs(found - wanted) <= 1e-13 * fabs(wanted)))
    fail_msg("%s is %.17g, not %.17g", what, found, wanted);
}

#define assert_near(found, wanted) check_near(found, wanted, #found)

static inline musr_input *parsed(yoke_stage *stage, const char *text) {
  musr_input *input;
  if (musr_input_parse(stage, "a.msr", text, strlen(text), &input) == YOKE_OK) return input;
  fail_msg("%s", yoke_stage_error(stage));
  abort();
}

static inline int open_stage(void **state) {
  *state = small_stage_open();
  return 0;
}

static inline int close_stage(void **state) {
  small_stage_close(*state);
  return 0;
}

#endif
