// The game's disk, in a file in the user's data folder. The format and the rules are those of `cartwheel term`:
//   - The file is replaced whole or not at all. A write that fails is tried again each second, and on leaving.
//   - It is replaced only while it holds what this program last read or wrote. If another copy of the game has saved
//     since, or the file cannot be read, this one saves beside it from then on, and says so.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "desktop.h"
#include "files.h"
#include "game.h"

#define HEADER "cartwheel disk 1\n"
enum { HEADER_SIZE = sizeof HEADER - 1, NOTICE_FRAMES = 5 * FRAME_RATE };

static const char *folder;
static char path[PATH_SIZE], aside_path[PATH_SIZE + 48];
/** What the file held when this program last read or wrote it. */
static struct console_disk known;
static bool is_unwritten, has_failed;
static int frames_to_wait, frames_of_notice;

void board_save(const struct console_disk *disk) { is_unwritten = true; }

/** A missing file is an empty disk. Returns false for one that is there and is no save that we can read. */
static bool read_disk(struct console_disk *disk) {
  uint8_t bytes[HEADER_SIZE + DISK_SIZE + 1];
  long size = read_file(path, bytes, sizeof bytes);
  disk->size = 0;
  if (size < 0) return errno == ENOENT || errno == ENOTDIR;
  if (size < HEADER_SIZE || size == sizeof bytes || memcmp(bytes, HEADER, HEADER_SIZE) != 0) return false;
  disk->size = size - HEADER_SIZE;
  memcpy(disk->bytes, bytes + HEADER_SIZE, disk->size);
  return true;
}

/** SDL makes the folder. Where it cannot, a later try may. */
static bool find_folder(void) {
  if (!folder) folder = sdl.GetPrefPath("cartwheel", "saves");
  if (folder) snprintf(path, sizeof path, "%sgame-%s.disk", folder, GAME_SAVE_KEY);
  return folder;
}

static bool write_disk(void) {
  if (!find_folder()) return false;
  struct console_disk stored;
  bool is_readable = read_disk(&stored);
  bool is_ours = is_readable && (stored.size == 0 || same_disk(&stored, &known) || same_disk(&stored, &console_disk));
  if (!is_ours && !*aside_path) {
    snprintf(aside_path, sizeof aside_path, "%s.aside-%lld-%d", path, (long long)time(NULL), process_id());
    fprintf(stderr, "%s holds a save that is not from this run, so this game saves in %s\n", path, aside_path);
    frames_of_notice = NOTICE_FRAMES;
  }
  uint8_t bytes[HEADER_SIZE + DISK_SIZE] = HEADER;
  memcpy(bytes + HEADER_SIZE, console_disk.bytes, console_disk.size);
  if (!replace_file(*aside_path ? aside_path : path, bytes, HEADER_SIZE + console_disk.size)) return false;
  known = console_disk;
  return true;
}

static void flush(void) {
  if (!is_unwritten) return;
  is_unwritten = !write_disk();
  if (is_unwritten && !has_failed) {
    fprintf(stderr, "cannot save in %s: %s\n", folder ? folder : "the data folder", strerror(errno));
    frames_of_notice = NOTICE_FRAMES;
  }
  has_failed = is_unwritten;
  frames_to_wait = FRAME_RATE;
}

void tend_save(void) {
  if (frames_of_notice > 0) frames_of_notice--;
  if (frames_to_wait > 0) frames_to_wait--;
  else flush();
}

void close_save(void) {
  flush();
  if (is_unwritten) fputs("the game's newest save could not be kept\n", stderr);
}

void load_save(void) {
  flush();
  struct console_disk stored;
  // What could not be written is the newest there is, so a restart keeps it.
  if (is_unwritten || !find_folder() || !read_disk(&stored) || stored.size == 0) return;
  console_disk = known = stored;
  *aside_path = '\0';
}

const char *const *save_notice(void) {
  static const char *const failure[] = {"Cannot save.", "Still trying..."};
  static const char *const aside[] = {"Another save found.", "Ours is set aside."};
  return has_failed ? failure : *aside_path ? aside : NULL;
}

bool is_save_notice_new(void) { return frames_of_notice > 0; }
