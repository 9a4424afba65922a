#include "jit/unit.h"

#include "base/spec.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#define MAIN_NAME "yoke-program.c"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
#define DIGITS "0123456789"

extern const yoke_source yoke_dialect[];

static bool is_identifier(const char *name) {
  return name && strspn(name, LETTERS) > 0 && !name[strspn(name, LETTERS DIGITS)];
}

// Such a name can stand in an #include, and stays below the folder that it is written to.
static bool is_plain_path(const char *name) {
  return strspn(name, LETTERS DIGITS) > 0 && !name[strspn(name, LETTERS DIGITS "+-./")] &&
         !strstr(name, "..");
}

static bool fits_type(const yoke_constant *constant) {
  const int64_t value = constant->integer;
  switch (constant->type) {
  case YOKE_BYTE: return value >= 0 && value <= UINT8_MAX;
  case YOKE_INT32: return value >= INT32_MIN && value <= INT32_MAX;
  case YOKE_UINT32: return value >= 0 && value <= UINT32_MAX;
  default: return true;
  }
}

static yoke_status check_constant(yoke_error *error, const yoke_constant *constants, int at) {
  const yoke_constant *constant = &constants[at];
  if (!is_identifier(constant->name))
    return yoke_fail(error, YOKE_FAILED, "the name of constant %d, '%s', is no C identifier",
                     at + 1, constant->name ? constant->name : "");
  if (!yoke_is_type(constant->type))
    return yoke_fail(error, YOKE_FAILED, "constant %s has no valid type", constant->name);
  if (!fits_type(constant))
    return yoke_fail(error, YOKE_FAILED, "constant %s is %" PRId64 ", which its type cannot hold",
                     constant->name, constant->integer);
  for (int i = 0; i < at; i++)
    if (strcmp(constants[i].name, constant->name) == 0)
      return yoke_fail(error, YOKE_FAILED, "constant %s is given twice", constant->name);
  return YOKE_OK;
}

// Hexadecimal, so that no digit is lost.
static void print_real(FILE *text, double value, bool is_float) {
  const char *type = is_float ? "float" : "double";
  if (isnan(value))
    fprintf(text, "(%s)NAN", type);
  else if (isinf(value))
    fprintf(text, "%s(%s)INFINITY", value < 0 ? "-" : "", type);
  else
    fprintf(text, "%a%s", value, is_float ? "f" : "");
}

// Without casts, which #if cannot read. The most negative number of a type has no literal.
static void print_signed(FILE *text, int64_t value, const char *suffix) {
  if (value < 0)
    fprintf(text, "%" PRId64 "%s - 1", value + 1, suffix);
  else
    fprintf(text, "%" PRId64 "%s", value, suffix);
}

static void print_constant(FILE *text, const yoke_constant *constant) {
  fprintf(text, "#define %s (", constant->name);
  switch (constant->type) {
  case YOKE_BYTE:
  case YOKE_INT32: print_signed(text, constant->integer, ""); break;
  case YOKE_INT64: print_signed(text, constant->integer, "L"); break;
  case YOKE_UINT32: fprintf(text, "%" PRId64 "U", constant->integer); break;
  case YOKE_UINT64: fprintf(text, "%" PRIu64 "UL", (uint64_t)constant->integer); break;
  case YOKE_FLOAT: print_real(text, (float)constant->real, true); break;
  case YOKE_DOUBLE: print_real(text, constant->real, false); break;
  }
  fputs(")\n", text);
}

// The dialect comes first, so that no constant can change its meaning.
static yoke_status write_main(yoke_error *error, const yoke_program_spec *spec, yoke_unit *unit) {
  for (int i = 0; i < spec->constant_count; i++)
    YOKE_TRY(check_constant(error, spec->constants, i));
  size_t size;
  FILE *text = open_memstream(&unit->main_text, &size);
  if (!text) return yoke_fail(error, YOKE_FAILED, "out of host memory");
  if (spec->launches) fputs("#define YOKE_LAUNCHES\n", text);
  fputs("#include <yoke/kernel.h>\n", text);
  for (int i = 0; i < spec->constant_count; i++) print_constant(text, &spec->constants[i]);
  fprintf(text, "#include \"%s\"\n", spec->file);
  const bool is_whole = !ferror(text);
  return fclose(text) == 0 && is_whole ? YOKE_OK
                                       : yoke_fail(error, YOKE_FAILED, "out of host memory");
}

static size_t count_sources(const yoke_source *sources) {
  size_t count = 0;
  while (sources[count].name) count++;
  return count;
}

static bool has_source(const yoke_source *sources, const char *name) {
  while (sources->name && strcmp(sources->name, name) != 0) sources++;
  return sources->name != NULL;
}

static yoke_status list_sources(yoke_error *error, const yoke_source *own, yoke_unit *unit) {
  const size_t dialect_count = count_sources(yoke_dialect);
  unit->sources = yoke_allocate(error, 2 + dialect_count + count_sources(own), sizeof *own);
  if (!unit->sources) return YOKE_FAILED;
  unit->sources[0] = (yoke_source){MAIN_NAME, unit->main_text};
  memcpy(unit->sources + 1, yoke_dialect, dialect_count * sizeof *own);
  for (yoke_source *next = unit->sources + 1 + dialect_count; own->name; *next++ = *own++) {
    if (!is_plain_path(own->name) || !own->text)
      return yoke_fail(error, YOKE_FAILED,
                       "source '%s' needs a text, and a relative name of letters, digits and _+-./",
                       own->name);
    if (has_source(unit->sources, own->name))
      return yoke_fail(error, YOKE_FAILED, "there are two sources named '%s'", own->name);
  }
  return YOKE_OK;
}

static yoke_key absorb(yoke_key key, const char *text) {
  const XXH128_hash_t parts[] = {{.low64 = key.low, .high64 = key.high},
                                 XXH3_128bits(text, strlen(text))};
  const XXH128_hash_t both = XXH3_128bits(parts, sizeof parts);
  return (yoke_key){both.high64, both.low64};
}

yoke_status yoke_unit_make(yoke_error *error, const yoke_program_spec *spec, const char *identity,
                           yoke_unit *unit) {
  *unit = (yoke_unit){.file = spec->file, .launches = spec->launches};
  if (!spec->file || !spec->sources || (spec->constant_count > 0 && !spec->constants))
    return yoke_fail(error, YOKE_FAILED,
                     "a program needs its file, its sources and as many constants as it counts");
  if (!has_source(spec->sources, spec->file))
    return yoke_fail(error, YOKE_FAILED, "'%s' is not among the program's sources", spec->file);
  YOKE_TRY(write_main(error, spec, unit));
  YOKE_TRY(list_sources(error, spec->sources, unit));
  unit->key = absorb(unit->key, identity);
  for (const yoke_source *source = unit->sources; source->name; source++)
    unit->key = absorb(absorb(unit->key, source->name), source->text);
  return YOKE_OK;
}

void yoke_unit_free(yoke_unit *unit) {
  free(unit->main_text);
  free(unit->sources);
}
