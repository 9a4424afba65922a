yoke_add_plugin(muon_pass SOURCES muon_pass.c)
target_link_libraries(muon_pass PRIVATE fit_parts)
