// The game's save, which the frontend keeps as its .srm file. Loading a state never loses it.
#include "console.h"

extern struct console_disk save_ram;

/** Empties it, for the frontend to fill. */
void reset_save_ram(void);
/** Gives the console its disk, before a boot. */
void restore_disk(void);
void note_loaded_state(void);
void note_frame(void);

/** board.c has these two. The folder is NULL if the frontend has none. */
const char *save_folder(void);
void tell_player(const char *text);
