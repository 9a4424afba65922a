// Takes the place of the system calls that change files, also for HDF5, to fail at a chosen one.
#ifndef YOKE_TESTS_STORE_FAULTS_H
#define YOKE_TESTS_STORE_FAULTS_H

#include <stdbool.h>
#include <stdint.h>

// The process is killed before change number `kill_at`, and no space can be reserved from
// reservation number `full_from` on. 0: never.
void faults_arm(int64_t kill_at, int64_t full_from);
// May print how many of each there were.
void faults_disarm(bool prints);

#endif
