// Finds the clusters on the host. Bonded atoms may be on any ranks between runs, so each atom of
// the group gets a node on the rank that its id names, and the nodes write to each other.
#include "post.h"

#include <inttypes.h>
#include <string.h>

typedef struct search {
  md_instance *self;
  const type_flags *chosen;
  const md_atom_buffers *atoms;
  const int64_t *ids;
  const int32_t *types;
  const uint32_t *groups;
  // A node's `ids` are its own and those that it is tied to, until it joins another's cluster.
  mailbag nodes, mail;
} search;

// Posts letters from the nodes or from the atoms; then handles each that arrives.
typedef yoke_status writer(search *s, int64_t index);
typedef yoke_status reader(search *s, letter *node, const letter *item);

static yoke_status send_home(search *s, letter item) {
  item.rank = (int32_t)(item.id % yoke_comm_size(yoke_stage_comm(s->self->stage)));
  return post(s->self->stage, &s->mail, item);
}

static yoke_status write_all(search *s, writer *write, int64_t count) {
  s->mail.count = 0;
  for (int64_t k = 0; k < count; k++) YOKE_TRY(write(s, k));
  return deliver(s->self->stage, &s->mail);
}

// Letters for atoms outside the group are dropped.
static yoke_status correspond(search *s, writer *write, int64_t count, reader *read) {
  YOKE_TRY(write_all(s, write, count));
  yoke_status status = YOKE_OK;
  for (int64_t k = 0; k < s->mail.count && status == YOKE_OK; k++) {
    letter *node = letter_for(&s->nodes, s->mail.letters[k].id);
    if (node) status = read(s, node, &s->mail.letters[k]);
  }
  return yoke_comm_agree(yoke_stage_comm(s->self->stage), status);
}

static bool in_group(const search *s, int64_t i) { return s->groups[i] & s->self->group; }

static int ties_of(const letter *node) {
  int ties = 0;
  while (ties < LINKS && node->types[ties]) ties++;
  return ties;
}

static yoke_status write_node(search *s, int64_t i) {
  if (!in_group(s, i)) return YOKE_OK;
  return send_home(s, (letter){.id = s->ids[i],
                               .ids = {s->ids[i]},
                               .row = i,
                               .chosen = s->chosen->atoms[s->types[i]]});
}

// Calls `write` for each term that atom i keeps.
static yoke_status write_terms(search *s, int kind, int64_t i,
                               yoke_status (*write)(search *s, int64_t i, const int64_t *term)) {
  const int slots = md_state_of(s->self)->topology->terms[kind].per_atom;
  if (!slots || !in_group(s, i)) return YOKE_OK;
  const int64_t *term = yoke_buffer_host(s->atoms->terms[kind], YOKE_READ);
  if (!term) return YOKE_FAILED;
  term += i * slots * md_term_words(kind);
  for (int k = 0; k < slots && term[0]; k++, term += md_term_words(kind))
    YOKE_TRY(write(s, i, term));
  return YOKE_OK;
}

static yoke_status write_bond(search *s, int64_t i, const int64_t *bond) {
  return send_home(s,
                   (letter){.id = bond[2],
                            .ids = {bond[1]},
                            .types = {(int32_t)bond[0]},
                            .chosen = s->chosen->bonds[bond[0]] || s->chosen->atoms[s->types[i]]});
}

static yoke_status write_bonds(search *s, int64_t i) {
  return write_terms(s, MD_BOND, i, write_bond);
}

// Keeps the ties in the order of their ids, whichever ranks they come from.
static yoke_status tie(search *s, letter *node, const letter *bond) {
  const int64_t other = bond->ids[0];
  int k = ties_of(node);
  for (int tied = 1; tied <= k; tied++)
    if (node->ids[tied] == other) return YOKE_OK;
  if (k == LINKS)
    return md_refuse(s->self->origin,
                     "atom %" PRId64 " has chosen bonds to atoms %" PRId64 ", %" PRId64 ", %" PRId64
                     " and %" PRId64 ", but a cluster has at most 4 atoms; choose fewer bonds",
                     node->id, node->ids[1], node->ids[2], node->ids[3], other);
  for (; k > 0 && node->ids[k] > other; k--) {
    node->ids[k + 1] = node->ids[k];
    node->types[k] = node->types[k - 1];
  }
  node->ids[k + 1] = other;
  node->types[k] = bond->types[0];
  return YOKE_OK;
}

static yoke_status tie_if_chosen(search *s, letter *node, const letter *bond) {
  return bond->chosen || node->chosen ? tie(s, node, bond) : YOKE_OK;
}

static yoke_status write_ties(search *s, int64_t k) {
  const letter *node = &s->nodes.letters[k];
  for (int t = 0; t < ties_of(node); t++)
    YOKE_TRY(send_home(
        s, (letter){.id = node->ids[1 + t], .ids = {node->id}, .types = {node->types[t]}}));
  return YOKE_OK;
}

static yoke_status write_angle(search *s, int64_t i, const int64_t *angle) {
  if (!s->chosen->angles[angle[0]]) return YOKE_OK;
  const bool ascends = angle[1] < angle[3];
  return send_home(s, (letter){.id = s->ids[i],
                               .ids = {angle[2], angle[ascends ? 1 : 3], angle[ascends ? 3 : 1]},
                               .types = {(int32_t)angle[0]}});
}

static yoke_status write_angles(search *s, int64_t i) {
  return write_terms(s, MD_ANGLE, i, write_angle);
}

static yoke_status close_triangle(search *s, letter *node, const letter *angle) {
  (void)s;
  if (!memcmp(node->ids, angle->ids, sizeof node->ids)) node->types[ANGLE_TYPE] = angle->types[0];
  return YOKE_OK;
}

static yoke_status write_invitations(search *s, int64_t k) {
  letter invitation = s->nodes.letters[k];
  for (int t = 0; t < ties_of(&invitation); t++) {
    invitation.id = invitation.ids[1 + t];
    YOKE_TRY(send_home(s, invitation));
  }
  return YOKE_OK;
}

// The centre is the end with more ties, or else with the lower id.
static yoke_status answer_invitation(search *s, letter *node, const letter *invitation) {
  const int own = ties_of(node), other = ties_of(invitation);
  if (own > 1 && other > 1)
    return md_refuse(s->self->origin,
                     "the clusters around atoms %" PRId64 " and %" PRId64 " are connected by a "
                     "chosen bond; choose only bonds of which one end has no other chosen bond",
                     node->id, invitation->ids[0]);
  if (own > other || (own == other && node->id < invitation->ids[0])) return YOKE_OK;
  memcpy(node->ids, invitation->ids, sizeof node->ids);
  memcpy(node->types, invitation->types, sizeof node->types);
  return YOKE_OK;
}

static yoke_status write_to_owner(search *s, int64_t k) {
  const letter *node = &s->nodes.letters[k];
  return ties_of(node) ? post(s->self->stage, &s->mail, *node) : YOKE_OK;
}

static yoke_status tell_atoms(search *s) {
  const constraints *fix = s->self->state;
  YOKE_TRY(write_all(s, write_to_owner, s->nodes.count));
  int64_t(*ids)[MEMBERS] = yoke_buffer_host(fix->member_ids, YOKE_READ_WRITE);
  int32_t(*types)[TERM_TYPES] = yoke_buffer_host(fix->term_types, YOKE_READ_WRITE);
  if (!ids || !types) return YOKE_FAILED;
  for (int64_t k = 0; k < s->mail.count; k++) {
    const letter *node = &s->mail.letters[k];
    memcpy(ids[node->row], node->ids, sizeof node->ids);
    memcpy(types[node->row], node->types, sizeof node->types);
  }
  return YOKE_OK;
}

static yoke_status carry_out(search *s) {
  YOKE_TRY(md_read_atoms(s->self, &s->atoms));
  const int64_t atoms = s->atoms->count;
  s->ids = yoke_buffer_host_rows(s->atoms->id, YOKE_READ, 0, atoms);
  s->types = yoke_buffer_host_rows(s->atoms->type, YOKE_READ, 0, atoms);
  s->groups = yoke_buffer_host_rows(s->atoms->groups, YOKE_READ, 0, atoms);
  if (!s->ids || !s->types || !s->groups) return YOKE_FAILED;
  YOKE_TRY(write_all(s, write_node, atoms));
  s->nodes = s->mail;
  s->mail = (mailbag){0};
  YOKE_TRY(correspond(s, write_bonds, atoms, tie_if_chosen));
  YOKE_TRY(correspond(s, write_ties, s->nodes.count, tie));
  YOKE_TRY(correspond(s, write_angles, atoms, close_triangle));
  YOKE_TRY(correspond(s, write_invitations, s->nodes.count, answer_invitation));
  return tell_atoms(s);
}

yoke_status find_clusters(md_instance *self) {
  search s = {.self = self, .chosen = &((const constraints *)self->state)->chosen};
  const yoke_status status = carry_out(&s);
  free(s.nodes.letters);
  free(s.mail.letters);
  return status;
}
