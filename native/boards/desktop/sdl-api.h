// The part of SDL2's interface that this board uses, under SDL's names. With it a cross-compiler needs no copy of SDL.
// A test compiles the board against SDL's own headers too, and expects the same machine code.
#include <stdint.h>

enum { SDL_INIT_AUDIO = 0x10, SDL_INIT_VIDEO = 0x20, SDL_INIT_GAMECONTROLLER = 0x2000 };
enum { SDL_WINDOW_RESIZABLE = 0x20, SDL_WINDOW_FULLSCREEN_DESKTOP = 0x1001, SDL_WINDOWPOS_CENTERED = 0x2FFF0000 };
enum { SDL_RENDERER_PRESENTVSYNC = 4, SDL_TEXTUREACCESS_STREAMING = 1, SDL_PIXELFORMAT_RGB888 = 0x16161804 };
enum { AUDIO_S16LSB = 0x8010 };

enum { SDL_QUIT = 0x100, SDL_KEYDOWN = 0x300, SDL_KEYUP };
enum { SDL_MOUSEMOTION = 0x400, SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP };
enum { SDL_CONTROLLERBUTTONDOWN = 0x651, SDL_CONTROLLERDEVICEADDED = 0x653, SDL_CONTROLLERDEVICEREMOVED };

enum { SDL_BUTTON_LEFT = 1, SDL_BUTTON_MIDDLE, SDL_BUTTON_RIGHT };
enum { KMOD_CTRL = 0xC0, KMOD_ALT = 0x300, KMOD_GUI = 0xC00 };

typedef enum {
  SDL_SCANCODE_A = 4, SDL_SCANCODE_C = 6, SDL_SCANCODE_D, SDL_SCANCODE_E, SDL_SCANCODE_F,
  SDL_SCANCODE_Q = 20, SDL_SCANCODE_R, SDL_SCANCODE_S, SDL_SCANCODE_V = 25, SDL_SCANCODE_X = 27, SDL_SCANCODE_Z = 29,
  SDL_SCANCODE_RETURN = 40, SDL_SCANCODE_ESCAPE, SDL_SCANCODE_TAB = 43, SDL_SCANCODE_SPACE,
  SDL_SCANCODE_COMMA = 54, SDL_SCANCODE_PERIOD, SDL_SCANCODE_F11 = 68,
  SDL_SCANCODE_RIGHT = 79, SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP,
  SDL_SCANCODE_KP_MULTIPLY = 85, SDL_SCANCODE_KP_MINUS, SDL_SCANCODE_KP_ENTER = 88,
  SDL_SCANCODE_KP_4 = 92, SDL_SCANCODE_KP_5, SDL_SCANCODE_KP_6, SDL_SCANCODE_KP_8 = 96, SDL_SCANCODE_KP_PERIOD = 99,
  SDL_SCANCODE_LSHIFT = 225,
} SDL_Scancode;

typedef enum {
  SDL_CONTROLLER_BUTTON_INVALID = -1,
  SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_Y,
  SDL_CONTROLLER_BUTTON_BACK, SDL_CONTROLLER_BUTTON_START = 6,
  SDL_CONTROLLER_BUTTON_DPAD_UP = 11, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
  SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
} SDL_GameControllerButton;

typedef enum {
  SDL_CONTROLLER_AXIS_INVALID = -1, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY,
} SDL_GameControllerAxis;
typedef enum { SDL_FALSE, SDL_TRUE } SDL_bool;

typedef struct SDL_Window SDL_Window;
typedef struct SDL_Renderer SDL_Renderer;
typedef struct SDL_Texture SDL_Texture;
typedef struct SDL_GameController SDL_GameController;

typedef struct {
  int x, y, w, h;
} SDL_Rect;

typedef struct {
  int freq;
  uint16_t format;
  uint8_t channels, silence;
  uint16_t samples, padding;
  uint32_t size;
  void (*callback)(void *, uint8_t *, int);
  void *userdata;
} SDL_AudioSpec;

typedef struct {
  SDL_Scancode scancode;
  int32_t sym;
  uint16_t mod;
  uint32_t unused;
} SDL_Keysym;

typedef union {
  uint32_t type;
  struct { uint32_t type, timestamp, windowID; uint8_t state, repeat; SDL_Keysym keysym; } key;
  struct { uint32_t type, timestamp, windowID, which, state; int32_t x, y; } motion;
  struct { uint32_t type, timestamp, windowID, which; uint8_t button; } button;
  struct { uint32_t type, timestamp; int32_t which; uint8_t button; } cbutton;
  uint64_t padding[7];
} SDL_Event;

int SDL_Init(uint32_t flags);
void SDL_Quit(void);
const char *SDL_GetError(void);
char *SDL_GetPrefPath(const char *organisation, const char *application);
uint64_t SDL_GetPerformanceCounter(void);
uint64_t SDL_GetPerformanceFrequency(void);
void SDL_Delay(uint32_t milliseconds);
int SDL_PollEvent(SDL_Event *event);
void SDL_StopTextInput(void);
int SDL_ShowCursor(int shown);

const char *SDL_GetCurrentVideoDriver(void);
SDL_Window *SDL_CreateWindow(const char *title, int x, int y, int width, int height, uint32_t flags);
void SDL_SetWindowMinimumSize(SDL_Window *window, int width, int height);
void SDL_GetWindowSize(SDL_Window *window, int *width, int *height);
void SDL_SetWindowSize(SDL_Window *window, int width, int height);
void SDL_SetWindowPosition(SDL_Window *window, int x, int y);
int SDL_GetWindowDisplayIndex(SDL_Window *window);
int SDL_GetDisplayBounds(int display, SDL_Rect *bounds);
uint32_t SDL_GetWindowFlags(SDL_Window *window);
int SDL_SetWindowFullscreen(SDL_Window *window, uint32_t flags);
SDL_Renderer *SDL_CreateRenderer(SDL_Window *window, int driver, uint32_t flags);
SDL_Texture *SDL_CreateTexture(SDL_Renderer *renderer, uint32_t format, int access, int width, int height);
int SDL_UpdateTexture(SDL_Texture *texture, const SDL_Rect *part, const void *pixels, int pitch);
int SDL_RenderClear(SDL_Renderer *renderer);
int SDL_RenderCopy(SDL_Renderer *renderer, SDL_Texture *texture, const SDL_Rect *from, const SDL_Rect *to);
void SDL_RenderPresent(SDL_Renderer *renderer);

uint32_t SDL_OpenAudioDevice(const char *name, int records, const SDL_AudioSpec *want, SDL_AudioSpec *got, int leeway);
void SDL_PauseAudioDevice(uint32_t device, int paused);
int SDL_QueueAudio(uint32_t device, const void *samples, uint32_t size);
uint32_t SDL_GetQueuedAudioSize(uint32_t device);

int SDL_NumJoysticks(void);
SDL_GameController *SDL_GameControllerOpen(int index);
void SDL_GameControllerClose(SDL_GameController *pad);
SDL_GameController *SDL_GameControllerFromInstanceID(int32_t id);
SDL_bool SDL_GameControllerGetAttached(SDL_GameController *pad);
uint8_t SDL_GameControllerGetButton(SDL_GameController *pad, SDL_GameControllerButton button);
int16_t SDL_GameControllerGetAxis(SDL_GameController *pad, SDL_GameControllerAxis axis);
