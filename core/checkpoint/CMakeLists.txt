yoke_add_core_part(
  checkpoint
  SOURCES entries.c identity.c keeper.c recall.c schedule.c signals.c snapshot.c
  USES PkgConfig::XXHASH)
