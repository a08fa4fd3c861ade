#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
// Windows takes UTF-8 only by way of its wide calls, and its `rename` will not replace a file.
#include <windows.h>

static wchar_t *widen(wchar_t *wide, const char *text) {
  MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, PATH_SIZE);
  return wide;
}

#define WIDE(text) widen((wchar_t[PATH_SIZE]){0}, text)
#define fopen(path, mode) _wfopen(WIDE(path), WIDE(mode))
#define remove(path) _wremove(WIDE(path))
#define rename(from, to) (MoveFileExW(WIDE(from), WIDE(to), MOVEFILE_REPLACE_EXISTING) ? 0 : -1)
#define fsync _commit
#endif

int process_id(void) { return getpid(); }

long read_file(const char *path, void *bytes, size_t most) {
  FILE *file = fopen(path, "rb");
  if (!file) return -1;
  long size = fread(bytes, 1, most, file);
  if (ferror(file)) size = -1;
  fclose(file);
  return size;
}

bool replace_file(const char *path, const void *bytes, size_t size) {
  char draft[PATH_SIZE + 16];
  snprintf(draft, sizeof draft, "%s.%d", path, process_id());
  FILE *file = fopen(draft, "wb");
  if (!file) return false;
  bool is_whole = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
  if (fclose(file) == 0 && is_whole && rename(draft, path) == 0) return true;
  int cause = errno;
  remove(draft);
  errno = cause;
  return false;
}

bool same_disk(const struct console_disk *one, const struct console_disk *other) {
  return one->size == other->size && (one->size > DISK_SIZE || memcmp(one->bytes, other->bytes, one->size) == 0);
}
