// An entry is the file KEY.kernels: a header and the binary. Its time of change is its last use.
#include "jit/cache.h"

#include "base/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/uio.h>
#include <unistd.h>
#include <xxhash.h>

#define SUFFIX ".kernels"
#define UNIQUE ".XXXXXX"

enum { KEY_DIGITS = 32, DEFAULT_LIMIT_MB = 512, MAX_LIMIT_MB = 1000000000 };

typedef struct header {
  char magic[8];
  yoke_key key;
  uint64_t size, checksum;
} header;

typedef struct entry {
  const char *name;
  uint64_t bytes;
  struct timespec used;
} entry;

static const char *setting(const char *name) {
  const char *value = getenv(name);
  return value && *value ? value : NULL;
}

static yoke_status read_limit(yoke_error *error, uint64_t *bytes) {
  const char *text = setting("YOKE_CACHE_MB");
  char *end = NULL;
  const double megabytes = text ? strtod(text, &end) : DEFAULT_LIMIT_MB;
  if (text && (*end || !(megabytes >= 0 && megabytes <= MAX_LIMIT_MB)))
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "YOKE_CACHE_MB is '%s', but must be a number of megabytes from 0 to %d", text,
                     MAX_LIMIT_MB);
  *bytes = (uint64_t)(1e6 * megabytes);
  return YOKE_OK;
}

yoke_status yoke_cache_configure(yoke_error *error, yoke_cache *cache) {
  static const struct {
    const char *variable, *below;
  } places[] = {{"YOKE_CACHE", ""}, {"XDG_CACHE_HOME", "/yoke"}, {"HOME", "/.cache/yoke"}};
  cache->folder[0] = '\0';
  YOKE_TRY(read_limit(error, &cache->limit_bytes));
  for (int i = 0; i < YOKE_COUNT(places) && cache->limit_bytes && !cache->folder[0]; i++) {
    const char *path = setting(places[i].variable);
    char start[PATH_MAX] = ""; // a run may change its working folder
    if (path && (path[0] == '/' || getcwd(start, sizeof start)))
      snprintf(cache->folder, sizeof cache->folder, "%s%s%s%s", start, *start ? "/" : "", path,
               places[i].below);
  }
  return YOKE_OK;
}

static bool name_entry(const yoke_cache *cache, yoke_key key, const char *ending,
                       char path[PATH_MAX]) {
  return cache->folder[0] && snprintf(path, PATH_MAX, "%s/%016" PRIx64 "%016" PRIx64 SUFFIX "%s",
                                      cache->folder, key.high, key.low, ending) < PATH_MAX;
}

static header describe(yoke_key key, const yoke_binary *binary) {
  return (header){"yoke 1\n", key, binary->size, XXH3_64bits(binary->bytes, binary->size)};
}

static bool read_entry(int file, uint64_t limit_bytes, yoke_key key, yoke_binary *binary) {
  header found;
  struct stat facts;
  if (fstat(file, &facts) || (uint64_t)facts.st_size > limit_bytes ||
      read(file, &found, sizeof found) != sizeof found ||
      found.size != facts.st_size - sizeof found)
    return false;
  const yoke_binary stored = {malloc(found.size), found.size};
  if (stored.bytes && read(file, stored.bytes, stored.size) == (ssize_t)stored.size) {
    const header expected = describe(key, &stored);
    if (memcmp(&found, &expected, sizeof found) == 0) {
      *binary = stored;
      return true;
    }
  }
  free(stored.bytes);
  return false;
}

bool yoke_cache_read(const yoke_cache *cache, yoke_key key, yoke_binary *binary) {
  char path[PATH_MAX];
  const int file = name_entry(cache, key, "", path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return false;
  const bool is_sound = read_entry(file, cache->limit_bytes, key, binary);
  if (is_sound) futimens(file, NULL);
  close(file);
  return is_sound;
}

// Entries, and what killed writers left. The user's other files in the folder are never touched.
static int is_ours(const struct dirent *file) {
  return strspn(file->d_name, "0123456789abcdef") == KEY_DIGITS &&
         strncmp(file->d_name + KEY_DIGITS, SUFFIX, strlen(SUFFIX)) == 0;
}

static int newest_first(const void *left, const void *right) {
  const struct timespec a = ((const entry *)left)->used, b = ((const entry *)right)->used;
  if (a.tv_sec != b.tv_sec) return a.tv_sec < b.tv_sec ? 1 : -1;
  return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void evict_among(int folder, struct dirent **files, int count, uint64_t limit_bytes) {
  entry *entries = calloc(count, sizeof *entries);
  if (!entries) return;
  int found = 0;
  for (int i = 0; i < count; i++) {
    struct stat facts;
    if (fstatat(folder, files[i]->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0)
      entries[found++] = (entry){files[i]->d_name, facts.st_size, facts.st_mtim};
  }
  qsort(entries, found, sizeof *entries, newest_first);
  uint64_t total = 0;
  for (int i = 0; i < found; i++) {
    total += entries[i].bytes;
    if (total > limit_bytes) unlinkat(folder, entries[i].name, 0);
  }
  free(entries);
}

static void evict(const yoke_cache *cache) {
  const int folder = open(cache->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  struct dirent **files = NULL;
  const int count = scandirat(folder, ".", &files, is_ours, NULL);
  if (count > 0) evict_among(folder, files, count, cache->limit_bytes);
  for (int i = 0; i < count; i++) free(files[i]);
  free(files);
  close(folder);
}

// No sync before the rename: an entry that a crash leaves incomplete fails its checksum.
void yoke_cache_write(const yoke_cache *cache, yoke_key key, const yoke_binary *binary) {
  char path[PATH_MAX], draft[PATH_MAX];
  header head = describe(key, binary);
  const size_t bytes = sizeof head + binary->size;
  if (bytes > cache->limit_bytes || !name_entry(cache, key, "", path) ||
      !name_entry(cache, key, UNIQUE, draft))
    return;
  yoke_make_parent_folders(draft);
  const int file = mkostemp(draft, O_CLOEXEC);
  if (file < 0) return;
  const struct iovec parts[] = {{&head, sizeof head}, {binary->bytes, binary->size}};
  const bool is_written = writev(file, parts, YOKE_COUNT(parts)) == (ssize_t)bytes;
  if (close(file) || !is_written || rename(draft, path)) unlink(draft);
  evict(cache);
}
