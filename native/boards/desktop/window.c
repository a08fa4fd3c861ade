// The window, and the console's picture in the middle of it.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "desktop.h"
#include "game.h"

enum { FIRST_SIZE = 3 * SCREEN_SIZE };

static SDL_Window *window;
static SDL_Renderer *renderer;
static SDL_Texture *texture;

bool is_full_screen(void) { return sdl.GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN_DESKTOP; }

/** SDL leaves the resizing to the window manager. A kiosk or a handheld may run X with none, so we do it too. */
void set_full_screen(bool full_screen) {
  static int width, height;
  SDL_Rect display = {0, 0, FIRST_SIZE, FIRST_SIZE};
  sdl.GetDisplayBounds(sdl.GetWindowDisplayIndex(window), &display);
  if (full_screen) {
    sdl.GetWindowSize(window, &width, &height);
    sdl.SetWindowSize(window, display.w, display.h);
    sdl.SetWindowPosition(window, display.x, display.y);
    sdl.SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
  } else {
    sdl.SetWindowFullscreen(window, 0);
    sdl.SetWindowSize(window, width, height);
    sdl.SetWindowPosition(window, display.x + (display.w - width) / 2, display.y + (display.h - height) / 2);
  }
}

void open_window(bool full_screen) {
  if (sdl.Init(SDL_INIT_VIDEO) != 0) fail("cannot open a window", sdl.GetError());
  const char *driver = sdl.GetCurrentVideoDriver();
  // With no display SDL falls back on these, and the game would play unseen.
  bool is_unseen = strstr("offscreen dummy", driver) && !getenv("SDL_VIDEODRIVER");
  if (is_unseen) fail("cannot open a window", "there is no display");

  int middle = SDL_WINDOWPOS_CENTERED;
  window = sdl.CreateWindow(GAME_TITLE, middle, middle, FIRST_SIZE, FIRST_SIZE, SDL_WINDOW_RESIZABLE);
  if (window) renderer = sdl.CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
  if (!renderer) fail("cannot open a window", sdl.GetError());
  texture = sdl.CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, SCREEN_SIZE, SCREEN_SIZE);
  if (!texture) fail("cannot open a window", sdl.GetError());
  sdl.SetWindowMinimumSize(window, SCREEN_SIZE, SCREEN_SIZE);
  // A handheld's driver has a screen and no windows.
  if (full_screen || !strstr("x11 wayland windows cocoa", driver)) set_full_screen(true);
  // Otherwise an input method would take the game's keys for typing.
  sdl.StopTextInput();
}

/** Pixels of one size look best, so the scale is a whole number unless that would waste much of a small screen. */
static SDL_Rect picture_place(void) {
  int width, height;
  sdl.GetWindowSize(window, &width, &height);
  int room = width < height ? width : height, whole = room - room % SCREEN_SIZE;
  int side = whole * 8 >= room * 7 ? whole : room;
  return (SDL_Rect){(width - side) / 2, (height - side) / 2, side, side};
}

void to_screen(int x, int y, struct console_input *input) {
  SDL_Rect place = picture_place();
  input->mouse_x = floor((double)(x - place.x) * SCREEN_SIZE / place.w);
  input->mouse_y = floor((double)(y - place.y) * SCREEN_SIZE / place.h);
}

void show_picture(const char *const *lines, int line_count) {
  static uint32_t pixels[SCREEN_SIZE * SCREEN_SIZE];
  struct console_picture picture;
  console_copy_picture(&picture, lines, line_count);
  for (int at = 0; at < SCREEN_SIZE * SCREEN_SIZE; at++) {
    pixels[at] = picture.palette[picture.framebuffer[at / 4] >> at % 4 * 2 & 3];
  }

  SDL_Rect place = picture_place();
  sdl.UpdateTexture(texture, NULL, pixels, SCREEN_SIZE * sizeof *pixels);
  sdl.RenderClear(renderer);
  sdl.RenderCopy(renderer, texture, NULL, &place);
  sdl.RenderPresent(renderer);
}
