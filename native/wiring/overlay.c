// Copies the picture for a board that converts it itself, with the arrow and any lines of the board's own text on it.
#include "wiring.h"

enum { GLYPH_SIZE = 8, LINE_HEIGHT = 11, PADDING = 5, LEGIBLE_CONTRAST = 48 };

/** The video core draws only in the cartridge's memory, so `console_copy_picture` lends it that and puts it back. */
static void draw_lines(const char *const *lines, int count) {
  // A game that has faded to one colour would hide the text.
  static const uint32_t greys[] = {0x000000, 0x555555, 0xAAAAAA, 0xFFFFFF};
  if (find_contrast().difference < LEGIBLE_CONTRAST) memcpy(console_memory + PALETTE, greys, PALETTE_SIZE);
  struct contrast colors = find_contrast();
  uint16_t ink = colors.light + 1, paper = colors.dark + 1;
  int height = count * LINE_HEIGHT - (LINE_HEIGHT - GLYPH_SIZE) + 2 * PADDING, top = SCREEN_SIZE - height;
  memcpy(console_memory + DRAW_COLORS, &(uint16_t){paper | ink << 4}, 2);
  w2c_video_rect(&video, 0, top, SCREEN_SIZE, height);
  memcpy(console_memory + DRAW_COLORS, &ink, 2);
  for (int line = 0; line < count; line++) write_text(lines[line], "", top + PADDING + line * LINE_HEIGHT);
}

void console_copy_picture(struct console_picture *picture, const char *const *lines, int line_count) {
  uint8_t lent[PROGRAM_MEMORY];
  memcpy(lent, console_memory, sizeof lent);
  if (line_count > 0) {
    // This refills the drawing fuel, which the frame may have all but spent. It keeps the picture.
    console_memory[SYSTEM_FLAGS] = SYSTEM_PRESERVE_FRAMEBUFFER;
    w2c_video_beginFrame(&video, 0, 0, 0, 0);
    draw_lines(lines, line_count);
  }
  memcpy(picture->palette, console_memory + PALETTE, PALETTE_SIZE);
  memcpy(picture->framebuffer, console_memory + FRAMEBUFFER, FRAMEBUFFER_SIZE);
  draw_arrow(picture->framebuffer, 0, SCREEN_SIZE);
  memcpy(console_memory, lent, sizeof lent);
}
