// Has a value of each shape that C has. The tests know these values.
#include <stdbool.h>
#include <stdint.h>

enum Mood { ASLEEP, FLYING = 5 };
enum { IDLE = 7, PLAYING };

struct Tree {
  int x;
  enum Mood mood;
  struct Tree *next;
};

struct Tree trees[3] = {{10, ASLEEP, &trees[1]}, {95, FLYING, &trees[0]}, {-1, 9, (struct Tree *)0x7fff0000}};
struct Tree *tree = &trees[1], *none;
struct {
  unsigned low : 3;
  int tilt : 9;
  bool on : 1;
  union {
    uint16_t word;
    uint8_t halves[2];
  };
} packed = {5, -200, true, {0x1234}};
const char *title = "BAT \x80 CAVE";
char name[8] = "Ada";
char tiles[4] = {1, 0, 2, 1};
uint8_t grid[2][3] = {{4, 9, 6}, {7, 3, 200}};
uint8_t *row = grid[1];
void *anything = grid;
int day = 7, state;
int64_t debt = -9007199254740993;
float stamina = 0.1f;
long double precise = -1.5;

int unused = 3;

// The linker removes whatever nothing refers to.
void *kept[] = {trees, &tree, &none, &packed, &title, name, tiles, &row, &anything, &day, &debt, &stamina, &precise};

__attribute__((export_name("update"))) void update(void) {
  if (kept[0]) state = PLAYING;
}
