#include "base/services.h"
#include "comm/world.h"
#include "driver/exam/exam.h"
#include "report/report.h"
#include "report/trace.h"
#include "timing/timers.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>

// Only for printing once without the wait for MPI to start: a wrong guess repeats a text.
static bool seems_a_later_rank(void) {
  const char *rank = getenv("PMIX_RANK");
  if (!rank) rank = getenv("PMI_RANK");
  return rank && strcmp(rank, "0") != 0;
}

// PREFIX/bin/yoke has its modules below PREFIX/lib/yoke.
static yoke_status find_modules(yoke_driver *driver) {
  char program[PATH_MAX];
  if (!realpath("/proc/self/exe", program))
    return yoke_fail(&driver->session.error, YOKE_FAILED, "cannot find where yoke is installed: %s",
                     strerror(errno));
  const char *prefix = dirname(dirname(program));
  const char *plugins = yoke_arena_print(&driver->arena, "%s/lib/yoke/plugins", prefix);
  driver->backend_folder = yoke_arena_print(&driver->arena, "%s/lib/yoke/backends", prefix);
  if (!plugins || !driver->backend_folder) return YOKE_FAILED;

  const yoke_words *folders = &driver->arguments.plugin_path;
  for (int i = 0; i < folders->count; i++)
    YOKE_TRY(yoke_catalog_add(&driver->catalog, folders->items[i]));
  if (driver->catalog.unreadable && !seems_a_later_rank())
    fprintf(stderr, "yoke: --plugin-path has '%s', which is no readable folder\n",
            driver->catalog.unreadable);
  const char *path = getenv("YOKE_PLUGIN_PATH");
  if (path) YOKE_TRY(yoke_catalog_add(&driver->catalog, path));
  return yoke_catalog_add(&driver->catalog, plugins);
}

static yoke_status prepare(yoke_driver *driver, yoke_words typed) {
  YOKE_TRY(yoke_timers_create(&driver->session));
  yoke_timers_begin(driver->session.timers, "start-up");
  YOKE_TRY(yoke_arguments_read(&driver->arguments, &driver->arena, typed));
  if (driver->arguments.command == YOKE_COMMAND_RUN)
    YOKE_TRY(yoke_signals_open(&driver->keeper.signals, &driver->session.error));
  return find_modules(driver);
}

static yoke_status flush_results(yoke_error *error) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "the results could not all be written to stdout");
}

static bool needs_ranks(yoke_command command) {
  return command == YOKE_COMMAND_RUN || command == YOKE_COMMAND_CHECK ||
         command == YOKE_COMMAND_DEVICES;
}

static yoke_status answer(yoke_driver *driver) {
  switch (driver->arguments.command) {
  case YOKE_COMMAND_PLUGINS:
    return driver->arguments.test ? yoke_driver_test_plugin(driver)
                                  : yoke_driver_show_plugins(driver);
  case YOKE_COMMAND_REPORT:
    if (driver->arguments.trace)
      return yoke_trace_show(&driver->session.error, driver->arguments.operand, stdout);
    return yoke_report_show(&driver->session.error, driver->arguments.operand, stdout);
  case YOKE_COMMAND_NEW_PLUGIN: return yoke_driver_new_plugin(driver);
  case YOKE_COMMAND_VERSION: puts("yoke " YOKE_VERSION); return YOKE_OK;
  default: fputs(yoke_usage_text, stdout); return YOKE_OK;
  }
}

static int work_alone(yoke_driver *driver) {
  if (seems_a_later_rank()) return YOKE_OK;
  yoke_status status = answer(driver);
  if (status == YOKE_OK) status = flush_results(&driver->session.error);
  if (status != YOKE_OK) fprintf(stderr, "yoke: %s\n", driver->session.error.message);
  return status;
}

static yoke_status perform(yoke_driver *driver) {
  yoke_timers_end(driver->session.timers);
  switch (driver->arguments.command) {
  case YOKE_COMMAND_RUN: YOKE_TRY(yoke_driver_run(driver)); break;
  case YOKE_COMMAND_CHECK: YOKE_TRY(yoke_driver_check(driver)); break;
  default: YOKE_TRY(yoke_driver_list_devices(driver));
  }
  return flush_results(&driver->session.error);
}

// A bad command line comes here too: a rank that left early would have the launcher end the one
// that prints the message.
static int work_together(yoke_driver *driver, yoke_status prepared) {
  yoke_session *session = &driver->session;
  yoke_status status = yoke_world_start(session);
  if (status == YOKE_OK) status = yoke_comm_agree(session->world, prepared);
  if (status == YOKE_OK) status = yoke_world_settle(session, perform(driver));
  status = yoke_driver_release(driver, status);
  const int exit_status = yoke_world_end(session, status);
  return exit_status == YOKE_OK && driver->job.has_stopped ? YOKE_STOPPED : exit_status;
}

// OpenMP's idle threads would spin, and starve the working ones wherever cores are shared. Its
// runtime reads this when it loads, which may be with any plugin. The user's own setting stays.
static void let_idle_threads_sleep(void) { setenv("OMP_WAIT_POLICY", "passive", 0); }

int yoke_driver_main(yoke_words typed, struct yoke_audit *audit) {
  yoke_driver driver = {.session.services = &yoke_core_services,
                        .arena.error = &driver.session.error,
                        .catalog.arena = &driver.arena,
                        .job.catalog = &driver.catalog,
                        .audit = audit};
  const yoke_status prepared = prepare(&driver, typed);
  const int exit_status = prepared == YOKE_OK && !needs_ranks(driver.arguments.command)
                              ? work_alone(&driver)
                              : work_together(&driver, prepared);
  yoke_signals_close(&driver.keeper.signals);
  yoke_timers_destroy(driver.session.timers);
  yoke_arena_clear(&driver.arena);
  return exit_status;
}

int main(int count, char **words) {
  let_idle_threads_sleep();
  yoke_exam_spare_compiler();
  return yoke_driver_main((yoke_words){(const char **)words, count}, NULL);
}
