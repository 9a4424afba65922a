yoke_add_md_styles(
  md-average
  archive.c ave_atom.c ave_chunk.c ave_chunk_words.c ave_correlate.c ave_histo.c ave_time.c
  averager.c bins.c chunk_atom.c chunk_computes.c chunk_sums.c history.c inputs.c plugin.c print.c
  report.c schedule.c tally.c vector.c)
