yoke_add_plugin(straws_probe SOURCES probe.c)
target_link_libraries(straws_probe PRIVATE straws)
