// Copies of a molecule template, for create_atoms.
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "system/arguments.h"
#include "system/frame.h"
#include "system/population.h"
#include "system/state.h"
#include "system/template.h"

#include <inttypes.h>
#include <math.h>

static yoke_status check_types(const md_simulation *simulation, const md_words *words,
                               const md_stamp *stamp) {
  const md_model *model = &simulation->model;
  const md_template *template = stamp->template;
  for (int64_t k = 0; k < template->size; k++) {
    const int64_t type = template->atoms[k].type + stamp->type_offset;
    if (type < 1 || type > model->types)
      return md_refuse(words,
                       "the molecule would have the atom type %" PRId64 ", and the box has 1 to "
                       "%d; with 'mol', the first number is added to the template's types",
                       type, model->types);
  }
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    for (int64_t k = 0; k < template->terms[kind].count; k++) {
      const int64_t type = *md_pile_at(&template->terms[kind], k);
      const char *name = md_term_name(kind);
      YOKE_TRY(md_require_terms(simulation, words, kind));
      if (type > model->topology.terms[kind].types)
        return md_refuse(words,
                         "the molecule has the %s type %" PRId64 ", and the box has %d; make room "
                         "with '%s/types' in create_box, or 'extra/%s/types' in read_data",
                         name, type, model->topology.terms[kind].types, name, name);
    }
  return YOKE_OK;
}

yoke_status md_stamp_take_template(md_simulation *simulation, md_words *words, md_stamp *stamp) {
  const char *name = NULL;
  int64_t seed = 0;
  YOKE_TRY(md_words_text(words, "the template", &name));
  YOKE_TRY(md_words_integer(words, "the seed", 1, MD_RANMAR_MAX_SEED, &seed));
  const md_template *template = simulation->system->templates;
  while (template && strcmp(template->name, name) != 0) template = template->next;
  if (!template)
    return md_refuse(words, "there is no template '%s'; read it with 'molecule'", name);
  if (template->has_charges && !simulation->model.topology.has_charges)
    md_warn(simulation, "The template '%s' has charges, which atom_style %s leaves out", name,
            simulation->model.topology.atom_style);
  stamp->template = template;
  stamp->random = md_ranmar_seeded(seed);
  stamp->planar = simulation->model.box.planar;
  return check_types(simulation, words, stamp);
}

yoke_status md_stamp_take_rotation(const md_simulation *simulation, md_words *words,
                                   md_stamp *stamp) {
  YOKE_TRY(md_words_real(words, "the angle", &stamp->angle));
  YOKE_TRY(md_take_vector(words, "the axis", stamp->axis));
  if (!isnormal(md_dot(stamp->axis, stamp->axis)))
    return md_refuse(words, "the axis of rotation has no direction");
  if (simulation->model.box.planar && (stamp->axis[0] != 0 || stamp->axis[1] != 0))
    return md_refuse(words, "in two dimensions the axis of rotation must be along z");
  stamp->angle *= M_PI / 180;
  stamp->has_rotation = true;
  return YOKE_OK;
}

static void draw_rotation(md_stamp *stamp) {
  if (!stamp->template || stamp->has_rotation) return;
  for (int k = 0; k < 3; k++)
    stamp->axis[k] = stamp->planar ? k == 2 : md_ranmar_uniform(&stamp->random) - 0.5;
  stamp->angle = 2 * M_PI * md_ranmar_uniform(&stamp->random);
}

void md_stamp_skip(md_stamp *stamp, int64_t copies) {
  while (stamp->template && copies-- > 0) draw_rotation(stamp);
}

// By Rodrigues' formula.
void md_stamp_place(md_stamp *stamp, const double centre[3], double (*positions)[3]) {
  if (!stamp->template) {
    memcpy(*positions, centre, sizeof *positions);
    return;
  }
  draw_rotation(stamp);
  const double length = sqrt(md_dot(stamp->axis, stamp->axis));
  const double unit[3] = {stamp->axis[0] / length, stamp->axis[1] / length,
                          stamp->axis[2] / length};
  const double cosine = cos(stamp->angle), sine = sin(stamp->angle);
  for (int64_t atom = 0; atom < stamp->template->size; atom++) {
    const double *offset = stamp->template->atoms[atom].offset;
    const double along = (1 - cosine) * md_dot(unit, offset);
    double across[3];
    md_cross(unit, offset, across);
    for (int k = 0; k < 3; k++)
      positions[atom][k] = centre[k] + (cosine * offset[k] + sine * across[k] + along * unit[k]);
  }
}

static yoke_status copy_terms(md_pile *terms, int kind, const md_template *template,
                              int64_t first) {
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(terms->simulation->atoms, YOKE_READ, &atoms));
  for (int64_t row = first; row < atoms.count; row += template->size)
    for (int64_t k = 0; k < template->terms[kind].count; k++) {
      const int64_t *model = md_pile_at(&template->terms[kind], k);
      int64_t term[MD_MAX_TERM_WORDS] = {*model};
      for (int w = 1; w < md_term_words(kind); w++) term[w] = atoms.id[row + model[w] - 1];
      YOKE_TRY(md_new_terms_add(terms, kind, term));
    }
  return YOKE_OK;
}

static yoke_status describe_atoms(md_simulation *simulation, const md_stamp *stamp, int64_t first) {
  const md_template *template = stamp->template;
  const md_frame frame = md_frame_of(&simulation->model.box);
  int64_t largest = 0, before = 0, total = 0;
  md_host_atoms atoms;
  YOKE_TRY(md_population_largest_molecule(simulation, &largest));
  YOKE_TRY(md_count_across(simulation, simulation->atoms->count - first, &before, &total));
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &atoms));
  for (int64_t row = first; row < atoms.count; row++) {
    const int64_t place = before + row - first;
    const md_template_atom *atom = &template->atoms[place % template->size];
    atoms.type[row] = (int32_t)(atom->type + stamp->type_offset);
    if (atoms.charge) atoms.charge[row] = atom->charge;
    if (atoms.molecule)
      atoms.molecule[row] = largest + place / template->size * template->molecules + atom->molecule;
    md_frame_wrap(&frame, atoms.position[row], atoms.image[row]);
  }
  return YOKE_OK;
}

yoke_status md_stamp_finish(md_simulation *simulation, const md_words *words, const md_stamp *stamp,
                            int64_t first) {
  if (!stamp->template) return YOKE_OK;
  if (simulation->rehearsal) { // so that it knows which kinds there are
    for (int kind = 0; kind < MD_TERM_KINDS; kind++)
      simulation->model.topology.terms[kind].count += stamp->template->terms[kind].count;
    return YOKE_OK;
  }
  YOKE_TRY(describe_atoms(simulation, stamp, first));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    if (stamp->template->terms[kind].count == 0) continue;
    md_pile terms = md_new_terms(simulation, kind);
    yoke_status status = copy_terms(&terms, kind, stamp->template, first);
    if (status == YOKE_OK) status = md_terms_attach(&terms, kind, words);
    md_pile_free(&terms);
    YOKE_TRY(status);
  }
  return md_topology_renew(simulation, words);
}
