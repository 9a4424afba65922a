find_package(ZLIB REQUIRED)
target_link_libraries(md_parts PRIVATE ZLIB::ZLIB)
target_sources(
  md_parts
  PRIVATE branch.c clear.c faults.c flow.c index.c info.c timer.c
          files.c formulas.c interpreter.c job.c levels.c lines.c log.c quantities.c reproducible.c run.c run_parts.c
          run_report.c settings.c source.c syntax.c thermo.c thermo_computes.c thermo_rows.c
          thermo_store.c tuning.c variables.c
          variable_styles.c words.c)
