pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

yoke_add_core_part(
  job
  SOURCES catalog.c document.c job.c job_file.c links.c loader.c offers.c ownership.c pipeline.c progress.c
          schema.c stage.c value.c
  USES PkgConfig::YAML PkgConfig::XXHASH)
