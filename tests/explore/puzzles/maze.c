// The far corner of a maze of 15 by 15 rooms, walked in several ways.
#include "common.h"

#define SIZE 31
#define CORNER (SIZE - 2)
static u8 is_floor[SIZE][SIZE];

static void dig(int x, int y) {
  static u32 seed = 7;
  is_floor[y][x] = 1;
  int first = (seed = seed * 1103515245 + 12345) >> 16;
  for (int turn = 0; turn < 4; turn++) {
    int way = (first + turn) & 3, dx = (way == 0) - (way == 1), dy = (way == 2) - (way == 3);
    int to_x = x + 2 * dx, to_y = y + 2 * dy;
    if (to_x < 0 || to_y < 0 || to_x >= SIZE || to_y >= SIZE || is_floor[to_y][to_x]) continue;
    is_floor[y + dy][x + dx] = 1;
    dig(to_x, to_y);
  }
}

__attribute__((export_name("start"))) void start(void) { dig(1, 1); }

static int across(u8 buttons) { return !!(buttons & RIGHT) - !!(buttons & LEFT); }
static int down(u8 buttons) { return across(buttons) ? 0 : !!(buttons & DOWN) - !!(buttons & UP); }

static void by_presses(void) {
  static int x = 1, y = 1;
  if (is_floor[y + down(pressed)][x + across(pressed)]) x += across(pressed), y += down(pressed);
  rect(5 * x, 5 * y, 5, 5);
  if (x == CORNER && y == CORNER) solved();
}

static void one_index(void) {
  static short at = SIZE + 1;
  int to = at + across(held) + SIZE * down(held);
  if (frame % 6 == 0 && ((u8 *)is_floor)[to]) at = to;
  if (at == CORNER * SIZE + CORNER) solved();
}

static void deadly_walls(void) {
  static u8 x = 1, y = 1;
  x += across(pressed), y += down(pressed);
  if (!is_floor[y][x]) x = y = 1;
  if (x == CORNER && y == CORNER) solved();
}

static int fits(float x, float y) {
  int left = x / 5, right = (x + 2) / 5, top = y / 5, bottom = (y + 2) / 5;
  return is_floor[top][left] && is_floor[top][right] && is_floor[bottom][left] && is_floor[bottom][right];
}

static void gliding(void) {
  static float x = 6, y = 6;
  float to_x = x + 0.7f * across(held), to_y = y + 0.7f * down(held);
  if (fits(to_x, to_y)) x = to_x, y = to_y;
  rect(x, y, 3, 3);
  if (x > 5 * CORNER && y > 5 * CORNER) solved();
}

static void there_and_back(void) {
  static int x = 1, y = 1, has_key;
  if (is_floor[y + down(pressed)][x + across(pressed)]) x += across(pressed), y += down(pressed);
  if (x == CORNER && y == CORNER) has_key = 1;
  if (has_key && x == 1 && y == 1) solved();
}

static void counting_steps(void) {
  static int x = 1, y = 1;
  static volatile int steps;
  int dx = across(pressed), dy = down(pressed);
  if ((dx || dy) && is_floor[y + dy][x + dx]) x += dx, y += dy, steps++;
  if (x == CORNER && y == CORNER) solved();
}
