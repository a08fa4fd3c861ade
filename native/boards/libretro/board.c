// The board for RetroArch and other libretro frontends. The game is inside, so it loads with no content, and ignores
// any that a launcher insists on giving it.
#include <string.h>

#include "console.h"
#include "game.h"
#include "libretro.h"
#include "save-ram.h"

static const struct {
  unsigned id;
  uint8_t bit;
  const char *label;
} BUTTONS[] = {
    {RETRO_A, BUTTON_A, "A"},    {RETRO_B, BUTTON_B, "B"},          {RETRO_LEFT, BUTTON_LEFT, "Left"},
    {RETRO_UP, BUTTON_UP, "Up"}, {RETRO_DOWN, BUTTON_DOWN, "Down"}, {RETRO_RIGHT, BUTTON_RIGHT, "Right"},
};
enum { BUTTON_COUNT = sizeof BUTTONS / sizeof *BUTTONS, PLAYERS = 4 };

#define MOUSE_OPTION "cartwheel_dpad_mouse"

static retro_environment *environment;
static retro_video_refresh *show;
static retro_audio_batch *play;
static retro_input_poll *poll_input;
static retro_input_state *read_input;

static uint16_t screen[SCREEN_SIZE][SCREEN_SIZE];
static bool booted;

void board_pixels(int x, int y, int width, int height, const uint8_t *pixels, size_t size) {
  for (int line = 0; line < height; line++) memcpy(&screen[y + line][x], pixels + line * width * 2, width * 2);
}

const char *save_folder(void) {
  const char *folder = NULL;
  environment(RETRO_GET_SAVE_DIRECTORY, &folder);
  return folder && *folder ? folder : NULL;
}

void tell_player(const char *text) { environment(RETRO_SET_MESSAGE, &(struct retro_message){text, 3 * FRAME_RATE}); }

/** A frontend fills save RAM only after it has loaded the game, so booting waits until something needs it. */
static void boot(void) {
  if (booted) return;
  booted = true;
  restore_disk();
  console_boot();
}

static void read_options(void) {
  struct retro_variable option = {MOUSE_OPTION, NULL};
  environment(RETRO_GET_VARIABLE, &option);
  console_dpad_is_mouse = option.value && strcmp(option.value, "enabled") == 0;
}

/** The core's option says whether the d-pad is the mouse, and Select switches that for the time being. */
static void follow_mouse_switches(void) {
  static bool was_held;
  bool has_changed = false, is_held = read_input(0, RETRO_JOYPAD, 0, RETRO_SELECT);
  environment(RETRO_GET_VARIABLE_UPDATE, &has_changed);
  if (has_changed) read_options();
  if (is_held && !was_held) {
    console_dpad_is_mouse = !console_dpad_is_mouse;
    tell_player(console_dpad_is_mouse ? "The d-pad is the mouse" : "The d-pad is the d-pad again");
  }
  was_held = is_held;
}

static int16_t pointer(unsigned axis) { return (read_input(0, RETRO_POINTER, 0, axis) + 0x8000) * SCREEN_SIZE >> 16; }

RETRO_API void retro_run(void) {
  poll_input();
  follow_mouse_switches();
  struct console_input input = {.mouse_x = pointer(RETRO_POINTER_X), .mouse_y = pointer(RETRO_POINTER_Y)};
  if (read_input(0, RETRO_POINTER, 0, RETRO_POINTER_PRESSED)) input.mouse_buttons |= MOUSE_LEFT;
  if (read_input(0, RETRO_MOUSE, 0, RETRO_MOUSE_RIGHT)) input.mouse_buttons |= MOUSE_RIGHT;
  if (read_input(0, RETRO_MOUSE, 0, RETRO_MOUSE_MIDDLE)) input.mouse_buttons |= MOUSE_MIDDLE;
  for (int player = 0; player < PLAYERS; player++) {
    for (int button = 0; button < BUTTON_COUNT; button++) {
      if (read_input(player, RETRO_JOYPAD, 0, BUTTONS[button].id)) input.gamepads[player] |= BUTTONS[button].bit;
    }
  }

  boot();
  if (!console_step(&input)) console_draw_fault();
  note_frame();
  console_present();
  show(screen, SCREEN_SIZE, SCREEN_SIZE, sizeof *screen);
  play(console_sound(), SAMPLES_PER_FRAME);
}

RETRO_API bool retro_load_game(const void *content) {
  static struct retro_input_descriptor labels[PLAYERS * BUTTON_COUNT + 2] = {
      [PLAYERS * BUTTON_COUNT] = {0, RETRO_JOYPAD, 0, RETRO_SELECT, "D-pad as a mouse"}};
  for (unsigned at = 0; at < PLAYERS * BUTTON_COUNT; at++) {
    unsigned button = at % BUTTON_COUNT;
    labels[at] = (struct retro_input_descriptor){at / BUTTON_COUNT, RETRO_JOYPAD, 0, BUTTONS[button].id,
                                                 BUTTONS[button].label};
  }
  environment(RETRO_SET_INPUT_DESCRIPTORS, labels);
  console_set_panel(SCREEN_SIZE, SCREEN_SIZE, RGB565_LITTLE, false, false);
  read_options();
  reset_save_ram();
  booted = false;
  return environment(RETRO_SET_PIXEL_FORMAT, &(int){RETRO_RGB565});
}

RETRO_API void retro_reset(void) { booted = false; }

RETRO_API size_t retro_serialize_size(void) { return console_state_size(); }

RETRO_API bool retro_serialize(void *state, size_t size) {
  boot();
  return console_save_state(state, size);
}

RETRO_API bool retro_unserialize(const void *state, size_t size) {
  boot();
  if (!console_load_state(state, size)) return false;
  note_loaded_state();
  return true;
}

RETRO_API void *retro_get_memory_data(unsigned id) {
  return id == RETRO_SAVE_RAM ? (void *)&save_ram : id == RETRO_SYSTEM_RAM ? console_memory : NULL;
}

RETRO_API size_t retro_get_memory_size(unsigned id) {
  return id == RETRO_SAVE_RAM ? sizeof save_ram : id == RETRO_SYSTEM_RAM ? MEMORY_SIZE : 0;
}

RETRO_API void retro_get_system_info(struct retro_system_info *info) {
  *info = (struct retro_system_info){GAME_TITLE, "Cartwheel", "", true, true};
}

RETRO_API void retro_get_system_av_info(struct retro_av_info *info) {
  *info = (struct retro_av_info){{SCREEN_SIZE, SCREEN_SIZE, SCREEN_SIZE, SCREEN_SIZE, 1}, {FRAME_RATE, SAMPLE_RATE}};
}

RETRO_API void retro_set_environment(retro_environment *callback) {
  environment = callback;
  environment(RETRO_SET_SUPPORT_NO_GAME, &(bool){true});
  static struct retro_variable options[] = {{MOUSE_OPTION, "D-pad as a mouse; disabled|enabled"}, {NULL, NULL}};
  environment(RETRO_SET_VARIABLES, options);
}

RETRO_API void retro_set_video_refresh(retro_video_refresh *callback) { show = callback; }
RETRO_API void retro_set_audio_sample_batch(retro_audio_batch *callback) { play = callback; }
RETRO_API void retro_set_input_poll(retro_input_poll *callback) { poll_input = callback; }
RETRO_API void retro_set_input_state(retro_input_state *callback) { read_input = callback; }
RETRO_API unsigned retro_api_version(void) { return 1; }
RETRO_API unsigned retro_get_region(void) { return RETRO_NTSC; }

// A frontend refuses a core that lacks any of these.
RETRO_API void retro_init(void) {}
RETRO_API void retro_deinit(void) {}
RETRO_API void retro_unload_game(void) {}
RETRO_API void retro_set_audio_sample(void (*callback)(int16_t, int16_t)) {}
RETRO_API void retro_set_controller_port_device(unsigned port, unsigned device) {}
RETRO_API void retro_cheat_reset(void) {}
RETRO_API void retro_cheat_set(unsigned index, bool enabled, const char *code) {}
RETRO_API bool retro_load_game_special(unsigned type, const void *contents, size_t count) { return false; }
