# yoke_embed_kernels(TARGET SYMBOL ROOT FILE...)
# Compiles `const yoke_source SYMBOL[]` into TARGET, with each FILE named by its path below ROOT.
function(yoke_embed_kernels target symbol root)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedKernels.cmake")
  list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DSYMBOL=${symbol}" "-DROOT=${root}" "-DFILES=${ARGN}"
            "-DOUTPUT=${output}" -P "${script}"
    DEPENDS ${paths} "${script}"
    COMMENT "Embedding ${symbol}"
    VERBATIM)
  add_library(${symbol} OBJECT "${output}")
  target_link_libraries(${symbol} PRIVATE yoke::headers)
  set_target_properties(${symbol} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${symbol}>)
endfunction()

# yoke_add_plugin(NAME SOURCES ... [KERNEL_ROOT DIR] [KERNELS ...])
# Builds NAME.so. Its kernel files are embedded as `const yoke_source NAME_kernels[]`.
function(yoke_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 plugin "" "KERNEL_ROOT" "SOURCES;KERNELS")
  if(plugin_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "yoke_add_plugin needs SOURCES before ${plugin_UNPARSED_ARGUMENTS}")
  endif()
  add_library(${name} MODULE ${plugin_SOURCES})
  target_link_libraries(${name} PRIVATE yoke::headers m)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                                           CXX_VISIBILITY_PRESET hidden)
  get_filename_component(root "${plugin_KERNEL_ROOT}" ABSOLUTE)
  if(plugin_KERNELS)
    string(MAKE_C_IDENTIFIER "${name}_kernels" symbol)
    yoke_embed_kernels(${name} ${symbol} "${root}" ${plugin_KERNELS})
  endif()
endfunction()
