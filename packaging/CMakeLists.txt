# The installed tree. Its layout is fixed and no file in it names the prefix, so it can be moved.

function(install_modules source_folder destination)
  get_directory_property(targets DIRECTORY "${source_folder}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "MODULE_LIBRARY")
      install(TARGETS ${target} DESTINATION ${destination})
    endif()
  endforeach()
  get_directory_property(children DIRECTORY "${source_folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    install_modules("${child}" ${destination})
  endforeach()
endfunction()

install(TARGETS yoke EXPORT yoke DESTINATION bin)
install_modules("${PROJECT_SOURCE_DIR}/core/backend" lib/yoke/backends)
install_modules("${PROJECT_SOURCE_DIR}/plugins" lib/yoke/plugins)

# For plugins' authors. The kernels' headers are only to be read: the program has its own copies.
set_target_properties(yoke_headers PROPERTIES EXPORT_NAME headers)
set_target_properties(yoke_md_headers PROPERTIES EXPORT_NAME md)
set_target_properties(yoke_fit_headers PROPERTIES EXPORT_NAME fit)
install(TARGETS yoke_headers yoke_md_headers yoke_fit_headers EXPORT yoke INCLUDES DESTINATION include)
install(DIRECTORY ../core/include/yoke ../plugins/md/include/yoke ../plugins/fit/include/yoke
        DESTINATION include)
install(DIRECTORY ../kernels/yoke ../kernels/md DESTINATION share/yoke/kernels
        FILES_MATCHING PATTERN "*.h")

# The CMake package is in the build tree too, so that plugins can be built without installing.
set(package lib/cmake/yoke)
set(package_files yokeConfig.cmake ../cmake/YokePlugin.cmake ../cmake/EmbedKernels.cmake)
foreach(path IN LISTS package_files)
  cmake_path(GET path FILENAME name)
  configure_file(${path} "${PROJECT_BINARY_DIR}/${package}/${name}" COPYONLY)
endforeach()
include(CMakePackageConfigHelpers)
set(version_file "${PROJECT_BINARY_DIR}/${package}/yokeConfigVersion.cmake")
write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
export(EXPORT yoke NAMESPACE yoke:: FILE "${PROJECT_BINARY_DIR}/${package}/yokeTargets.cmake")
install(EXPORT yoke NAMESPACE yoke:: FILE yokeTargets.cmake DESTINATION ${package})
install(FILES ${package_files} "${version_file}" DESTINATION ${package})

configure_file(yoke.pc.in yoke.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/yoke.pc" DESTINATION lib/pkgconfig)

install(DIRECTORY ../inputs DESTINATION share/yoke)
install(FILES ../README.md DESTINATION share/doc/yoke)
install(DIRECTORY ../docs DESTINATION share/doc/yoke)
