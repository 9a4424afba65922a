add_subdirectory(muon)
