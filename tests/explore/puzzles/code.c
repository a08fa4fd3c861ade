// A code of a dozen presses, checked in several ways.
#include "common.h"

#define LENGTH 12
static const u8 CODE[LENGTH] = {UP, UP, DOWN, B, LEFT, RIGHT, A, RIGHT, B, DOWN, LEFT, A};
static u8 typed[LENGTH];
static int count;

static void counted(void) {
  if (pressed) count = pressed == CODE[count] ? count + 1 : 0;
  if (count == LENGTH) solved();
}

static void in_a_hurry(void) {
  static int idle;
  if (pressed) count = pressed == CODE[count] ? count + 1 : 0, idle = 0;
  else if (++idle > 8) count = 0;
  if (count == LENGTH) solved();
}

static void last_twelve(void) {
  if (!pressed) return;
  for (int i = 1; i < LENGTH; i++) typed[i - 1] = typed[i];
  typed[LENGTH - 1] = pressed;
  for (int i = 0; i < LENGTH; i++)
    if (typed[i] != CODE[i]) return;
  solved();
}

static void ring(void) {
  if (!pressed) return;
  typed[count++ % LENGTH] = pressed;
  int matches = 0;
  for (int i = 0; i < LENGTH; i++) matches += typed[(count + i) % LENGTH] == CODE[i];
  if (matches == LENGTH) solved();
}

static void judged_at_the_end(void) {
  if (pressed) typed[count++] = pressed;
  if (count < LENGTH) return;
  count = 0;
  for (int i = 0; i < LENGTH; i++)
    if (typed[i] != CODE[i]) return;
  solved();
}

static void one_flag(void) {
  static int is_wrong;
  if (pressed) is_wrong |= pressed != CODE[count++];
  if (count < LENGTH) return;
  if (!is_wrong) solved();
  count = is_wrong = 0;
}

static void packed_in_a_word(void) {
  static u64 history;
  if (pressed) history = (history << 4 | (__builtin_ctz(pressed) + 1)) & 0xffffffffffff;
  if (history == 0x778256162851) solved();
}

static void on_a_keypad(void) {
  static const u8 KEYS[LENGTH] = {3, 7, 0, 0, 8, 2, 5, 1, 6, 4, 7, 2};
  for (int key = 0; key < 9; key++)
    if (hits(50 + 20 * (key % 3), 50 + 20 * (key / 3), 12)) count = key == KEYS[count] ? count + 1 : 0;
  if (count == LENGTH) solved();
}
