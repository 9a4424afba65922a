#include "checkpoint/members.h"

#include <stdio.h>
#include <yoke/md/box.h>

const md_member md_box_members[] = {MD_MEMBER_AS(md_box, faces, YOKE_INT32),
                                    MD_MEMBER(md_box, low),
                                    MD_MEMBER(md_box, high),
                                    MD_MEMBER(md_box, xy),
                                    MD_MEMBER(md_box, xz),
                                    MD_MEMBER(md_box, yz),
                                    MD_MEMBER(md_box, triclinic),
                                    MD_MEMBER(md_box, planar),
                                    MD_MEMBER(md_box, margin),
                                    MD_MEMBER(md_box, first_low),
                                    MD_MEMBER(md_box, first_high),
                                    {0}};

// One member of all items.
typedef struct column {
  yoke_stage *stage;
  yoke_checkpoint *checkpoint;
  char name[256];
  const md_member *member;
  char *items;
  size_t item_size;
  int count;
} column;

static void *member_at(const column *c, int index) {
  return c->items + index * c->item_size + c->member->offset;
}

static yoke_status keep_numbers(const column *c) {
  const size_t bytes = c->member->bytes;
  const yoke_type type = c->member->type;
  char *rows = yoke_stage_allocate(c->stage, c->count, bytes);
  if (!rows) return YOKE_FAILED;
  for (int k = 0; k < c->count; k++) memcpy(rows + k * bytes, member_at(c, k), bytes);
  const yoke_status status = yoke_checkpoint_values(
      c->checkpoint, c->name, type, rows, (int64_t)(c->count * bytes / yoke_type_size(type)));
  for (int k = 0; k < c->count; k++) memcpy(member_at(c, k), rows + k * bytes, bytes);
  free(rows);
  return status;
}

static yoke_status hand_out_texts(const column *c, const char *joined, const uint64_t *sizes) {
  for (int k = 0; k < c->count; joined += sizes[k++]) {
    char **text = member_at(c, k);
    free(*text);
    *text = NULL;
    if (!sizes[k]) continue;
    *text = yoke_stage_allocate(c->stage, sizes[k], 1);
    if (!*text) return YOKE_FAILED;
    memcpy(*text, joined, sizes[k] - 1);
  }
  return YOKE_OK;
}

static yoke_status keep_joined_texts(const column *c, const uint64_t *sizes) {
  const bool restores = yoke_checkpoint_restores(c->checkpoint);
  size_t total = 0;
  for (int k = 0; k < c->count; k++) total += sizes[k];
  char *joined = yoke_stage_allocate(c->stage, total, 1), *end = joined;
  if (!joined) return YOKE_FAILED;
  for (int k = 0; k < c->count && !restores; end += sizes[k++])
    if (sizes[k]) memcpy(end, *(char **)member_at(c, k), sizes[k]);
  yoke_status status =
      yoke_checkpoint_values(c->checkpoint, c->name, YOKE_BYTE, joined, (int64_t)total);
  if (status == YOKE_OK && restores) status = hand_out_texts(c, joined, sizes);
  free(joined);
  return status;
}

// One after another, and beside them their sizes, which are 0 for NULL.
static yoke_status keep_texts(const column *c) {
  uint64_t *sizes = yoke_stage_allocate(c->stage, c->count, sizeof *sizes);
  if (!sizes) return YOKE_FAILED;
  for (int k = 0; k < c->count; k++) {
    const char *text = *(char **)member_at(c, k);
    if (!text) continue;
    sizes[k] =
        c->member->measure ? c->member->measure(c->items + k * c->item_size) : strlen(text) + 1;
  }
  char name[sizeof c->name + 8];
  snprintf(name, sizeof name, "%s.bytes", c->name);
  yoke_status status = yoke_checkpoint_values(c->checkpoint, name, YOKE_UINT64, sizes, c->count);
  if (status == YOKE_OK) status = keep_joined_texts(c, sizes);
  free(sizes);
  return status;
}

yoke_status md_keep_array(yoke_stage *stage, yoke_checkpoint *checkpoint, const char *name,
                          const md_member *members, void *items, size_t item_size, int count) {
  for (const md_member *member = members; member->name && count > 0; member++) {
    column c = {stage, checkpoint, "", member, items, item_size, count};
    snprintf(c.name, sizeof c.name, "%s/%s", name, member->name);
    if (member->inner)
      YOKE_TRY(md_keep_array(stage, checkpoint, c.name, member->inner, member_at(&c, 0), item_size,
                             count));
    else
      YOKE_TRY(member->type ? keep_numbers(&c) : keep_texts(&c));
  }
  return YOKE_OK;
}

yoke_status md_keep_list(yoke_stage *stage, yoke_checkpoint *checkpoint, const char *name,
                         const md_member *members, void *list, size_t item_size, int *count) {
  char count_name[128];
  snprintf(count_name, sizeof count_name, "%s/count", name);
  int32_t length = *count;
  void *items = NULL;
  YOKE_TRY(yoke_checkpoint_values(checkpoint, count_name, YOKE_INT32, &length, 1));
  if (yoke_checkpoint_restores(checkpoint)) {
    items = yoke_stage_allocate(stage, 2 * (size_t)length, item_size); // past a power of two
    if (!items) return YOKE_FAILED;
    memcpy(list, (const void *)&items, sizeof items);
    *count = length;
  }
  memcpy((void *)&items, list, sizeof items);
  return md_keep_array(stage, checkpoint, name, members, items, item_size, length);
}
