// Bats fly from wall to wall. Left and right move the hero, and X catches the bat overhead.
#include "bat.h"
#include "wasm4.h"

#define BAT_COUNT 4

typedef struct {
  int x;
  uint8_t score;
  float stamina;
} Hero;

struct Bat bats[BAT_COUNT] = {
    {.x = 20, .y = 30, .speed = 1, .name = "Ada"},
    {.x = 60, .y = 50, .speed = -2, .name = "Bo"},
    {.x = 100, .y = 70, .speed = -3, .name = "Cy"},
    {.x = 40, .y = 90, .speed = 2, .name = "Dee"},
};
Hero hero = {.x = 76, .stamina = 1.5f};
struct Bat *last_caught;
const char *title = "BAT CAVE";
uint8_t rocks[2][3] = {{4, 9, 6}, {7, 3, 8}};
unsigned frame;

static void catch_bats(int reach) {
  for (int i = 0; i < BAT_COUNT; i++) {
    int distance = bats[i].x - hero.x;
    if (bats[i].mood == FLYING && distance > -reach && distance < reach) {
      bats[i].mood = CAUGHT;
      last_caught = &bats[i];
      hero.score++;
    }
  }
}

static void steer(uint8_t buttons) {
  static uint8_t held;
  uint8_t pressed = buttons & ~held;
  held = buttons;
  if (buttons & BUTTON_LEFT) hero.x--;
  if (buttons & BUTTON_RIGHT) hero.x++;
  if (pressed & BUTTON_1) catch_bats(6);
}

static void draw_cave(void) {
  for (int side = 0; side < 2; side++) {
    for (int i = 0; i < 3; i++) fill(2, side * 112 + i * 16, 0, 16, rocks[side][i]);
  }
  *DRAW_COLORS = 4;
  text(last_caught ? last_caught->name : title, 48, 12);
  fill(4, hero.x, 148, 8, 12);
}

void start(void) {
  for (int i = 0; i < BAT_COUNT; i++) bats[i].mood = FLYING;
}

void update(void) {
  frame++;
  steer(*GAMEPAD1);
  draw_cave();
  for (int i = 0; i < BAT_COUNT; i++) {
    move_bat(&bats[i]);
    draw_bat(&bats[i]);
  }
}
