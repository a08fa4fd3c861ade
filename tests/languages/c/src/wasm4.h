// The part of the console that this game uses.
#pragma once

#include <stdint.h>

#define IMPORT(name) __attribute__((import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

#define SCREEN_SIZE 160
#define DRAW_COLORS ((uint16_t *)0x14)
#define GAMEPAD1 ((const uint8_t *)0x16)

enum { BUTTON_1 = 1, BUTTON_2 = 2, BUTTON_LEFT = 16, BUTTON_RIGHT = 32 };

IMPORT("rect") void rect(int32_t x, int32_t y, uint32_t width, uint32_t height);
IMPORT("oval") void oval(int32_t x, int32_t y, uint32_t width, uint32_t height);
IMPORT("text") void text(const char *string, int32_t x, int32_t y);

EXPORT("start") void start(void);
EXPORT("update") void update(void);

static inline void fill(uint16_t colors, int32_t x, int32_t y, uint32_t width, uint32_t height) {
  *DRAW_COLORS = colors;
  rect(x, y, width, height);
}
