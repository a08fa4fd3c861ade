#pragma once

#include <stdbool.h>

#define BAT_SIZE 8

enum Mood { ASLEEP, FLYING, CAUGHT };

struct Bat {
  int x, y;
  int speed;
  enum Mood mood;
  unsigned bounces : 5;
  bool is_flapping : 1;
  const char *name;
};

void move_bat(struct Bat *bat);
void draw_bat(const struct Bat *bat);
