// Structs in checkpoints: a table of members gives an entry for each, with a row for each item.
// Like <yoke/checkpoint.h>, all of this is collective, and both saves and restores.
#ifndef MD_CHECKPOINT_MEMBERS_H
#define MD_CHECKPOINT_MEMBERS_H

#include <yoke/yoke.h>

// A table ends with a NULL name.
typedef struct md_member {
  const char *name;
  size_t offset, bytes;
  yoke_type type;                // of numbers; 0 for the rest
  const struct md_member *inner; // of a struct
  // Of a text that has NULs within: its size.
  size_t (*measure)(const void *item);
} md_member;

#define MD_MEMBER_OF(type, member) (((type *)NULL)->member)
// clang-format off
#define MD_ELEMENT_TYPE(value)                                                                     \
  _Generic(value, bool: YOKE_BYTE, char *: YOKE_BYTE, int32_t: YOKE_INT32, int32_t *: YOKE_INT32,  \
           uint32_t: YOKE_UINT32, uint32_t *: YOKE_UINT32, int64_t: YOKE_INT64,                    \
           int64_t *: YOKE_INT64, double: YOKE_DOUBLE, double *: YOKE_DOUBLE)

// A number, a flag, or an array of numbers or characters.
#define MD_MEMBER(type, member) MD_MEMBER_AS(type, member, MD_ELEMENT_TYPE(MD_MEMBER_OF(type, member)))
#define MD_MEMBER_AS(type, member, element)                                                        \
  {#member, offsetof(type, member), sizeof MD_MEMBER_OF(type, member), element, NULL, NULL}
#define MD_INNER_MEMBER(type, member, members) {#member, offsetof(type, member), .inner = (members)}
// A pointer to a text from malloc, or NULL. Restoring frees it, and allocates another.
#define MD_TEXT_MEMBER(type, member) {#member, offsetof(type, member), .measure = NULL}
// clang-format on

extern const md_member md_box_members[];

yoke_status md_keep_array(yoke_stage *stage, yoke_checkpoint *checkpoint, const char *name,
                          const md_member *members, void *items, size_t item_size, int count);

static inline yoke_status md_keep_struct(yoke_stage *stage, yoke_checkpoint *checkpoint,
                                         const char *name, const md_member *members, void *item) {
  return md_keep_array(stage, checkpoint, name, members, item, 0, 1);
}

// For a list of md_list_grow, given the address of its pointer. One to be restored must be empty.
yoke_status md_keep_list(yoke_stage *stage, yoke_checkpoint *checkpoint, const char *name,
                         const md_member *members, void *list, size_t item_size, int *count);

static inline yoke_status md_keep_flag(yoke_checkpoint *checkpoint, const char *name, bool *flag) {
  return yoke_checkpoint_values(checkpoint, name, YOKE_BYTE, flag, 1);
}

#endif
