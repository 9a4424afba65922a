#include "job/document.h"

#include <strings.h>
#include <yaml.h>

// What a value amounts to once its aliases are written out.
typedef struct extent {
  size_t values, bytes;
  int depth;
} extent;

typedef struct anchor {
  const char *name;
  const yoke_value *value;
  extent extent;
  struct anchor *earlier;
} anchor;

typedef struct document_reader {
  yoke_arena *arena;
  const char *source, *text;
  size_t size;
  bool has_lines;
  yaml_parser_t parser;
  yaml_event_t event;
  const char *origin; // of `event`
  size_t origin_line;
  anchor *anchors;
  int anchor_count;
  extent total; // so far; its depth is the greatest within the value being read
} document_reader;

#define REFUSE(reader, format, ...)                                                                \
  yoke_fail((reader)->arena->error, YOKE_BAD_INPUT, "%s: " format, (reader)->origin, ##__VA_ARGS__)

static yoke_status move_to_line(document_reader *reader, size_t line) {
  if (reader->origin && line == reader->origin_line) return YOKE_OK;
  reader->origin_line = line;
  reader->origin = reader->has_lines
                       ? yoke_arena_print(reader->arena, "%s:%zu", reader->source, line + 1)
                       : reader->source;
  return reader->origin ? YOKE_OK : YOKE_FAILED;
}

static size_t line_of_byte(const document_reader *reader, size_t offset) {
  size_t line = 0;
  for (size_t i = 0; i < offset && i < reader->size; i++) line += reader->text[i] == '\n';
  return line;
}

static const char *start_of_line(const document_reader *reader, size_t line) {
  const char *at = reader->text, *end = at + reader->size;
  for (; at < end && line > 0; at++) line -= *at == '\n';
  return at;
}

static bool is_indented_by_tab(const document_reader *reader, size_t line) {
  const char *at = start_of_line(reader, line), *end = reader->text + reader->size;
  while (at < end && *at == ' ') at++;
  return at < end && *at == '\t';
}

// Text pasted from a web page has these. They look like spaces, and derail the parser a line later.
static const char *no_break_space_near(const document_reader *reader, size_t line) {
  const char *start = start_of_line(reader, line > 0 ? line - 1 : 0);
  return memmem(start, start_of_line(reader, line + 1) - start, "\xc2\xa0", 2);
}

static yoke_status refuse_syntax(document_reader *reader) {
  const yaml_parser_t *parser = &reader->parser;
  if (parser->error == YAML_MEMORY_ERROR)
    return yoke_fail(reader->arena->error, YOKE_FAILED, "out of host memory");
  if (parser->error == YAML_READER_ERROR) {
    YOKE_TRY(move_to_line(reader, line_of_byte(reader, parser->problem_offset)));
    return REFUSE(reader, "%s; YAML must be text in UTF-8", parser->problem);
  }
  const char *space = no_break_space_near(reader, parser->problem_mark.line);
  if (space) {
    YOKE_TRY(move_to_line(reader, line_of_byte(reader, space - reader->text)));
    return REFUSE(reader, "not valid YAML; replace this line's no-break spaces by plain ones");
  }
  YOKE_TRY(move_to_line(reader, parser->problem_mark.line));
  if (is_indented_by_tab(reader, parser->problem_mark.line))
    return REFUSE(reader, "this line is indented with a tab; YAML needs spaces");
  if (!parser->context || !reader->has_lines)
    return REFUSE(reader, "not valid YAML: %s", parser->problem);
  return REFUSE(reader, "not valid YAML: %s (%s from line %zu)", parser->problem, parser->context,
                parser->context_mark.line + 1);
}

static yoke_status advance(document_reader *reader) {
  yaml_event_delete(&reader->event);
  if (!yaml_parser_parse(&reader->parser, &reader->event)) return refuse_syntax(reader);
  return move_to_line(reader, reader->event.start_mark.line);
}

// Adds a part that lies `depth` levels down, and keeps the whole within the limits.
static yoke_status account(document_reader *reader, extent part, int depth) {
  extent *total = &reader->total;
  total->values += part.values;
  total->bytes += part.bytes;
  if (depth + part.depth > total->depth) total->depth = depth + part.depth;
  if (total->depth > YOKE_DOCUMENT_DEPTH)
    return REFUSE(reader, "nested deeper than the limit of %d levels", YOKE_DOCUMENT_DEPTH);
  if (total->values > YOKE_DOCUMENT_VALUES || total->bytes > YOKE_DOCUMENT_BYTES)
    return REFUSE(reader, "over the limit of %d values or %d bytes, with aliases written out",
                  YOKE_DOCUMENT_VALUES, YOKE_DOCUMENT_BYTES);
  return YOKE_OK;
}

static yoke_status read_value(document_reader *reader, int depth, const yoke_value **value);

static yoke_status read_alias(document_reader *reader, int depth, const yoke_value **value) {
  const char *name = (const char *)reader->event.data.alias.anchor;
  const anchor *known = reader->anchors;
  while (known && strcmp(known->name, name) != 0) known = known->earlier;
  if (!known)
    return REFUSE(reader, "no anchor &%s ends before this alias; quote a text that starts with *",
                  name);
  *value = known->value;
  return account(reader, known->extent, depth);
}

static yoke_status read_scalar(document_reader *reader, int depth, const yoke_value **value) {
  const char *text = (const char *)reader->event.data.scalar.value;
  const size_t length = reader->event.data.scalar.length;
  YOKE_TRY(account(reader, (extent){.values = 1, .bytes = length}, depth));
  if (strlen(text) != length) return REFUSE(reader, "a text cannot hold a NUL character");

  const char *copy = yoke_arena_print(reader->arena, "%s", text);
  yoke_value *scalar = copy ? yoke_value_create_scalar(reader->arena, copy, reader->origin) : NULL;
  if (!scalar) return YOKE_FAILED;
  scalar->is_null = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                    (!*text || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
  *value = scalar;
  return YOKE_OK;
}

static yoke_status read_list(document_reader *reader, int depth, yoke_value *list) {
  for (;;) {
    YOKE_TRY(advance(reader));
    if (reader->event.type == YAML_SEQUENCE_END_EVENT) return YOKE_OK;
    yoke_entry entry = {0};
    YOKE_TRY(read_value(reader, depth, &entry.value));
    YOKE_TRY(yoke_value_append(list, reader->arena, entry));
  }
}

// `<<: *other` brings in the entries of another map that this one does not have itself.
static yoke_status merge(document_reader *reader, yoke_value *map, const yoke_value *other) {
  for (int i = 0; other && i < other->count; i++)
    if (!yoke_value_find(map, other->entries[i].key->text))
      YOKE_TRY(yoke_value_append(map, reader->arena, other->entries[i]));
  return YOKE_OK;
}

static yoke_status read_map(document_reader *reader, int depth, yoke_value *map) {
  const yoke_value *merged = NULL;
  for (;;) {
    YOKE_TRY(advance(reader));
    if (reader->event.type == YAML_MAPPING_END_EVENT) return merge(reader, map, merged);
    yoke_entry entry = {0};
    YOKE_TRY(read_value(reader, depth, &entry.key));
    const char *key = entry.key->text;
    if (!key) return REFUSE(reader, "a key must be a name, not a list or a map");
    if (map->count == YOKE_DOCUMENT_KEYS)
      return REFUSE(reader, "over the limit of %d keys in a map", YOKE_DOCUMENT_KEYS);
    const bool merges = strcmp(key, "<<") == 0;
    const yoke_value *earlier = merges ? merged : yoke_value_find(map, key);
    if (earlier)
      return REFUSE(reader, "'%s' is given twice; it is also at %s", key, earlier->origin);

    YOKE_TRY(advance(reader));
    YOKE_TRY(read_value(reader, depth, &entry.value));
    if (!merges)
      YOKE_TRY(yoke_value_append(map, reader->arena, entry));
    else if (entry.value->kind == YOKE_MAP)
      merged = entry.value;
    else
      return REFUSE(reader, "'<<' takes one map to merge");
  }
}

static yoke_status read_content(document_reader *reader, int depth, const yoke_value **value) {
  if (reader->event.type == YAML_SCALAR_EVENT) return read_scalar(reader, depth, value);
  const bool is_map = reader->event.type == YAML_MAPPING_START_EVENT;
  YOKE_TRY(account(reader, (extent){.values = 1, .depth = 1}, depth));
  yoke_value *parent =
      yoke_value_create(reader->arena, is_map ? YOKE_MAP : YOKE_LIST, reader->origin);
  if (!parent) return YOKE_FAILED;
  *value = parent;
  return is_map ? read_map(reader, depth + 1, parent) : read_list(reader, depth + 1, parent);
}

// An anchor becomes known only once its value is whole, so no value can contain itself.
static yoke_status read_anchored(document_reader *reader, const char *name, int depth,
                                 const yoke_value **value) {
  if (++reader->anchor_count > YOKE_DOCUMENT_ANCHORS)
    return REFUSE(reader, "over the limit of %d anchors", YOKE_DOCUMENT_ANCHORS);
  anchor *added = yoke_arena_allocate(reader->arena, 1, sizeof *added);
  if (!added) return YOKE_FAILED;
  added->name = yoke_arena_print(reader->arena, "%s", name);
  if (!added->name) return YOKE_FAILED;

  const extent before = reader->total;
  reader->total.depth = depth;
  YOKE_TRY(read_content(reader, depth, value));
  added->value = *value;
  added->extent = (extent){reader->total.values - before.values, reader->total.bytes - before.bytes,
                           reader->total.depth - depth};
  added->earlier = reader->anchors;
  reader->anchors = added;
  return account(reader, (extent){0}, before.depth);
}

static yoke_status read_value(document_reader *reader, int depth, const yoke_value **value) {
  const yaml_event_t *event = &reader->event;
  if (event->type == YAML_ALIAS_EVENT) return read_alias(reader, depth, value);
  // The events of scalars, lists and maps all start with these two members.
  const char *name = (const char *)event->data.scalar.anchor;
  const char *tag = (const char *)event->data.scalar.tag;
  if (tag && strcmp(tag, YAML_STR_TAG) != 0)
    return REFUSE(reader, "the tag %s is not supported; quote a text that starts with !", tag);
  return name ? read_anchored(reader, name, depth, value) : read_content(reader, depth, value);
}

static yoke_status read_stream(document_reader *reader, const yoke_value **root) {
  YOKE_TRY(advance(reader)); // the start of the stream
  YOKE_TRY(advance(reader));
  if (reader->event.type == YAML_STREAM_END_EVENT)
    return yoke_fail(reader->arena->error, YOKE_BAD_INPUT, "%s: is empty", reader->source);
  YOKE_TRY(advance(reader));
  YOKE_TRY(read_value(reader, 0, root));
  YOKE_TRY(advance(reader)); // the end of the document
  YOKE_TRY(advance(reader));
  if (reader->event.type != YAML_STREAM_END_EVENT)
    return REFUSE(reader, "a second YAML document starts here; only one is allowed");
  return YOKE_OK;
}

static yoke_status read_document(document_reader *reader, const yoke_value **root) {
  if (!yaml_parser_initialize(&reader->parser))
    return yoke_fail(reader->arena->error, YOKE_FAILED, "out of host memory");
  yaml_parser_set_input_string(&reader->parser, (const unsigned char *)reader->text, reader->size);
  const yoke_status status = read_stream(reader, root);
  yaml_event_delete(&reader->event);
  yaml_parser_delete(&reader->parser);
  return status;
}

yoke_status yoke_document_read_file(yoke_arena *arena, const char *path, const char *text,
                                    size_t size, const yoke_value **root) {
  if (size > YOKE_DOCUMENT_BYTES)
    return yoke_fail(arena->error, YOKE_BAD_INPUT, "%s: is larger than the limit of %d bytes", path,
                     YOKE_DOCUMENT_BYTES);
  document_reader reader = {
      .arena = arena, .source = path, .text = text, .size = size, .has_lines = true};
  return read_document(&reader, root);
}

yoke_status yoke_document_read_word(yoke_arena *arena, const char *origin, const char *text,
                                    const yoke_value **root) {
  document_reader reader = {.arena = arena, .source = origin, .text = text, .size = strlen(text)};
  return read_document(&reader, root);
}

static void write_scalar(const yoke_value *scalar, FILE *file) {
  fputc('"', file);
  for (const char *at = scalar->text; *at; at++) {
    if (*at == '"' || *at == '\\') fputc('\\', file);
    if (iscntrl((unsigned char)*at))
      fprintf(file, "\\u%04x", *at);
    else
      fputc(*at, file);
  }
  fputc('"', file);
}

void yoke_document_write(const yoke_value *value, FILE *file) {
  if (value->kind == YOKE_SCALAR) {
    write_scalar(value, file);
    return;
  }
  fputc(value->kind == YOKE_MAP ? '{' : '[', file);
  for (int i = 0; i < value->count; i++) {
    if (i > 0) fputs(", ", file);
    if (value->kind == YOKE_MAP) {
      write_scalar(value->entries[i].key, file);
      fputs(": ", file);
    }
    yoke_document_write(value->entries[i].value, file);
  }
  fputc(value->kind == YOKE_MAP ? '}' : ']', file);
}
