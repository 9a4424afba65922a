add_library(straws STATIC columns.c drift.c geometry.c hexagon.c map.c neighbours.c
                          roles.c rows.c table.c)
target_include_directories(straws PUBLIC . "${YOKE_KERNEL_DIR}")
target_link_libraries(straws PUBLIC yoke::headers m)

set(STRAW_KERNELS straws/layout.h straws/lookup.h PARENT_SCOPE)
