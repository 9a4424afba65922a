#include "readers/root_records.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum { LARGE_FILE_VERSION = 1000000, LARGE_RECORD_VERSION = 1000, LONG_STRING = 255 };
enum { COUNT_FLAG = 0x40000000, TOBJECT_VERSION = 1 };

typedef struct record {
  musr_string class_name, name;
  int cycle;
  int64_t unpacked_size;
  musr_cursor payload;
} record;

static musr_string read_string(musr_cursor *cursor) {
  const int length = musr_cursor_u8(cursor);
  return musr_cursor_string(cursor, length == LONG_STRING ? musr_cursor_i32(cursor) : length);
}

// A gap gives a record without a name.
static bool next_record(musr_cursor *file, record *next) {
  const int64_t at = file->at, size = musr_cursor_i32(file);
  musr_cursor whole = musr_cursor_slice(musr_cursor_seek(file, at), size < 0 ? -size : size);
  *next = (record){0};
  musr_cursor_i32(&whole);
  if (size < 0) return !whole.overrun;
  const int version = musr_cursor_i16(&whole);
  next->unpacked_size = musr_cursor_i32(&whole);
  musr_cursor_u32(&whole); // the date
  const int key_bytes = musr_cursor_i16(&whole);
  next->cycle = musr_cursor_i16(&whole);
  musr_cursor_take(&whole, version > LARGE_RECORD_VERSION ? 16 : 8); // two offsets
  next->class_name = read_string(&whole);
  next->name = read_string(&whole);
  next->payload = musr_cursor_slice(musr_cursor_seek(&whole, key_bytes), size - key_bytes);
  return !whole.overrun;
}

static const char *other_compression(const musr_cursor *block) {
  if (musr_cursor_sees(block, "XZ")) return "XZ";
  if (musr_cursor_sees(block, "L4")) return "LZ4";
  return musr_cursor_sees(block, "ZS") ? "ZSTD" : NULL;
}

// Returns the bytes written, or 0 for a bad block.
static int64_t inflate_block(musr_cursor *blocks, uint8_t *to, int64_t room) {
  const bool is_zlib = musr_cursor_sees(blocks, "ZL");
  musr_cursor_take(blocks, 3);
  const uint32_t packed_size = musr_cursor_unsigned(blocks, 3);
  const uint32_t size = musr_cursor_unsigned(blocks, 3);
  const uint8_t *packed = musr_cursor_take(blocks, packed_size);
  if (!is_zlib || !packed || size > room) return 0;
  uLongf written = size;
  return uncompress(to, &written, packed, packed_size) == Z_OK && written == size ? size : 0;
}

static yoke_status unpack(musr_reading *reading, const record *folder, musr_cursor *contents) {
  const int64_t size = folder->unpacked_size;
  *contents = folder->payload;
  if (contents->size >= size) return YOKE_OK;
  uint8_t *bytes = musr_reading_allocate(reading, size, 1);
  if (!bytes) return YOKE_BAD_INPUT;
  musr_cursor blocks = folder->payload;
  blocks.big_endian = false;
  for (int64_t done = 0, written; done < size; done += written) {
    const char *method = other_compression(&blocks);
    if (method)
      return musr_refuse(reading,
                         "is compressed with %s, and only zlib is supported; write it again from "
                         "ROOT with the compression setting 101",
                         method);
    written = inflate_block(&blocks, bytes + done, size - done);
    if (!written)
      return musr_refuse_damaged(reading, "has a block of '%s' that does not unpack",
                                 folder->name.text);
  }
  *contents = (musr_cursor){.bytes = bytes, .size = size, .big_endian = true};
  return YOKE_OK;
}

// The file up to the end that its header states, at the first record.
static musr_cursor records_of(musr_cursor file) {
  file.big_endian = true;
  const int32_t version = musr_cursor_i32(musr_cursor_seek(&file, 4));
  const int32_t first = musr_cursor_i32(&file);
  const int64_t high = version >= LARGE_FILE_VERSION ? musr_cursor_i32(&file) : 0;
  const int64_t end = high * (INT64_C(1) << 32) + musr_cursor_u32(&file);
  musr_cursor records = musr_cursor_slice(musr_cursor_seek(&file, 0), end);
  return *musr_cursor_seek(&records, first);
}

yoke_status musr_root_folder(musr_reading *reading, musr_cursor file, const char *name,
                             musr_cursor *contents) {
  musr_cursor records = records_of(file);
  if (records.overrun) return musr_refuse_damaged(reading, "is shorter than its ROOT header says");
  record newest = {0}, next;
  while (musr_cursor_left(&records) > 0) {
    const int64_t at = records.at;
    if (!next_record(&records, &next))
      return musr_refuse_damaged(reading, "has no whole ROOT record at byte %" PRId64, at);
    if (strcmp(next.name.text, name) != 0) continue;
    if (strstr(next.class_name.text, "TDirectory"))
      return musr_refuse(reading,
                         "is MusrRoot with directories, and only TFolders are supported; convert "
                         "it to PSI-BIN or WKM with musrfit's any2many");
    const bool is_newer = !newest.payload.bytes || next.cycle > newest.cycle;
    if (is_newer && strcmp(next.class_name.text, "TFolder") == 0) newest = next;
  }
  return unpack(reading, &newest, contents);
}

musr_cursor musr_root_object(musr_cursor *cursor) {
  const uint32_t head = musr_cursor_u32(cursor);
  musr_cursor object = musr_cursor_slice(cursor, head ^ COUNT_FLAG);
  musr_cursor_u16(&object); // the class's version
  return object;
}

// Objects are found by their look, which spares us ROOT's descriptions of all the classes.
bool musr_root_next_string(musr_cursor *contents, musr_string *string, int64_t *object_at) {
  while (musr_cursor_left(contents) > 0) {
    musr_cursor ahead = *contents;
    *object_at = contents->at;
    if ((musr_cursor_u8(contents) & 0xc0) != COUNT_FLAG >> 24) continue;
    musr_cursor object = musr_root_object(&ahead);
    if (musr_cursor_u16(&object) != TOBJECT_VERSION) continue;
    musr_cursor_take(&object, 8); // its identifier and flags
    *string = read_string(&object);
    if (!object.overrun) return true;
  }
  return false;
}
