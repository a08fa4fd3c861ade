// The menu. It pauses the game, and borrows the console's screen and video core to draw itself.
#include <string.h>

#include "handheld.h"
#include "wiring.h"

struct settings settings = {.volume = MAX_VOLUME, .is_scaled = true};

enum item { RESUME, VOLUME, PICTURE, DPAD, RESTART, ITEMS };
enum { BACKGROUND = 1, DIM, BRIGHT, ACCENT };
enum { LEFT = 12, VALUES = 92, TOP = 38, LINE_HEIGHT = 18, CELL = 8 };

/** The core draws text only from the cartridge's memory. These bytes of it are reserved, and nobody's. */
enum { SCRATCH = NETPLAY + 1 };

static void set_color(uint16_t color) { memcpy(console_memory + DRAW_COLORS, &color, sizeof color); }

void draw_text(const char *text, int x, int y, int color) {
  strcpy((char *)console_memory + SCRATCH, text);
  set_color(color);
  w2c_video_text(&video, SCRATCH, x, y);
}

static void fill(int x, int y, int width, int height, int color) {
  set_color(color);
  w2c_video_rect(&video, x, y, width, height);
}

static void draw(enum item chosen) {
  static const uint32_t palette[] = {0x1a1c2c, 0x566c86, 0xf4f4f4, 0xffcd75};
  const char *labels[] = {"Resume", "Volume", "Picture", "D-pad", "Restart"};
  const char *values[] = {"", "", settings.is_scaled ? "Scaled" : "1:1", settings.dpad_is_mouse ? "Mouse" : "Buttons", ""};
  // A reset refills the drawing fuel.
  w2c_video_reset(&video);
  memcpy(console_memory + PALETTE, palette, sizeof palette);
  fill(0, 0, SCREEN_SIZE, SCREEN_SIZE, BACKGROUND | DIM << 4);
  draw_text(console_fault.reason == STOP_NONE ? "Paused" : "Stopped", LEFT, 13, ACCENT);
  draw_text("A choose  B back", LEFT, 141, DIM);
  for (enum item item = 0; item < ITEMS; item++) {
    int y = TOP + item * LINE_HEIGHT;
    if (item == chosen) fill(LEFT - 6, y - 4, SCREEN_SIZE - 2 * (LEFT - 6), CELL + 7, ACCENT);
    draw_text(labels[item], LEFT, y, item == chosen ? BACKGROUND : BRIGHT);
    draw_text(values[item], VALUES, y, item == chosen ? BACKGROUND : BRIGHT);
  }
  for (int bar = 0; bar < MAX_VOLUME; bar++) {
    int height = bar < settings.volume ? 7 : 1;
    fill(VALUES + 11 * bar, TOP + VOLUME * LINE_HEIGHT + 7 - height, CELL, height, chosen == VOLUME ? BACKGROUND : BRIGHT);
  }
}

/** Left and right stop at the volume's ends, and A goes round. */
static void change(enum item item, uint32_t pressed) {
  if (item == PICTURE) settings.is_scaled = !settings.is_scaled;
  if (item == DPAD) settings.dpad_is_mouse = !settings.dpad_is_mouse;
  if (item != VOLUME) return;
  if (pressed & BUTTON_LEFT) settings.volume -= settings.volume > 0;
  else if (settings.volume < MAX_VOLUME) settings.volume++;
  else if (pressed & BUTTON_A) settings.volume = 0;
}

bool menu_run(void) {
  // The game is not running, so its stack has room for its picture and registers.
  uint8_t borrowed[PROGRAM_MEMORY];
  _Static_assert(CART_STACK >= sizeof borrowed + 1024, "the menu needs a CART_STACK of 8192 or more");
  memcpy(borrowed, console_memory, sizeof borrowed);

  enum item chosen = console_fault.reason == STOP_NONE ? RESUME : RESTART;
  uint32_t held = ~0u, pressed = 0;
  while (!(pressed & (BUTTON_MENU | BUTTON_B)) && !(pressed & BUTTON_A && (chosen == RESUME || chosen == RESTART))) {
    struct settings before = settings;
    if (pressed & (BUTTON_A | BUTTON_LEFT | BUTTON_RIGHT)) change(chosen, pressed);
    if (memcmp(&before, &settings, sizeof before) != 0) saves_note_change();
    if (pressed & BUTTON_UP) chosen = chosen == 0 ? ITEMS - 1 : chosen - 1;
    if (pressed & BUTTON_DOWN) chosen = chosen == ITEMS - 1 ? 0 : chosen + 1;
    draw(chosen);
    speaker_rest();
    finish_frame(false);

    uint32_t buttons = buttons_take();
    pressed = buttons & ~held;
    held = buttons;
  }
  memcpy(console_memory, borrowed, sizeof borrowed);
  return chosen == RESTART && pressed & BUTTON_A;
}

void menu_draw_hint(void) {
  fill(0, SCREEN_SIZE - 14, SCREEN_SIZE, 14, 3);
  draw_text(MENU_BUTTON_NAME " opens the menu", 4, SCREEN_SIZE - 11, 1);
}
