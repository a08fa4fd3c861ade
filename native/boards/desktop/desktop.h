// What the files of the desktop board share.
#include "console.h"
#include "sdl.h"

enum { PLAYERS = 4 };

/** board.c: ends the program, with both texts on the standard error. */
_Noreturn void fail(const char *what, const char *why);

// window.c
void open_window(bool full_screen);
bool is_full_screen(void);
void set_full_screen(bool full_screen);
/** Shows the console's picture, with these lines of text over it. */
void show_picture(const char *const *lines, int line_count);
/** Turns a place in the window into one on the console's screen, which may lie outside it. */
void to_screen(int x, int y, struct console_input *input);

// controls.c and gamepads.c
enum command { NO_COMMAND, OPEN_MENU, CONFIRM, RESTART, SWITCH_FULL_SCREEN, SWITCH_MOUSE, QUIT };
/** Takes in events until one is a command, or none is left. */
enum command next_command(void);
/** What is held, and what was pressed since the last call, so that a short tap lasts a frame. */
struct console_input read_input(void);
/** Keeps what is held now from `read_input`, until it is pressed afresh. */
void ignore_held_buttons(void);
enum command on_gamepad_event(const SDL_Event *event);
uint8_t read_gamepad(int player);

// menu.c
extern bool is_menu_open;
void set_menu_open(bool open);
/** Moves through the menu by a frame's buttons, and gives the command that they chose. */
enum command steer_menu(const struct console_input *input);
enum command choose_in_menu(void);
void show_menu(void);

// speaker.c
void open_speaker(void);
void play_samples(const int16_t *samples);

// save.c
/** Fills `console_disk` with the newest save. */
void load_save(void);
/** Call it on each frame. It writes what the game has saved, at most once a second. */
void tend_save(void);
/** Writes it now, or says why it is lost. */
void close_save(void);
/** Two lines for the player while saving is not as it should be, and otherwise NULL. */
const char *const *save_notice(void);
/** Whether that notice is new enough to cover the game. Later it is only in the menu. */
bool is_save_notice_new(void);
