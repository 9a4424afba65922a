// The lines around a thermo table, in the words that readers of LAMMPS' logs look for.
#include "script/state.h"

#include <inttypes.h>
#include <sys/resource.h>
#include <time.h>

md_clock md_run_clock(const md_simulation *simulation) {
  return (md_clock){simulation->model.step, yoke_stage_seconds(simulation->stage),
                    (double)clock() / CLOCKS_PER_SEC};
}

double md_run_seconds(const md_simulation *simulation) {
  const md_run *run = &simulation->script->run;
  if (simulation->model.step == run->first) return 0;
  return yoke_stage_seconds(simulation->stage) - run->at_first.seconds;
}

md_statistics md_run_statistics(const md_simulation *simulation) {
  const md_statistics *before = &simulation->script->run.before;
  md_statistics statistics = md_engine_statistics(simulation->engine);
  statistics.builds -= before->builds;
  statistics.dangerous_builds -= before->dangerous_builds;
  return statistics;
}

typedef struct spread {
  double least, mean, most;
} spread;

static yoke_status spread_over_ranks(yoke_comm *comm, double value, spread *result) {
  double extremes[2] = {-value, value};
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_DOUBLE, extremes, 2));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, &value, 1));
  *result = (spread){-extremes[0], value / yoke_comm_size(comm), extremes[1]};
  return YOKE_OK;
}

yoke_status md_run_report_start(md_simulation *simulation) {
  struct rusage usage = {0};
  getrusage(RUSAGE_SELF, &usage);
  spread memory;
  YOKE_TRY(spread_over_ranks(simulation->comm, (double)usage.ru_maxrss / 1024, &memory));
  md_log(simulation,
         "Per MPI rank memory allocation (min/avg/max) = %.4g | %.4g | %.4g Mbytes on the host\n",
         memory.least, memory.mean, memory.most);
  md_thermo_print_header(simulation);
  return YOKE_OK;
}

static void print_performance(md_simulation *simulation, double steps_per_second) {
  const md_model *model = &simulation->model;
  const double time_per_day = steps_per_second * model->timestep * 24 * 3600;
  if (!strcmp(model->units->time, "tau")) {
    md_log(simulation, "Performance: %.3f tau/day, ", time_per_day);
  } else {
    const double ns_per_day = time_per_day * (strcmp(model->units->time, "fs") ? 1e-3 : 1e-6);
    md_log(simulation, "Performance: %.3f ns/day, %.3f hours/ns, ", ns_per_day, 24 / ns_per_day);
  }
  static const char *const prefixes[] = {"", "k", "M", "G"};
  double rate = steps_per_second * (double)model->atom_count;
  int prefix = 0;
  for (; rate > 1000 && prefix + 1 < YOKE_COUNT(prefixes); prefix++) rate /= 1000;
  md_log(simulation, "%.3f timesteps/s, %.3f %satom-step/s\n\n", steps_per_second, rate,
         prefixes[prefix]);
}

static yoke_status print_load(md_simulation *simulation, const char *name, int64_t count) {
  spread load;
  YOKE_TRY(spread_over_ranks(simulation->comm, (double)count, &load));
  md_log(simulation, "%s: %14.6g ave %11.6g max %11.6g min\n", name, load.mean, load.most,
         load.least);
  return YOKE_OK;
}

yoke_status md_run_report_load(md_simulation *simulation) {
  const md_statistics statistics = md_run_statistics(simulation);
  const int *grid = statistics.rank_grid;
  if (grid[0])
    md_log(simulation, "  %d by %d by %d MPI processor grid\n", grid[0], grid[1], grid[2]);
  else
    md_log(simulation, "  %d tiled subdomains\n", yoke_comm_size(simulation->comm));
  YOKE_TRY(print_load(simulation, "Nlocal", simulation->atoms->count));
  YOKE_TRY(print_load(simulation, "Nghost", statistics.ghosts));
  md_log(simulation, "\nNeighbor list builds = %" PRId64 "\n", statistics.builds);
  if (simulation->model.lists.check)
    md_log(simulation, "Dangerous builds = %" PRId64 "\n", statistics.dangerous_builds);
  else
    md_log(simulation, "Dangerous builds not checked\n");
  md_log_flush(simulation);
  return YOKE_OK;
}

yoke_status md_run_report_end(md_simulation *simulation, bool in_full) {
  const md_run *run = &simulation->script->run;
  const int64_t steps = run->last - run->first;
  YOKE_TRY(yoke_stream_wait(simulation->stage, NULL));
  spread loop;
  YOKE_TRY(spread_over_ranks(simulation->comm, md_run_seconds(simulation), &loop));
  md_thermo_print_footer(simulation);
  md_log(simulation,
         "Loop time of %.6g on %d procs for %" PRId64 " steps with %" PRId64 " atoms\n\n",
         loop.most, yoke_comm_size(simulation->comm), steps, simulation->model.atom_count);
  if (in_full && steps > 0) print_performance(simulation, (double)steps / loop.most);
  if (in_full) YOKE_TRY(md_run_report_load(simulation));
  md_log_flush(simulation);
  return YOKE_OK;
}
