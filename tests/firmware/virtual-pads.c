// Gives a program on SDL2 gamepads, by SDL's virtual joysticks. Preload it, and write it lines on the standard input:
// "plug PAD", "unplug PAD", "button PAD BUTTON IS_DOWN" or "axis PAD AXIS VALUE".
#include <SDL2/SDL.h>
#include <stdio.h>

static int obey(void *unused) {
  static SDL_Joystick *pads[8];
  char line[80], verb[16];
  while (fgets(line, sizeof line, stdin)) {
    int pad, control, value;
    sscanf(line, "%15s %d %d %d", verb, &pad, &control, &value);
    SDL_LockJoysticks();
    if (strcmp(verb, "plug") == 0) {
      int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
      pads[pad] = SDL_JoystickOpen(index);
    }
    for (int index = 0; strcmp(verb, "unplug") == 0 && index < SDL_NumJoysticks(); index++) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(pads[pad])) SDL_JoystickDetachVirtual(index);
    }
    if (strcmp(verb, "button") == 0) SDL_JoystickSetVirtualButton(pads[pad], control, value);
    if (strcmp(verb, "axis") == 0) SDL_JoystickSetVirtualAxis(pads[pad], control, value);
    SDL_UnlockJoysticks();
  }
  return 0;
}

__attribute__((constructor)) static void start(void) { SDL_CreateThread(obey, "pads", NULL); }
