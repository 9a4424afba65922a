yoke_add_plugin(track-quality SOURCES figures.c ledger.c plugin.c queue.c)
target_link_libraries(track-quality PRIVATE straws)
target_compile_definitions(track-quality PRIVATE TRACK_QUALITY_VERSION="${PROJECT_VERSION}")
