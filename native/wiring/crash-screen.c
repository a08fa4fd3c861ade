// Shows a crash on the screen, with the video core.
#include "wiring.h"

enum { MARGIN = 4, LINE_HEIGHT = 10, COLUMNS = 19 };

/** The core draws text only from the cartridge's memory. These bytes of it are reserved, and nobody's. */
enum { SCRATCH = NETPLAY + 1 };

void write_text(const char *first, const char *second, int y) {
  char *text = (char *)console_memory + SCRATCH;
  strcat(strcpy(text, first), second);
  w2c_video_text(&video, SCRATCH, MARGIN, y);
}

static void write_line(int line, const char *first, const char *second) {
  write_text(first, second, MARGIN + line * LINE_HEIGHT);
}

static void write_number(int line, const char *label, int32_t value) {
  char digits[12] = {0};
  format_integer(digits, value, 10);
  write_line(line, label, digits);
}

/** An AssemblyScript string has its size in the word before it. */
static void write_message(int line, uint32_t pointer) {
  if (pointer < PROGRAM_MEMORY || pointer > MEMORY_SIZE || pointer % 2 != 0) return;
  uint32_t size;
  memcpy(&size, console_memory + pointer - 4, sizeof size);
  if (size > MEMORY_SIZE - pointer) return;
  for (uint32_t at = 0; at < size; at += 2 * COLUMNS, line++) {
    uint32_t count = size - at < 2 * COLUMNS ? size - at : 2 * COLUMNS;
    w2c_video_textUtf16(&video, pointer + at, count, MARGIN, MARGIN + line * LINE_HEIGHT);
  }
}

void console_draw_fault(void) {
  static const char *const labels[] = STOP_LABELS;
  // A reset refills the drawing fuel and undoes whatever the cartridge did to the palette.
  w2c_video_reset(&video);
  memset(console_memory + FRAMEBUFFER, 0, FRAMEBUFFER_SIZE);
  memcpy(console_memory + DRAW_COLORS, &(uint16_t){4}, 2);
  write_line(0, "The game crashed", "");
  write_number(2, "on frame ", frame_count);
  write_line(3, "in ", console_fault.call);
  write_line(5, labels[console_fault.reason], "");
  if (console_fault.reason == STOP_ABORT) {
    write_number(6, "at line ", console_fault.numbers[2]);
    write_message(8, console_fault.numbers[0]);
  }
}
