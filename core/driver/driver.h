// What the program's commands share.
#ifndef YOKE_DRIVER_DRIVER_H
#define YOKE_DRIVER_DRIVER_H

#include "checkpoint/keeper.h"
#include "comm/transport.h"
#include "driver/arguments.h"
#include "driver/input.h"
#include "job/job.h"
#include "placement/place.h"

typedef struct yoke_driver {
  yoke_session session;
  yoke_arena arena;
  yoke_arguments arguments;
  const char *backend_folder;
  yoke_catalog catalog;
  yoke_input input;
  yoke_job job;
  yoke_place place;
  yoke_transport_choice transport;
  yoke_destination destination;
  yoke_keeper keeper;
  struct yoke_audit *audit; // in a run of `yoke plugins --test`, else NULL
} yoke_driver;

// The whole program; returns its exit status.
int yoke_driver_main(yoke_words typed, struct yoke_audit *audit);

// The commands that need all ranks, once the world has started.
yoke_status yoke_driver_run(yoke_driver *driver);
yoke_status yoke_driver_check(yoke_driver *driver);
yoke_status yoke_driver_list_devices(yoke_driver *driver);
// Once the ranks have settled. Closes whatever those have opened, and adds the failure to close the
// output to `status`.
yoke_status yoke_driver_release(yoke_driver *driver, yoke_status status);

// Collective. Writes /run: all that it takes to tell how a result came about.
yoke_status yoke_driver_record(yoke_driver *driver);

yoke_status yoke_driver_new_plugin(yoke_driver *driver);
// `yoke plugins`, with or without a name.
yoke_status yoke_driver_show_plugins(yoke_driver *driver);
// `yoke plugins --test`.
yoke_status yoke_driver_test_plugin(yoke_driver *driver);

#endif
