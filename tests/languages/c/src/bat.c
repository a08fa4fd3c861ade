#include "bat.h"
#include "wasm4.h"

static inline __attribute__((always_inline)) void turn(struct Bat *bat) {
  bat->speed = -bat->speed;
  bat->bounces++;
}

void move_bat(struct Bat *bat) {
  if (bat->mood != FLYING) return;
  int next = bat->x + bat->speed;
  // The planted bug: a fast bat steps over 0, and leaves the screen.
  bool at_wall = next == 0 || next >= SCREEN_SIZE - BAT_SIZE;
  if (at_wall) turn(bat);
  bat->x = next;
  bat->is_flapping = next / 4 % 2;
}

void draw_bat(const struct Bat *bat) {
  int wings = bat->is_flapping ? 0 : 3;
  fill(3, bat->x, bat->y + wings, BAT_SIZE, 2);
  *DRAW_COLORS = 0x44;
  oval(bat->x + 2, bat->y, 4, 5);
}
