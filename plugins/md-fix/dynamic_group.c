// What `group NAME dynamic` defines: a fix, ahead of all others, that chooses the group anew.
#include "fix.h"

#include <stdio.h>

typedef struct chooser {
  uint32_t parent;
  int64_t every;
  md_zone *zone;
  md_value *test;
  yoke_program *program;
} chooser;

static yoke_status create(md_instance *self, md_words *words) {
  enum { REGION, VAR, EVERY };
  chooser *fix = self->state;
  fix->every = 1;
  YOKE_TRY(md_take_group(self, words, &fix->parent));
  if (fix->parent == self->group) return md_refuse(words, "a group cannot be its own parent");
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("region", "var", "every"), &keyword));
    if (keyword == REGION) YOKE_TRY(md_take_zone(self, words, &fix->zone));
    if (keyword == VAR) YOKE_TRY(md_take_variable(self, words, MD_PER_ATOM, &fix->test));
    if (keyword == EVERY) YOKE_TRY(md_words_integer(words, "every", 1, INT64_MAX, &fix->every));
  }
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  chooser *fix = self->state;
  if (fix->test) YOKE_TRY(md_value_describe(fix->test, NULL));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  return md_build(self, "md-fix/groups.c", NULL, &fix->program);
}

static yoke_status choose(md_instance *self) {
  const chooser *fix = self->state;
  const md_state *state = md_state_of(self);
  if (state->resuming) return YOKE_OK;
  if (!state->starting && (state->minimising || state->step % fix->every)) return YOKE_OK;
  yoke_buffer *tests = NULL, *in_zone = NULL;
  const md_atom_buffers *atoms = NULL;
  if (fix->test) YOKE_TRY(md_value_per_atom(fix->test, &tests));
  if (fix->zone) YOKE_TRY(md_groups_in(self, fix->zone, &in_zone));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "choose_members", YOKE_GRID(atoms->count),
                     YOKE_VALUE(uint32_t, self->group), YOKE_VALUE(uint32_t, fix->parent),
                     YOKE_VALUE(int32_t, fix->zone != NULL),
                     YOKE_IN(in_zone ? in_zone : atoms->type), YOKE_VALUE(int32_t, tests != NULL),
                     YOKE_IN(tests ? tests : atoms->mass), YOKE_INOUT(atoms->groups));
}

const md_style fix_dynamic_group = {FIX_STYLE("group/dynamic", chooser), .create = create,
                                    .prepare = prepare, .at = {[MD_AFTER_FORCES] = choose},
                                    .acts_in_minimisation = true};
