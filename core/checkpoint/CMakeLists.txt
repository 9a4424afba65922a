yoke_add_core_part(checkpoint SOURCES entries.c USES PkgConfig::XXHASH)
