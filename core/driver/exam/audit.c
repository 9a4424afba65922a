#include "driver/exam/exam.h"
#include "memory/memory.h"

// No plugin needs more buffers of one name than it can have streams.
enum { MOST_NAMESAKES = YOKE_MAX_CHAIN_STREAMS };

static void audit_stage(yoke_audit *audit, const yoke_job_node *node) {
  const yoke_stage *stage = &node->stage;
  for (const yoke_port *port = node->library->plugin.writes; port->name; port++)
    if (!strpbrk(port->name, "*?") && !yoke_memory_find(stage, port->name))
      yoke_error_set(&audit->unmade,
                     "`writes` has '%s', but %s made no such buffer; if only some jobs do, "
                     "write '%s?'",
                     port->name, stage->name, port->name);
  if (*node->undeclared_option)
    yoke_error_set(&audit->undeclared, "%s asks for the option '%s', which `options` lacks",
                   stage->name, node->undeclared_option);
  const char *name = NULL;
  const int count = yoke_memory_most_namesakes(stage, &name);
  if (count > MOST_NAMESAKES)
    yoke_error_set(&audit->hoarded,
                   "%s ends with %d buffers called '%s'; make one in `create`, or destroy each",
                   stage->name, count, name);
}

void yoke_audit_take(yoke_audit *audit, const yoke_driver *driver) {
  audit->points = driver->keeper.schedule.points;
  snprintf(audit->device, sizeof audit->device, "%s", driver->session.backend->name);
  audit->stage_count = driver->job.count;
  for (int i = 0; i < driver->job.count; i++) {
    const yoke_job_node *node = driver->job.nodes[i];
    snprintf(audit->stages[i].name, sizeof audit->stages[i].name, "%s", node->stage.name);
    audit->stages[i].is_own = node->library->digest == audit->digest;
    if (!audit->stages[i].is_own) continue;
    audit->is_used = true;
    audit_stage(audit, node);
  }
}
