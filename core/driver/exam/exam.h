// `yoke plugins --test`: the parts of a plugin's examination. Each run of its job is a process of
// its own, so that a crash is a finding like any other.
#ifndef YOKE_DRIVER_EXAM_EXAM_H
#define YOKE_DRIVER_EXAM_EXAM_H

#include "driver/driver.h"

// What a run finds out about itself, in memory that it shares with the examiner.
typedef struct yoke_audit {
  uint64_t digest; // of the plugin under test
  bool is_used;    // by a stage of the job
  int64_t points;  // at which a checkpoint could have been taken
  char device[16];
  yoke_error unmade, hoarded; // of its buffers; empty where all is well
  yoke_error undeclared;      // the same, of its options
  int stage_count;
  struct {
    char name[YOKE_NAME_LIMIT + 1];
    bool is_own; // it uses the plugin under test
  } stages[YOKE_MAX_STAGES];
} yoke_audit;

typedef struct yoke_exam {
  yoke_driver *driver;
  yoke_error *error;
  const yoke_library *library;
  const char *file;   // the plugin's, without links
  const char *folder; // for outputs and logs
  const char *input;
  yoke_audit *audit; // of the latest run
} yoke_exam;

typedef struct yoke_trial {
  const char *name; // of its output, NAME.h5, and its log
  const char *device;
  const char *option, *value;     // one more, or NULL
  const char *const *environment; // names and values in turn, ending with NULL; or NULL
  bool is_new_program; // so that the environment reaches the dynamic loader; it makes no audit
  yoke_status expected;
  double patience; // the seconds after which it is killed, or 0
} yoke_trial;

// The path of a trial's file, or NULL with the message set.
const char *yoke_exam_file(const yoke_exam *exam, const char *name, const char *ending);
// Runs the job. Unless it ends as expected, fails with the end of what it has printed.
// YOKE_STOPPED says that it has outlasted the trial's patience.
yoke_status yoke_exam_run(const yoke_exam *exam, const yoke_trial *trial);

// For what the loader lets pass, and a job would only meet later.
yoke_status yoke_exam_descriptor(const yoke_exam *exam);
// For host memory that the plugin has taken and lost. `looked` is false where LeakSanitizer cannot.
// Returns YOKE_STOPPED if the job has not ended within `patience` seconds.
yoke_status yoke_exam_leaks(const yoke_exam *exam, double patience, bool *looked);

// At the start of a run. The C compiler would inherit LeakSanitizer, and crash.
void yoke_exam_spare_compiler(void);
// In a run, after its last stage.
void yoke_audit_take(yoke_audit *audit, const yoke_driver *driver);

#endif
