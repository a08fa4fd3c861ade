// What the files of the wiring share. A board needs only console.h.
#ifndef WIRING_H
#define WIRING_H

#include "audio.h"
#include "cart.h"
#include "console.h"
#include "video.h"

extern w2c_cart cart;
extern w2c_video video;
extern uint8_t audio_memory[];

/** Frames run, and calls of `seed`. */
extern uint32_t frame_count, seed_count;

/** What this frame or boot has done so far. */
extern struct usage {
  uint32_t call_fuel, traces, trace_bytes;
  bool drops_traces, changed_disk;
} usage;

/** Abandons the frame. `call` is the import that found the fault. */
_Noreturn void stop(uint32_t reason, const char *call, int32_t first, int32_t second);

/** Says whether a timer may abandon the frame, which it must not while a save is half changed. */
void allow_stop(bool allowed);

/** Pays for a call for sound, the disk or a trace, and stops when the fuel for those is gone. */
void spend_on_call(const char *call, uint32_t price);

/** Stops unless the bytes lie within the cartridge's memory. */
void check_range(const char *call, int32_t pointer, int32_t size);

/** Replaces player 1's gamepad with the mouse that it stands for. */
void point_with_dpad(struct console_input *input);
/** Draws that mouse's arrow, if it has one now, on a copy of some of the framebuffer's rows. */
void draw_arrow(uint8_t *rows, int first_row, int row_count);

/** The palette's darkest and lightest colours, which show on one another whatever the game's are. */
struct contrast {
  int dark, light;
  /** The difference of their brightness, from 0 to 255. */
  int difference;
} find_contrast(void);

/** Draws two texts as one line, in the cartridge's memory. */
void write_text(const char *first, const char *second, int y);

/** Writes a number as JavaScript would, and returns how many characters that took: 25 at most. */
size_t format_integer(char *text, int32_t value, uint32_t base);
size_t format_double(char *text, double value);

#endif
