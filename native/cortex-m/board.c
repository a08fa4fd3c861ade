// The board that QEMU emulates. It has no buttons, screen or speaker, so by semihosting it reads each frame's input
// from the emulator's standard input, and writes what the frame made to its standard output. A real board replaces
// this file.
#include "console.h"

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014)
#define SYSTICK_VALUE (*(volatile uint32_t *)0xE000E018)
#define SYSTICK_PERIOD (1u << 24)

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT = 24 };
enum { EXIT_FINISHED = 0x20026, EXIT_FAILED = 0x20023 };

static uintptr_t standard_input, standard_output;
static volatile uint32_t tick_periods;

static uintptr_t semihost(uintptr_t operation, const void *arguments) {
  register uintptr_t r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

/** Reads or writes all of the bytes. The end of the input, or of whoever reads the output, ends the run. */
static void transfer(uintptr_t operation, uintptr_t file, const void *bytes, size_t size) {
  for (size_t left = size; left > 0;) {
    size_t now_left = semihost(operation, (uintptr_t[]){file, (uintptr_t)bytes + size - left, left});
    if (now_left >= left) semihost(SYS_EXIT, (void *)EXIT_FINISHED);
    left = now_left;
  }
}

/**
 * A message is a letter and a length, each in 32 bits, and then that many bytes. The letters stand for Booted, Region,
 * Pixels, Disk, Trace, the end of a Line, Memory, Samples, the end of a Frame, and X for a crash.
 */
static void send(char letter, const void *bytes, size_t size) {
  transfer(SYS_WRITE, standard_output, (uint32_t[]){letter, size}, 8);
  transfer(SYS_WRITE, standard_output, bytes, size);
}

void on_fault(void) { semihost(SYS_EXIT, (void *)EXIT_FAILED); }

void on_tick(void) { tick_periods++; }

/** Under QEMU's `-icount`, a tick is a fixed number of instructions. */
static uint32_t ticks(void) {
  uint32_t periods, value;
  do {
    periods = tick_periods;
    value = SYSTICK_VALUE;
  } while (periods != tick_periods);
  // The interrupt comes when the value reaches 0, a tick before it reloads.
  return periods * SYSTICK_PERIOD + (SYSTICK_PERIOD - value) % SYSTICK_PERIOD;
}

void board_pixels(int x, int y, int width, int height, const uint8_t *pixels, size_t size) {
  send('R', (uint16_t[]){x, y, width, height}, 8);
  send('P', pixels, size);
}

void board_save(const struct console_disk *disk) { send('D', disk->bytes, disk->size); }

void board_trace(const char *text, size_t size, bool ends_line) { send(ends_line ? 'L' : 'T', text, size); }

int main(void) {
  standard_input = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t) ":tt", 0, 3});
  standard_output = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t) ":tt", 4, 3});
  SYSTICK_RELOAD = SYSTICK_PERIOD - 1;
  SYSTICK_VALUE = 0;
  SYSTICK_CONTROL = 7;

  transfer(SYS_READ, standard_input, &console_disk, sizeof console_disk);
  console_set_panel(SCREEN_SIZE, SCREEN_SIZE, RGB565_LITTLE, false, false);
  bool running = console_boot();
  if (running) send('B', NULL, 0);
  while (running) {
    struct console_input input;
    transfer(SYS_READ, standard_input, &input, sizeof input);
    uint32_t start = ticks();
    running = console_step(&input);
    if (!running) break;
    uint32_t stepped = ticks();
    const int16_t *samples = console_sound();
    uint32_t sounded = ticks();
    console_present();
    uint32_t spent[] = {stepped - start, sounded - stepped, ticks() - sounded};

    send('M', console_memory, PROGRAM_MEMORY);
    send('S', samples, SAMPLES_PER_FRAME * 4);
    send('F', spent, sizeof spent);
  }
  send('M', console_memory, MEMORY_SIZE);
  send('X', &console_fault, sizeof console_fault);
  semihost(SYS_EXIT, (void *)EXIT_FINISHED);
}
