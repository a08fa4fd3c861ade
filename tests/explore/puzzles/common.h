// What the puzzles share. Each is a function that traps once it is solved, and the build names one as PUZZLE.
typedef unsigned char u8;
typedef unsigned int u32;
typedef unsigned long long u64;

enum { A = 1, B = 2, LEFT = 16, RIGHT = 32, UP = 64, DOWN = 128 };

__attribute__((import_name("rect"))) void rect(int x, int y, int width, int height);

#define solved() __builtin_trap()
#define MOUSE_X (*(volatile short *)0x1a)
#define MOUSE_Y (*(volatile short *)0x1c)

static u8 held, pressed, clicks, clicked;
static u32 frame, chance = 1;
static struct { int x, y; } sparks[8];

static int roll(int limit) {
  chance = chance * 1664525 + 1013904223;
  return (chance >> 16) % limit;
}

static int hits(int x, int y, int size) {
  return clicked && MOUSE_X >= x && MOUSE_X < x + size && MOUSE_Y >= y && MOUSE_Y < y + size;
}

static void PUZZLE(void);

// Like any real game, each has a clock, a random generator that the player stirs, and things that move by themselves.
__attribute__((export_name("update"))) void update(void) {
  u8 pad = *(volatile u8 *)0x16, mouse = *(volatile u8 *)0x1e;
  pressed = pad & ~held;
  held = pad;
  clicked = mouse & ~clicks & 1;
  clicks = mouse;
  chance += pad;
  frame++;
  for (int i = 0; i < 8; i++) {
    if (--sparks[i].y < 0) sparks[i].x = roll(160), sparks[i].y = roll(160);
    rect(sparks[i].x, sparks[i].y, 1, 1);
  }
  PUZZLE();
}
