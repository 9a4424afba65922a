yoke_add_md_styles(
  md-average
  archive.c ave_correlate.c ave_time.c averager.c history.c inputs.c plugin.c print.c report.c
  schedule.c vector.c)
