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
