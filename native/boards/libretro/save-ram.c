// A state holds the disk of its own time. Loading one leaves save RAM alone, and if the game then saves over progress
// that the state did not have, that progress is first set aside in a file.
#include "save-ram.h"

#include <stdio.h>

#include "files.h"
#include "game.h"

struct console_disk save_ram;

/** Whether the console's disk comes from a state, and not from `save_ram`. */
static bool has_diverged;
/**
 * Rewind, run-ahead and netplay load a state on nearly every frame, and must not leave a file for each. So what follows
 * a loaded state counts as progress only after a second of play.
 */
static bool holds_progress;
static int frames_since_state;

void reset_save_ram(void) {
  save_ram = (struct console_disk){0};
  holds_progress = true;
}

void restore_disk(void) {
  console_disk = save_ram;
  has_diverged = false;
}

void note_loaded_state(void) {
  has_diverged = !same_disk(&console_disk, &save_ram);
  frames_since_state = 0;
}

void note_frame(void) {
  if (frames_since_state < FRAME_RATE) frames_since_state++;
  else if (!has_diverged) holds_progress = true;
}

/** The file is named by a hash of the save (FNV-1a), so another never replaces it and the same is kept once. */
static void set_aside(void) {
  uint32_t hash = 2166136261;
  for (int at = 0; at < save_ram.size; at++) hash = (hash ^ save_ram.bytes[at]) * 16777619;
  const char *folder = save_folder();
  char path[PATH_SIZE];
  if (folder) snprintf(path, sizeof path, "%s/%s.aside-%08x.srm", folder, GAME_FILE_NAME, (unsigned)hash);
  bool is_kept = folder && replace_file(path, &save_ram, sizeof save_ram);
  tell_player(is_kept ? "Your earlier save is set aside in the saves folder"
                      : "Your earlier save was replaced, and could not be set aside");
}

void board_save(const struct console_disk *disk) {
  if (has_diverged && holds_progress && !same_disk(disk, &save_ram)) {
    if (save_ram.size > 0 && save_ram.size <= DISK_SIZE) set_aside();
    holds_progress = false;
  }
  has_diverged = false;
  save_ram = *disk;
}
