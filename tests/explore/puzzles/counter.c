// A button of a few pixels that leads to a counter which must reach 100, in several ways.
#include "common.h"

static int is_open, count;

static void presses(void) {
  if (hits(131, 17, 3)) is_open = 1;
  if (is_open && pressed == A) count++;
  else if (pressed) count = 0;
  if (count == 100) solved();
}

static void clicks_on_a_second_button(void) {
  if (!is_open) is_open = hits(23, 141, 4);
  else if (hits(97, 58, 4)) count++;
  else if (clicked) is_open = count = 0;
  if (count >= 100) solved();
}

static void draining(void) {
  static float level;
  int dx = MOUSE_X - 44, dy = MOUSE_Y - 103;
  if (clicked && dx * dx + dy * dy < 4) is_open = 1;
  if (is_open && pressed & B) level += 1;
  if (level > 0) level -= 0.1f;
  if (level >= 100) solved();
}

static void digits(void) {
  static u8 digit[3];
  if (clicked && (MOUSE_Y / 4) * 40 + MOUSE_X / 4 == 1234) is_open = 1;
  if (!is_open) return;
  if (pressed & DOWN) digit[0] = digit[1] = 0;
  else if (pressed & UP)
    for (int i = 0; ++digit[i] == 10; i++) digit[i] = 0;
  if (digit[2]) solved();
}

static void alternating(void) {
  static const struct { u8 x, y, size; } MENU[] = {{10, 10, 60}, {80, 10, 60}, {150, 151, 3}, {10, 80, 60}};
  static int screen = -1;
  if (screen < 0) {
    for (int i = 0; i < 4; i++)
      if (hits(MENU[i].x, MENU[i].y, MENU[i].size)) screen = i;
  } else if (pressed & B) screen = -1, count = 0;
  else if (screen == 2 && pressed) count = pressed == (count & 1 ? LEFT : RIGHT) ? count + 1 : 0;
  if (count == 100) solved();
}

static void against_the_clock(void) {
  static int frames_left;
  if (!frames_left && hits(5, 70, 4)) frames_left = 600, count = 0;
  if (!frames_left) return;
  frames_left--;
  count += !!(pressed & A) - !!(pressed & B);
  if (count == 100) solved();
}
