// Up to four gamepads, plugged in at any time. Each takes the first player that has none, and keeps it.
#include "desktop.h"

enum { DEAD_ZONE = 16384 };

/** As in the web player, the bottom and top face buttons are A, and the other two are B. */
static const uint8_t BUTTONS[] = {
    [SDL_CONTROLLER_BUTTON_A] = BUTTON_A,            [SDL_CONTROLLER_BUTTON_Y] = BUTTON_A,
    [SDL_CONTROLLER_BUTTON_B] = BUTTON_B,            [SDL_CONTROLLER_BUTTON_X] = BUTTON_B,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = BUTTON_UP,     [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = BUTTON_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = BUTTON_LEFT, [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = BUTTON_RIGHT,
};
enum { BUTTON_COUNT = sizeof BUTTONS };

static SDL_GameController *pads[PLAYERS];
static uint8_t tapped[PLAYERS];

/** With NULL, the first player that has no pad. Gives -1 if there is none. */
static int player_of(SDL_GameController *pad) {
  for (int player = 0; player < PLAYERS; player++) {
    if (pads[player] == pad) return player;
  }
  return -1;
}

static void seat_pads(void) {
  for (int player = 0; player < PLAYERS; player++) {
    if (!pads[player] || sdl.GameControllerGetAttached(pads[player])) continue;
    sdl.GameControllerClose(pads[player]);
    pads[player] = NULL;
  }
  for (int index = 0; index < sdl.NumJoysticks() && player_of(NULL) >= 0; index++) {
    SDL_GameController *pad = sdl.GameControllerOpen(index);
    // SDL counts how often a pad was opened, so closing one that has a player leaves it open.
    if (pad && player_of(pad) >= 0) sdl.GameControllerClose(pad);
    else if (pad) pads[player_of(NULL)] = pad;
  }
}

enum command on_gamepad_event(const SDL_Event *event) {
  if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED) seat_pads();
  if (event->type != SDL_CONTROLLERBUTTONDOWN) return NO_COMMAND;
  SDL_GameController *pad = sdl.GameControllerFromInstanceID(event->cbutton.which);
  int button = event->cbutton.button, player = pad ? player_of(pad) : -1;
  if (player < 0) return NO_COMMAND;
  sdl.ShowCursor(false);
  if (button < BUTTON_COUNT) tapped[player] |= BUTTONS[button];
  // Start with Select is how the launchers of Linux handhelds expect a game to end.
  const int START = SDL_CONTROLLER_BUTTON_START, SELECT = SDL_CONTROLLER_BUTTON_BACK;
  if (button != START && button != SELECT) return NO_COMMAND;
  if (sdl.GameControllerGetButton(pad, button == START ? SELECT : START)) return QUIT;
  return button == START ? OPEN_MENU : SWITCH_MOUSE;
}

static uint8_t read_axis(SDL_GameController *pad, SDL_GameControllerAxis axis, uint8_t below, uint8_t above) {
  int value = sdl.GameControllerGetAxis(pad, axis);
  return value < -DEAD_ZONE ? below : value > DEAD_ZONE ? above : 0;
}

uint8_t read_gamepad(int player) {
  SDL_GameController *pad = pads[player];
  uint8_t buttons = tapped[player];
  tapped[player] = 0;
  if (!pad) return 0;
  for (int button = 0; button < BUTTON_COUNT; button++) {
    if (sdl.GameControllerGetButton(pad, button)) buttons |= BUTTONS[button];
  }
  return buttons | read_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, BUTTON_LEFT, BUTTON_RIGHT) |
         read_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, BUTTON_UP, BUTTON_DOWN);
}
