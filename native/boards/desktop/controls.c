// The keys and the mouse, added to the gamepads. The keys are the web player's, and go by position.
#include "desktop.h"

static const struct {
  SDL_Scancode key;
  uint8_t player, button;
} KEYS[] = {
    {SDL_SCANCODE_UP, 0, BUTTON_UP},         {SDL_SCANCODE_DOWN, 0, BUTTON_DOWN},
    {SDL_SCANCODE_LEFT, 0, BUTTON_LEFT},     {SDL_SCANCODE_RIGHT, 0, BUTTON_RIGHT},
    {SDL_SCANCODE_X, 0, BUTTON_A},           {SDL_SCANCODE_SPACE, 0, BUTTON_A},
    {SDL_SCANCODE_V, 0, BUTTON_A},           {SDL_SCANCODE_PERIOD, 0, BUTTON_A},
    {SDL_SCANCODE_Z, 0, BUTTON_B},           {SDL_SCANCODE_C, 0, BUTTON_B},
    {SDL_SCANCODE_COMMA, 0, BUTTON_B},

    {SDL_SCANCODE_E, 1, BUTTON_UP},          {SDL_SCANCODE_D, 1, BUTTON_DOWN},
    {SDL_SCANCODE_S, 1, BUTTON_LEFT},        {SDL_SCANCODE_F, 1, BUTTON_RIGHT},
    {SDL_SCANCODE_A, 1, BUTTON_A},           {SDL_SCANCODE_Q, 1, BUTTON_A},
    {SDL_SCANCODE_LSHIFT, 1, BUTTON_B},      {SDL_SCANCODE_TAB, 1, BUTTON_B},

    {SDL_SCANCODE_KP_8, 2, BUTTON_UP},       {SDL_SCANCODE_KP_5, 2, BUTTON_DOWN},
    {SDL_SCANCODE_KP_4, 2, BUTTON_LEFT},     {SDL_SCANCODE_KP_6, 2, BUTTON_RIGHT},
    {SDL_SCANCODE_KP_MULTIPLY, 2, BUTTON_A}, {SDL_SCANCODE_KP_PERIOD, 2, BUTTON_A},
    {SDL_SCANCODE_KP_MINUS, 2, BUTTON_B},    {SDL_SCANCODE_KP_ENTER, 2, BUTTON_B},
};
enum { KEY_COUNT = sizeof KEYS / sizeof *KEYS };

/** SDL releases every key when the window loses the focus. */
static bool is_held[KEY_COUNT];
static struct console_input mouse, tapped;
/** What the last `read_input` found held, and which of those buttons it is to leave out. */
static uint8_t was_held[PLAYERS], ignored[PLAYERS];

static enum command on_key(SDL_Keysym key, bool is_down) {
  if (is_down && key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) {
    return key.mod & KMOD_ALT && key.scancode == SDL_SCANCODE_RETURN ? SWITCH_FULL_SCREEN : NO_COMMAND;
  }
  for (int at = 0; at < KEY_COUNT; at++) {
    if (KEYS[at].key != key.scancode) continue;
    is_held[at] = is_down;
    if (is_down) tapped.gamepads[KEYS[at].player] |= KEYS[at].button;
    return NO_COMMAND;
  }
  if (!is_down) return NO_COMMAND;
  // Games name R by its letter. A layout with no Latin letters has it in its usual place.
  if (key.sym == 'r' || (key.scancode == SDL_SCANCODE_R && key.sym > '~')) return RESTART;
  if (key.scancode == SDL_SCANCODE_F11) return SWITCH_FULL_SCREEN;
  return key.scancode == SDL_SCANCODE_ESCAPE ? OPEN_MENU : key.scancode == SDL_SCANCODE_RETURN ? CONFIRM : NO_COMMAND;
}

static void on_click(int button, bool is_down) {
  static const uint8_t BITS[] = {
      [SDL_BUTTON_LEFT] = MOUSE_LEFT, [SDL_BUTTON_MIDDLE] = MOUSE_MIDDLE, [SDL_BUTTON_RIGHT] = MOUSE_RIGHT};
  uint8_t bit = button <= SDL_BUTTON_RIGHT ? BITS[button] : 0;
  mouse.mouse_buttons = is_down ? mouse.mouse_buttons | bit : mouse.mouse_buttons & ~bit;
  if (is_down) tapped.mouse_buttons |= bit;
}

static enum command on_event(const SDL_Event *event) {
  switch (event->type) {
    case SDL_QUIT:
      return QUIT;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return event->key.repeat ? NO_COMMAND : on_key(event->key.keysym, event->type == SDL_KEYDOWN);
    case SDL_MOUSEMOTION:
      to_screen(event->motion.x, event->motion.y, &mouse);
      sdl.ShowCursor(true);
      return NO_COMMAND;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      on_click(event->button.button, event->type == SDL_MOUSEBUTTONDOWN);
      return NO_COMMAND;
    default:
      return on_gamepad_event(event);
  }
}

enum command next_command(void) {
  enum command command = NO_COMMAND;
  for (SDL_Event event; command == NO_COMMAND && sdl.PollEvent(&event);) command = on_event(&event);
  return command;
}

struct console_input read_input(void) {
  struct console_input input = mouse;
  input.mouse_buttons |= tapped.mouse_buttons;
  for (int at = 0; at < KEY_COUNT; at++) input.gamepads[KEYS[at].player] |= is_held[at] ? KEYS[at].button : 0;
  for (int player = 0; player < PLAYERS; player++) {
    uint8_t held = input.gamepads[player] | read_gamepad(player);
    was_held[player] = held;
    ignored[player] &= held & ~tapped.gamepads[player];
    input.gamepads[player] = (held & ~ignored[player]) | tapped.gamepads[player];
  }
  tapped = (struct console_input){0};
  return input;
}

void ignore_held_buttons(void) {
  for (int player = 0; player < PLAYERS; player++) ignored[player] = was_held[player];
}
