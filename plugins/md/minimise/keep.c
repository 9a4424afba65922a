// A minimisation between two iterations, in a checkpoint. Its direction goes with the atoms.
#include "checkpoint/checkpoint.h"
#include "minimise/state.h"

static const md_member MINIMISER[] = {MD_MEMBER(md_minimiser, stop),
                                      MD_MEMBER(md_minimiser, iterations),
                                      MD_MEMBER(md_minimiser, evaluations),
                                      MD_MEMBER(md_minimiser, energy),
                                      MD_MEMBER(md_minimiser, previous_energy),
                                      MD_MEMBER(md_minimiser, sums),
                                      MD_MEMBER(md_minimiser, first.energy),
                                      MD_MEMBER(md_minimiser, first.two_norm),
                                      MD_MEMBER(md_minimiser, first.inf_norm),
                                      MD_MEMBER(md_minimiser, final_place),
                                      MD_MEMBER(md_minimiser, line.start_force_squared),
                                      MD_MEMBER(md_minimiser, fire.first_timestep),
                                      MD_MEMBER(md_minimiser, fire.mixing),
                                      MD_MEMBER(md_minimiser, fire.stopped_at),
                                      MD_MEMBER(md_minimiser, fire.stops_in_a_row),
                                      MD_INNER_MEMBER(md_minimiser, lists, md_list_rule_members),
                                      MD_MEMBER(md_minimiser, timestep),
                                      {0}};

static const md_member RELAXER[] = {MD_MEMBER(md_relaxer, force),
                                    MD_MEMBER(md_relaxer, earlier),
                                    MD_MEMBER(md_relaxer, direction),
                                    {0}};

yoke_status md_min_keep(void *minimiser, yoke_checkpoint *checkpoint) {
  md_minimiser *m = minimiser;
  yoke_stage *stage = m->simulation->stage;
  YOKE_TRY(md_keep_struct(stage, checkpoint, "minimiser", MINIMISER, m));
  return md_keep_array(stage, checkpoint, "minimiser/relaxers", RELAXER, m->relaxers,
                       sizeof *m->relaxers, m->relaxer_count);
}
