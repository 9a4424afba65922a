yoke_add_md_styles(
  md-ensemble
  box_relax.c box_relax_words.c
  chain.c deform.c deform_path.c gauges.c ke.c langevin.c nose_hoover.c nose_hoover_results.c
  nose_hoover_words.c nve.c nve_limit.c pe.c piston.c plugin.c press_berendsen.c pressure.c
  pressure_goal.c rescale.c shape.c temp.c temp_com.c temp_deform.c temp_partial.c
  temp_profile.c temp_region.c temperature_goal.c thermometer.c)
