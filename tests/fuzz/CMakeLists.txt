add_library(fuzz_support STATIC stage.c)
target_include_directories(fuzz_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_support PUBLIC yoke::headers)
if(YOKE_FUZZ)
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE replay.c)
endif()

# yoke_add_fuzzer(NAME SOURCES ... LINKS ...): fuzz_NAME, which is a libFuzzer program under
# YOKE_FUZZ, and otherwise runs once on each file that it is given.
function(yoke_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;LINKS")
  add_executable(fuzz_${name} ${fuzzer_SOURCES})
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_LINKS} fuzz_support)
endfunction()

foreach(format psi_bin mdu mud root wkm ascii dat db)
  yoke_add_fuzzer(${format} SOURCES reader.c LINKS musr_parts)
  target_compile_definitions(fuzz_${format} PRIVATE READER=musr_read_${format})
endforeach()
yoke_add_fuzzer(nexus SOURCES nexus.c LINKS musr_parts)

add_library(fuzz_core STATIC scratch.c)
target_link_libraries(fuzz_core PUBLIC yoke_core PRIVATE fuzz_support)
if(YOKE_FUZZ)
  set(words words.c)
  # As GCC defines it, for comm/leaks.h.
  target_compile_definitions(yoke_comm PRIVATE __SANITIZE_ADDRESS__)
endif()
set(driver "${PROJECT_SOURCE_DIR}/core/driver")

yoke_add_fuzzer(arguments LINKS fuzz_core
                SOURCES arguments.c ${words} ${driver}/arguments.c ${driver}/duration.c ${driver}/input.c)
yoke_add_fuzzer(formula SOURCES formula.c ${words} LINKS fuzz_core)
yoke_add_fuzzer(report SOURCES report.c LINKS fuzz_core)
yoke_add_fuzzer(table SOURCES table.c ${words} LINKS fuzz_core)
yoke_add_fuzzer(check SOURCES check.c ${words} ${driver}/input.c
                LINKS fuzz_core yoke_test_support MPI::MPI_C)
target_compile_definitions(fuzz_check PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")
# The plugins call the sanitizers and libFuzzer in the program.
set_target_properties(fuzz_check PROPERTIES ENABLE_EXPORTS ${YOKE_FUZZ})
add_dependencies(fuzz_check yoke_backend_cpu fit histogram md msd musr spots straw-sim track track-quality)
