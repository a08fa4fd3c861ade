// Lets a board with no mouse play mouse games: player 1's d-pad moves an arrow, and the two buttons click.
// host/shim/dpad-pointer.ts does the same for boards in TypeScript, and a test holds the two equal.
#include "wiring.h"

enum { DIRECTIONS = BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP | BUTTON_DOWN };

/** Cartridges leave the pointer to the host. Ours has the darkest colour around the lightest, to show on either. */
static const char *const ARROW[] = {"#", "##", "#.#", "#..#", "#...#", "#....#", "#..###", "#.#", "##"};
enum { ARROW_HEIGHT = sizeof ARROW / sizeof *ARROW };

bool console_dpad_is_mouse;
static int pointer_x = SCREEN_SIZE / 2, pointer_y = SCREEN_SIZE / 2;
static uint32_t frames_held;

/** Pixels to move on the nth frame of a press. A tap is one pixel, and holding gathers speed. */
static int stride(uint32_t frame) { return frame == 0 ? 1 : frame < 24 ? frame / 8 : 3; }

static int on_screen(int position) { return position < 0 ? 0 : position < SCREEN_SIZE ? position : SCREEN_SIZE - 1; }

void point_with_dpad(struct console_input *input) {
  uint8_t pad = input->gamepads[0];
  int step = stride(frames_held);
  frames_held = pad & DIRECTIONS ? frames_held + 1 : 0;
  if (pad & BUTTON_LEFT) pointer_x = on_screen(pointer_x - step);
  if (pad & BUTTON_RIGHT) pointer_x = on_screen(pointer_x + step);
  if (pad & BUTTON_UP) pointer_y = on_screen(pointer_y - step);
  if (pad & BUTTON_DOWN) pointer_y = on_screen(pointer_y + step);
  input->gamepads[0] = 0;
  input->mouse_x = pointer_x;
  input->mouse_y = pointer_y;
  input->mouse_buttons = (pad & BUTTON_A ? MOUSE_LEFT : 0) | (pad & BUTTON_B ? MOUSE_RIGHT : 0);
}

static int brightness(int color) {
  const uint8_t *blue_green_red = console_memory + PALETTE + 4 * color;
  return blue_green_red[0] + 5 * blue_green_red[1] + 2 * blue_green_red[2];
}

struct contrast find_contrast(void) {
  struct contrast found = {0};
  for (int color = 1; color < 4; color++) {
    if (brightness(color) < brightness(found.dark)) found.dark = color;
    if (brightness(color) > brightness(found.light)) found.light = color;
  }
  found.difference = (brightness(found.light) - brightness(found.dark)) / 8;
  return found;
}

void draw_arrow(uint8_t *rows, int first_row, int row_count) {
  if (!console_dpad_is_mouse || console_fault.reason != STOP_NONE) return;
  struct contrast colors = find_contrast();
  for (int line = 0; line < ARROW_HEIGHT; line++) {
    int row = pointer_y + line - first_row;
    if (row < 0 || row >= row_count) continue;
    const char *mark = ARROW[line];
    for (int x = pointer_x; *mark && x < SCREEN_SIZE; x++, mark++) {
      uint8_t *byte = rows + row * ROW_SIZE + x / 4;
      int shift = x % 4 * 2;
      *byte = (*byte & ~(3 << shift)) | (*mark == '#' ? colors.dark : colors.light) << shift;
    }
  }
}
