// What the commands that build a system leave behind, which a restart does not execute again.
#include "checkpoint/checkpoint.h"
#include "molecules/molecules.h"
#include "script/state.h"
#include "system/system.h"

static const md_member TERM_SET[] = {MD_MEMBER(md_term_set, types),
                                     MD_MEMBER(md_term_set, per_atom),
                                     MD_MEMBER(md_term_set, count),
                                     {0}};

static const md_member TOPOLOGY[] = {MD_MEMBER(md_topology, partners_per_atom),
                                     MD_MEMBER(md_topology, lj_factors),
                                     MD_MEMBER(md_topology, coulomb_factors),
                                     MD_MEMBER(md_topology, needs_angle),
                                     MD_MEMBER(md_topology, needs_dihedral),
                                     MD_MEMBER(md_topology, dielectric),
                                     {0}};

const md_member md_list_rule_members[] = {
    MD_MEMBER(md_list_rule, skin),  MD_MEMBER(md_list_rule, every), MD_MEMBER(md_list_rule, delay),
    MD_MEMBER(md_list_rule, check), MD_MEMBER(md_list_rule, once),  {0}};

static const md_member MODEL[] = {MD_MEMBER(md_model, types),
                                  MD_INNER_MEMBER(md_model, topology, TOPOLOGY),
                                  MD_INNER_MEMBER(md_model, lists, md_list_rule_members),
                                  MD_MEMBER(md_model, exclusions.groups),
                                  MD_MEMBER(md_model, exclusions.within),
                                  MD_MEMBER(md_model, exclusions.across),
                                  MD_MEMBER(md_model, timestep),
                                  MD_INNER_MEMBER(md_model, box, md_box_members),
                                  MD_MEMBER(md_model, atom_count),
                                  MD_MEMBER(md_model, step),
                                  {0}};

static yoke_status keep_names(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  md_model *model = &simulation->model;
  const char *units = model->units->name, *style = model->topology.atom_style;
  YOKE_TRY(yoke_checkpoint_text(checkpoint, "model/units", &units));
  YOKE_TRY(yoke_checkpoint_text(checkpoint, "model/atom_style", &style));
  model->units = md_units_named(units);
  if (model->units && md_topology_set_style(&model->topology, style)) return YOKE_OK;
  model->units = md_unit_systems;
  return yoke_stage_fail(simulation->stage, YOKE_BAD_INPUT,
                         "the checkpoint has units or an atom style that this yoke lacks");
}

static yoke_status keep_excluded_types(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  bool **excluded = &simulation->script->pair.excluded_types;
  const int64_t types = simulation->model.types;
  int64_t count = *excluded ? types * types : 0;
  YOKE_TRY(yoke_checkpoint_count(checkpoint, "model/exclusions.types", &count));
  if (count <= 0) return YOKE_OK;
  if (!*excluded) *excluded = yoke_stage_allocate(simulation->stage, types * types, sizeof(bool));
  if (!*excluded) return YOKE_FAILED;
  simulation->model.exclusions.types = *excluded;
  return yoke_checkpoint_values(checkpoint, "model/exclusions.types", YOKE_BYTE, *excluded,
                                types * types);
}

yoke_status md_keep_model(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  yoke_stage *stage = simulation->stage;
  md_model *model = &simulation->model;
  YOKE_TRY(keep_names(simulation, checkpoint));
  YOKE_TRY(md_keep_struct(stage, checkpoint, "model", MODEL, model));
  YOKE_TRY(md_keep_array(stage, checkpoint, "model/terms", TERM_SET, model->topology.terms,
                         sizeof(md_term_set), MD_TERM_KINDS));
  YOKE_TRY(
      yoke_checkpoint_values(checkpoint, "model/masses", YOKE_DOUBLE, model->masses, model->types));
  YOKE_TRY(keep_excluded_types(simulation, checkpoint));
  return md_system_keep_groups(simulation, checkpoint);
}
