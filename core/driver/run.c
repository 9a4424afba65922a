// The order in which the core's parts start and stop around a job.
#include "comm/world.h"
#include "driver/exam/exam.h"
#include "jit/jit.h"
#include "job/pipeline.h"
#include "memory/memory.h"
#include "primitives/primitives.h"
#include "report/report.h"
#include "store/file.h"
#include "timing/timers.h"

typedef yoke_status step(yoke_driver *driver);

// Each step is a region of the timing report, and the ranks meet after it.
static yoke_status take(yoke_driver *driver, const char *name, step *work) {
  yoke_timers_begin(driver->session.timers, name);
  YOKE_TRY(yoke_world_settle(&driver->session, work(driver)));
  yoke_timers_end(driver->session.timers);
  return YOKE_OK;
}

static yoke_status describe_job(yoke_driver *driver) {
  const yoke_arguments *arguments = &driver->arguments;
  const yoke_words *foreign = &arguments->foreign;
  const yoke_input *input = &driver->input;
  yoke_job *job = &driver->job;
  job->precision = arguments->precision;
  job->reproducible = arguments->reproducible;
  job->only_checks = arguments->command == YOKE_COMMAND_CHECK;

  if (!yoke_is_job_file(arguments->operand))
    YOKE_TRY(yoke_job_claim(job, arguments->operand, input->text, foreign->items, foreign->count));
  else if (foreign->count == 0)
    YOKE_TRY(yoke_job_read(job, arguments->operand, input->text, input->size));
  else
    return yoke_fail(&driver->session.error, YOKE_BAD_INPUT,
                     "%s is no option of yoke, and a job file takes no others; use --set KEY=VALUE",
                     foreign->items[0]);
  if (arguments->more_inputs.count > 0)
    YOKE_TRY(yoke_job_add_inputs(job, arguments->more_inputs.items, arguments->more_inputs.count));
  for (int i = 0; i < arguments->assignments.count; i++)
    YOKE_TRY(yoke_job_set(job, arguments->assignments.items[i]));
  return yoke_job_complete(job);
}

static yoke_status load_job(yoke_driver *driver) {
  yoke_session *session = &driver->session;
  const char *path = driver->arguments.operand;
  YOKE_TRY(yoke_input_share(&driver->input, &driver->arena, session->world, path));
  YOKE_TRY(yoke_comm_agree(session->world, describe_job(driver)));
  YOKE_TRY(yoke_pipeline_compare(&driver->job, session));
  return yoke_keeper_prepare(&driver->keeper, session, &driver->job, &driver->arguments.timetable);
}

static yoke_status find_output(yoke_driver *driver) {
  const yoke_arguments *arguments = &driver->arguments;
  yoke_destination *destination = &driver->destination;
  *destination = (yoke_destination){.input = arguments->operand,
                                    .output = arguments->output,
                                    .force = arguments->force,
                                    .compress = arguments->compress,
                                    .writing = arguments->writing};
  YOKE_TRY(arguments->restart ? yoke_keeper_recall(&driver->keeper, arguments->restart, destination)
                              : yoke_keeper_protect(&driver->keeper, destination));
  return driver->keeper.was_complete ? YOKE_OK : yoke_store_check(&driver->session, destination);
}

static yoke_place_request request_of(const yoke_driver *driver) {
  const yoke_arguments *arguments = &driver->arguments;
  // Compiling for an absent card should not take one that is there.
  const char *device = arguments->target && !arguments->device ? "cpu" : arguments->device;
  return (yoke_place_request){driver->backend_folder, device, arguments->gpus};
}

static yoke_status open_device(yoke_driver *driver) {
  yoke_session *session = &driver->session;
  const yoke_place_request request = request_of(driver);
  YOKE_TRY(yoke_place_rank(session, &request, &driver->place));
  YOKE_TRY(yoke_memory_create(session));

  const char *target = driver->arguments.target;
  const yoke_backend *compiler = NULL;
  if (target)
    YOKE_TRY(yoke_backend_load_compiler(&session->error, request.directory, target, &compiler));
  return yoke_jit_create(session, compiler, target);
}

static yoke_status try_transports(yoke_driver *driver) {
  const yoke_transport_request request = {driver->arguments.transport, driver->place.is_slice};
  return yoke_transport_open(&driver->session, &request, &driver->transport);
}

static yoke_status create_stages(yoke_driver *driver) {
  yoke_session *session = &driver->session;
  YOKE_TRY(take(driver, "open device", open_device));
  YOKE_TRY(take(driver, "try transports", try_transports));
  yoke_timers_attach(session->timers, yoke_memory_queue(session->memory));
  YOKE_TRY(yoke_pipeline_create(&driver->job, session));
  return yoke_world_settle(session, yoke_keeper_vet(&driver->keeper));
}

static yoke_status open_output(yoke_driver *driver) {
  YOKE_TRY(yoke_store_open(&driver->session, &driver->destination));
  return yoke_driver_record(driver);
}

static bool speaks(const yoke_driver *driver) { return yoke_comm_rank(driver->session.world) == 0; }

// The checkpoint is whole, whatever becomes of the output's last words.
static yoke_status end_stopped(yoke_driver *driver) {
  yoke_session *session = &driver->session;
  if (speaks(driver)) fprintf(stderr, "yoke: %s\n", session->error.message);
  (void)yoke_store_close(session, YOKE_STOPPED);
  return YOKE_OK;
}

static yoke_status end_complete(yoke_driver *driver, const char *verdict) {
  yoke_keeper_discard(&driver->keeper);
  if (speaks(driver)) fprintf(stderr, "yoke: %s %s\n", verdict, driver->keeper.output);
  return YOKE_OK;
}

yoke_status yoke_driver_run(yoke_driver *driver) {
  yoke_session *session = &driver->session;
  if (driver->arguments.trace) YOKE_TRY(yoke_timers_trace(session->timers));
  YOKE_TRY(take(driver, "load plugins", load_job));
  YOKE_TRY(take(driver, "find output", find_output));
  if (driver->keeper.was_complete) return end_complete(driver, "nothing is left to do for");
  YOKE_TRY(create_stages(driver));
  YOKE_TRY(take(driver, "open output", open_output));
  const yoke_status status = yoke_keeper_run(&driver->keeper);
  if (status != YOKE_OK) return driver->job.has_stopped ? end_stopped(driver) : status;
  if (driver->audit) yoke_audit_take(driver->audit, driver);
  YOKE_TRY(yoke_world_settle(session, yoke_report_write(session, stderr)));
  YOKE_TRY(yoke_comm_agree(session->world, yoke_store_close(session, YOKE_OK)));
  return end_complete(driver, "wrote");
}

yoke_status yoke_driver_check(yoke_driver *driver) {
  const yoke_arguments *arguments = &driver->arguments;
  yoke_session *session = &driver->session;
  YOKE_TRY(take(driver, "load plugins", load_job));
  YOKE_TRY(create_stages(driver));
  YOKE_TRY(yoke_world_settle(session, yoke_primitives_build(&driver->job.nodes[0]->stage)));
  if (speaks(driver))
    printf("%s is valid, and its kernels compile for %s\n", arguments->operand,
           arguments->target ? arguments->target : session->backend->name);
  return YOKE_OK;
}

yoke_status yoke_driver_list_devices(yoke_driver *driver) {
  const yoke_place_request request = request_of(driver);
  return yoke_place_print(&driver->session, &request);
}

yoke_status yoke_driver_release(yoke_driver *driver, yoke_status status) {
  yoke_session *session = &driver->session;
  yoke_keeper_release(&driver->keeper);
  status = yoke_store_close(session, yoke_transport_close(session, status));
  // After a fault the device fails again at every turn, which must not hide the first message.
  const yoke_error first = session->error;
  if (session->memory) yoke_timers_detach(session->timers);
  yoke_pipeline_destroy(&driver->job);
  if (session->jit) yoke_jit_destroy(session->jit);
  yoke_memory_destroy(session->memory);
  if (session->device) session->backend->close(session->device);
  session->error = first;
  return status;
}
