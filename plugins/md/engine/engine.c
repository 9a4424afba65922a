// The engine's life, and the interface that it offers to other plugins.
#include "engine/state.h"

static yoke_status add_array(const yoke_md *md, yoke_buffer *array) {
  return md_atoms_add_array(((const md_engine *)md)->atoms, array);
}

static yoke_status fill_halo(const yoke_md *md, yoke_buffer *array) {
  return md_engine_fill_halo((md_engine *)md, array);
}

static yoke_status build_program(const yoke_md *md, yoke_stage *stage,
                                 const yoke_program_spec *spec, yoke_program **program) {
  return md_build_guest_program((const md_engine *)md, stage, spec, program);
}

static bool allocate_traffic(md_engine *engine, md_traffic *traffic) {
  traffic->sent = yoke_stage_allocate(engine->stage, engine->ranks, sizeof *traffic->sent);
  traffic->received = yoke_stage_allocate(engine->stage, engine->ranks, sizeof *traffic->received);
  return traffic->sent && traffic->received;
}

yoke_status md_engine_create(md_atoms *atoms, md_engine_options options, md_engine **created) {
  yoke_stage *stage = atoms->stage;
  yoke_comm *comm = yoke_stage_comm(stage);
  md_engine *engine = *created = yoke_stage_allocate(stage, 1, sizeof *engine);
  if (!engine) return YOKE_FAILED;
  *engine = (md_engine){.interface = {sizeof(yoke_md), add_array, fill_halo, build_program},
                        .stage = stage,
                        .comm = comm,
                        .rank = yoke_comm_rank(comm),
                        .ranks = yoke_comm_size(comm),
                        .options = options,
                        .atoms = atoms,
                        .halo.outboxes = {.stage = stage, .purpose = "halo outbox"}};
  engine->subdomains = yoke_stage_allocate(stage, engine->ranks, sizeof *engine->subdomains);
  if (!engine->subdomains || !allocate_traffic(engine, &engine->migration.traffic) ||
      !allocate_traffic(engine, &engine->halo.traffic))
    return YOKE_FAILED;
  YOKE_TRY(md_create_buffers(engine));
  YOKE_TRY(md_create_resolution(engine));
  return yoke_stage_offer(stage, YOKE_MD_INTERFACE, YOKE_MD_VERSION, &engine->interface);
}

void md_engine_destroy(md_engine *engine) {
  if (!engine) return;
  free(engine->subdomains);
  free(engine->migration.traffic.sent);
  free(engine->migration.traffic.received);
  free(engine->halo.traffic.sent);
  free(engine->halo.traffic.received);
  free(engine);
}

static yoke_status build_programs(md_engine *engine, const md_model *model) {
  YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(md_build_pair_programs(engine, model));
  YOKE_TRY(md_build_exclusion_program(engine, model));
  return md_build_topology_program(engine, model);
}

yoke_status md_engine_compile(md_engine *engine, const md_model *model) {
  YOKE_TIMED(engine->stage, "compile", build_programs(engine, model));
  return YOKE_OK;
}

md_statistics md_engine_statistics(const md_engine *engine) { return engine->statistics; }

double md_engine_reach(const md_engine *engine) { return engine->reach; }

int64_t md_engine_evaluations(const md_engine *engine) { return engine->evaluations; }

yoke_status md_engine_attend(md_engine *engine, md_model *model) {
  engine->model = model;
  YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(md_load_masses(engine, model));
  return md_publish_box(engine);
}

const md_atom_buffers *md_engine_show_atoms(md_engine *engine) {
  const md_atoms *a = engine->atoms;
  engine->shown_atoms = (md_atom_buffers){.count = a->count,
                                          .position = a->position,
                                          .velocity = a->velocity,
                                          .force = a->force,
                                          .id = a->id,
                                          .type = a->type,
                                          .image = a->image,
                                          .groups = a->groups,
                                          .mass = engine->masses,
                                          .box = engine->box,
                                          .charge = a->charge,
                                          .molecule = a->molecule,
                                          .partners = a->partners};
  memcpy(engine->shown_atoms.terms, a->terms, sizeof a->terms);
  return &engine->shown_atoms;
}

const md_list_arguments *md_engine_show_lists(md_engine *engine) {
  const md_lists *lists = &engine->lists;
  engine->shown_lists = (md_list_arguments){
      .frame = {.access = YOKE_READ, .value = &lists->frame, .value_bytes = sizeof lists->frame},
      .sites = YOKE_IN(lists->sites),
      .neighbours = YOKE_IN(lists->neighbours),
      .counts = YOKE_IN(lists->counts),
      .atoms = engine->atoms->count,
      .ghosts = engine->statistics.ghosts,
      .depth = lists->frame.list_depth};
  return &engine->shown_lists;
}
