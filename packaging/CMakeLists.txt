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

configure_file(modulefile.in modulefile @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/modulefile" DESTINATION share/modulefiles/yoke
        RENAME ${PROJECT_VERSION})

add_custom_command(
  OUTPUT yoke.1
  COMMAND "${CMAKE_COMMAND}" -DPROGRAM=$<TARGET_FILE:yoke> -DVERSION=${PROJECT_VERSION}
          -P "${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake"
  DEPENDS yoke ManPage.cmake yoke.1.in
  VERBATIM)
add_custom_target(yoke_man_page ALL DEPENDS yoke.1)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/yoke.1" DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME yoke)

install(DIRECTORY ../inputs DESTINATION share/yoke)
install(FILES ../README.md DESTINATION share/doc/yoke)
install(DIRECTORY ../docs ../examples DESTINATION share/doc/yoke)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_PACKAGE_FILE_NAME yoke-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT unspecified CACHE STRING "Who answers for the packages: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION
    "yoke is an MPI-parallel, multi-GPU framework for simulation plugins. It ships
molecular dynamics that runs LAMMPS scripts, track finding in straw tubes,
fits of any formula and muon-spin fits. Without a GPU it runs on the CPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, cmake, make, pkgconf")
find_package(MPI REQUIRED COMPONENTS C)
set(CPACK_YOKE_MPIEXEC "${MPIEXEC_EXECUTABLE}")
set(CPACK_YOKE_BUILD "${PROJECT_BINARY_DIR}")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/DebianDepends.cmake")
set(CPACK_SOURCE_GENERATOR "") # `git archive` does that, without the build folders
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
