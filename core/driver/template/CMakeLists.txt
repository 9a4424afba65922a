cmake_minimum_required(VERSION 3.22)
project(PLUGIN_NAME LANGUAGES C)
set(CMAKE_C_STANDARD 17)

find_package(yoke REQUIRED)
yoke_add_plugin(PLUGIN_NAME SOURCES plugin.c KERNELS kernels.h)

enable_testing()
set(job "${PROJECT_SOURCE_DIR}/job.yaml")

# That the plugin keeps yoke's rules for buffers, memory and checkpoints.
add_test(NAME rules COMMAND yoke::yoke plugins --test $<TARGET_FILE:PLUGIN_NAME> "${job}")

# That it gets a known answer.
add_test(NAME answer COMMAND yoke::yoke run "${job}" --plugin-path . -o answer.h5 --force)
set_tests_properties(answer PROPERTIES PASS_REGULAR_EXPRESSION "area = 3\\.14159")
