// SDL2's functions, as `sdl.Init` and so on. They come from the SDL2 of the device that plays the game, which on a
// handheld is the only one that knows its screen and its buttons.
#include "sdl-api.h"

#define EACH_SDL_FUNCTION(X)                                                                                       \
  X(Init) X(Quit) X(GetError) X(GetPrefPath) X(GetPerformanceCounter) X(GetPerformanceFrequency) X(Delay)          \
  X(PollEvent) X(StopTextInput) X(ShowCursor)                                                                      \
  X(GetCurrentVideoDriver) X(CreateWindow) X(SetWindowMinimumSize) X(GetWindowSize) X(GetWindowFlags)              \
  X(SetWindowSize) X(SetWindowPosition) X(GetWindowDisplayIndex) X(GetDisplayBounds)                               \
  X(SetWindowFullscreen) X(CreateRenderer) X(CreateTexture) X(UpdateTexture) X(RenderClear) X(RenderCopy)          \
  X(RenderPresent)                                                                                                 \
  X(OpenAudioDevice) X(PauseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize)                                       \
  X(NumJoysticks) X(GameControllerOpen) X(GameControllerClose) X(GameControllerFromInstanceID)                     \
  X(GameControllerGetAttached) X(GameControllerGetButton) X(GameControllerGetAxis)

#define DECLARE_POINTER(name) __typeof__(SDL_##name) *name;
extern struct sdl {
  EACH_SDL_FUNCTION(DECLARE_POINTER)
} sdl;

/** Fills `sdl`, or ends the program with a message. */
void load_sdl(void);
