#include "musr/msr/small_stage.h"

#include "base/session.h"

#include <yoke/services.h>

typedef struct small_stage {
  yoke_stage stage;
  yoke_session session;
} small_stage;

static void record(yoke_stage *stage, const char *format, va_list values) {
  yoke_error_vset(&stage->session->error, format, values);
}

static const char *recall(const yoke_stage *stage) { return stage->session->error.message; }

static const yoke_services SERVICES = {.stage_vfail = record,
                                       .stage_error = recall,
                                       .formula_parse = yoke_formula_parse,
                                       .formula_destroy = yoke_formula_destroy,
                                       .formula_evaluate = yoke_formula_evaluate};

yoke_stage *small_stage_open(void) {
  small_stage *made = calloc(1, sizeof *made);
  if (!made) abort();
  made->stage = (yoke_stage){.services = &SERVICES, .session = &made->session};
  return &made->stage;
}

void small_stage_close(yoke_stage *stage) { free(stage); }
