// The menu, which pauses the game. Any player's d-pad moves through it, A chooses, and B closes it.
#include <stdio.h>
#include <string.h>

#include "desktop.h"

static const enum command ITEMS[] = {OPEN_MENU, RESTART, SWITCH_MOUSE, SWITCH_FULL_SCREEN, QUIT};
enum { ITEM_COUNT = sizeof ITEMS / sizeof *ITEMS };

bool is_menu_open;
static int chosen;

void set_menu_open(bool open) {
  is_menu_open = open;
  chosen = 0;
  ignore_held_buttons();
}

enum command choose_in_menu(void) { return ITEMS[chosen]; }

enum command steer_menu(const struct console_input *input) {
  uint8_t pressed = 0;
  for (int player = 0; player < PLAYERS; player++) pressed |= input->gamepads[player];
  // Each press is one step, however long it is held.
  ignore_held_buttons();
  if (pressed & BUTTON_UP) chosen = (chosen + ITEM_COUNT - 1) % ITEM_COUNT;
  if (pressed & BUTTON_DOWN) chosen = (chosen + 1) % ITEM_COUNT;
  return pressed & BUTTON_A ? choose_in_menu() : pressed & BUTTON_B ? OPEN_MENU : NO_COMMAND;
}

void show_menu(void) {
  const char *labels[] = {
      [OPEN_MENU] = "Resume",
      [RESTART] = "Restart",
      [SWITCH_MOUSE] = console_dpad_is_mouse ? "D-pad mouse: on" : "D-pad mouse: off",
      [SWITCH_FULL_SCREEN] = is_full_screen() ? "Full screen: on" : "Full screen: off",
      [QUIT] = "Quit",
  };
  char texts[ITEM_COUNT][20];
  const char *lines[ITEM_COUNT + 3] = {[ITEM_COUNT] = ""};
  for (int item = 0; item < ITEM_COUNT; item++) {
    snprintf(texts[item], sizeof texts[item], "%c %s", item == chosen ? '>' : ' ', labels[ITEMS[item]]);
    lines[item] = texts[item];
  }
  const char *const *notice = save_notice();
  if (notice) memcpy(lines + ITEM_COUNT + 1, notice, 2 * sizeof *notice);
  show_picture(lines, notice ? ITEM_COUNT + 3 : ITEM_COUNT);
}
