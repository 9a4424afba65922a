// Starts and ends MPI.
#include "comm/comm.h"
#include "comm/leaks.h"

#include <string.h>
#include <unistd.h>

// What Open MPI's launcher, and MPICH's or Slurm's, tell a process about the job.
static const struct launcher {
  const char *size, *rank;
} launchers[] = {{"OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"}, {"PMI_SIZE", "PMI_RANK"}};

static long number_in(const char *variable) {
  const char *text = getenv(variable);
  return text ? strtol(text, NULL, 10) : 0;
}

// The launcher that says that it started several processes, if one does.
static const struct launcher *launcher_of_several(void) {
  for (int i = 0; i < YOKE_COUNT(launchers); i++)
    if (number_in(launchers[i].size) > 1) return &launchers[i];
  return NULL;
}

// Open MPI would start a daemon for a lone process and probe every kind of network for it.
// The user's own settings stay.
static void spare_lone_process(void) {
  if (getenv("PMIX_RANK") || getenv("PMI_RANK") || getenv("SLURM_PROCID")) return;
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  // All lone processes would get the same session folder, and remove it under each other.
  setenv("OMPI_MCA_orte_create_session_dirs", "0", 0);
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "self", 0);
}

static yoke_status open_world(yoke_session *session) {
  yoke_world *world = yoke_allocate(&session->error, 1, sizeof *world);
  if (!world) return YOKE_FAILED;
  yoke_status status = yoke_comm_adopt(&world->comm, session, MPI_COMM_WORLD);
  if (status == YOKE_OK)
    status = yoke_comm_check(&world->comm, MPI_Comm_dup(MPI_COMM_WORLD, &world->meeting));
  if (status == YOKE_OK) {
    session->world = &world->comm;
    return YOKE_OK;
  }
  yoke_comm_release(&world->comm);
  free(world);
  return status;
}

yoke_status yoke_world_start(yoke_session *session) {
  spare_lone_process();
  int provided = 0, code = MPI_SUCCESS;
  YOKE_EXCUSE_LEAKS(code = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided));
  if (code != MPI_SUCCESS) return yoke_fail(&session->error, YOKE_FAILED, "MPI did not start");
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  // Solo communicators inherit this one, and MPI 4 raises on it the errors that concern none.
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  YOKE_TRY(open_world(session));

  if (provided < MPI_THREAD_FUNNELED)
    return yoke_fail(&session->error, YOKE_FAILED,
                     "this MPI library does not allow threads; use one with MPI_THREAD_FUNNELED");
  const struct launcher *launcher = launcher_of_several();
  if (!launcher || session->world->size > 1) return YOKE_OK;
  char library[MPI_MAX_LIBRARY_VERSION_STRING];
  yoke_world_library(library, sizeof library);
  return yoke_fail(&session->error, YOKE_FAILED,
                   "the launcher started %ld processes (%s), but MPI sees each alone; start yoke "
                   "with the mpirun of the library that it was built with: %s",
                   number_in(launcher->size), launcher->size, library);
}

void yoke_world_library(char *text, size_t size) {
  char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
  int length = 0;
  MPI_Get_library_version(version, &length);
  snprintf(text, size, "%.*s", (int)strcspn(version, ",\n"), version);
}

void yoke_world_print_failure(const yoke_error *error) {
  fflush(stdout);
  fprintf(stderr, "yoke: %s\n", *error->message ? error->message : "failed without saying why");
  fflush(stderr);
}

// Under a foreign launcher every process is rank 0, and the launcher's numbers pick who speaks.
// The others linger, because the first exit makes the launcher kill the rest.
static void report_failure(const yoke_world *world, const yoke_error *error) {
  const struct launcher *launcher = world->comm.size == 1 ? launcher_of_several() : NULL;
  if (launcher && number_in(launcher->rank) > 0)
    sleep(2);
  else if (world->comm.rank == 0)
    yoke_world_print_failure(error);
}

int yoke_world_end(yoke_session *session, yoke_status status) {
  yoke_world *world = (yoke_world *)session->world;
  if (!world) { // without a collective end, so that the launcher stops the other ranks
    if (status != YOKE_OK) yoke_world_print_failure(&session->error);
    return status;
  }
  status = yoke_world_settle(session, status);
  if (status != YOKE_OK) report_failure(world, &session->error);
  fflush(stdout);
  MPI_Barrier(world->meeting); // nobody exits before the message is out

  MPI_Comm_free(&world->meeting);
  yoke_comm_release(&world->comm);
  free(world);
  session->world = NULL;
  YOKE_EXCUSE_LEAKS(MPI_Finalize());
  return status;
}
