// The board for desktops and Linux handhelds: one executable with the game inside, on SDL2.
//
// This file keeps time and obeys commands. The others hold the window, the controls, the menu, the speaker and the
// save. It has no save states and no remapping of keys: the libretro core has both.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "desktop.h"

static const char USAGE[] =
    "Options:\n"
    "  --fullscreen   fill the screen (also F11 or Alt+Enter)\n"
    "  --mouse        use player 1's d-pad as the mouse (also a gamepad's Select)\n"
    "Arrows, X and Z play. R restarts. Esc, Enter or a gamepad's Start opens the menu.\n";

/** The most frames to run for one picture. A machine that is further behind plays slowly. */
enum { MOST_FRAMES = 4 };

static volatile sig_atomic_t has_quit;

void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(2);
}

/** window.c converts the picture itself, to keep all 24 bits of each colour. */
void board_pixels(int x, int y, int width, int height, const uint8_t *pixels, size_t size) {}

static void report_crash(void) {
  static const char *const labels[] = STOP_LABELS;
  fprintf(stderr, "the game crashed in %s: %s\n", console_fault.call, labels[console_fault.reason]);
  console_draw_fault();
}

static void restart(void) {
  load_save();
  if (!console_boot()) report_crash();
  set_menu_open(false);
}

static void obey(enum command command) {
  if (command == CONFIRM) command = is_menu_open ? choose_in_menu() : OPEN_MENU;
  if (command == OPEN_MENU) set_menu_open(!is_menu_open);
  else if (command == RESTART) restart();
  else if (command == SWITCH_FULL_SCREEN) set_full_screen(!is_full_screen());
  else if (command == SWITCH_MOUSE) console_dpad_is_mouse = !console_dpad_is_mouse;
  else if (command == QUIT) has_quit = true;
}

static void run_frame(void) {
  for (enum command command; (command = next_command()) != NO_COMMAND;) obey(command);
  struct console_input input = read_input();
  if (is_menu_open) {
    obey(steer_menu(&input));
  } else {
    if (console_fault.reason == STOP_NONE && !console_step(&input)) report_crash();
    play_samples(console_sound());
  }
  tend_save();
}

static void show(void) {
  static const char *const after_crash[] = {"R: restart", "Esc or Start: menu"};
  const char *const *notice = is_save_notice_new() ? save_notice() : NULL;
  if (console_fault.reason != STOP_NONE) notice = after_crash;
  if (is_menu_open) show_menu();
  else show_picture(notice, notice ? 2 : 0);
}

/** The time, counted in frames. */
static double now(void) { return (double)sdl.GetPerformanceCounter() * FRAME_RATE / sdl.GetPerformanceFrequency(); }

static void play(void) {
  for (double due = now(); !has_quit; show()) {
    double wait = due - now();
    if (wait > 0) sdl.Delay(wait * 1000 / FRAME_RATE);
    // The slack of a frame keeps a display of about 60 Hz from alternating between no frames and two.
    int frames = 0;
    do {
      run_frame();
      due++;
    } while (now() - due > 1 && ++frames < MOST_FRAMES);
    if (frames == MOST_FRAMES) due = now();
  }
}

static void on_signal(int signal) { has_quit = true; }

int main(int count, char **arguments) {
  bool full_screen = false;
  for (int at = 1; at < count; at++) {
    if (strcmp(arguments[at], "--fullscreen") == 0) full_screen = true;
    else if (strcmp(arguments[at], "--mouse") == 0) console_dpad_is_mouse = true;
    else if (strcmp(arguments[at], "--help") == 0) return fputs(USAGE, stdout) < 0;
    else fail(arguments[at], "there is no such option (--help lists them)");
  }
  signal(SIGINT, on_signal);
  signal(SIGTERM, on_signal);
#ifndef _WIN32
  signal(SIGHUP, on_signal);
  signal(SIGPIPE, SIG_IGN);
#endif
  load_sdl();
  open_window(full_screen);
  open_speaker();
  // Without these the game is still played by its keys, so a failure is no reason to stop.
  sdl.Init(SDL_INIT_GAMECONTROLLER);
  // Xlib calls `exit` when the display goes away.
  atexit(close_save);
  restart();
  play();
  sdl.Quit();
  return console_fault.reason != STOP_NONE;
}
