add_subdirectory(muon)
add_subdirectory(track)
