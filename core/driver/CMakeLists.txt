add_executable(yoke main.c arguments.c duration.c input.c record.c reference.c run.c
                    exam/audit.c exam/descriptor.c exam/exam.c exam/leaks.c exam/trial.c)
target_link_libraries(yoke PRIVATE yoke_core)
set_target_properties(yoke PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${YOKE_PROGRAM_DIR}")

target_sources(yoke PRIVATE new_plugin.c)
yoke_embed_kernels(yoke yoke_template "${CMAKE_CURRENT_SOURCE_DIR}/template"
                   CMakeLists.txt README.md job.yaml kernels.h plugin.c)
