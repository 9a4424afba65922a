pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc>=2.1)
yoke_add_core_part(placement SOURCES cores.c match.c place.c plan.c print.c site.c topology.c
                   USES PkgConfig::HWLOC)
