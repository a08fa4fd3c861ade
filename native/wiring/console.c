// Boots and steps the cartridge on fuel, and catches whatever stops it.
#include <setjmp.h>

#include "wiring.h"

// A board may allow less than other hosts do, so that a slow chip notices a hang sooner.
#ifndef CART_FUEL
#define CART_FUEL FRAME_FUEL
#endif

_Alignas(8) uint8_t console_memory[MEMORY_SIZE];
struct console_fault console_fault;
w2c_cart cart;
w2c_video video;
uint32_t frame_count, seed_count;
struct usage usage;
uintptr_t stack_limit;

static const char *entry_name;
static bool is_loading_data;
static jmp_buf escape;
static volatile bool can_stop;

void allow_stop(bool allowed) {
  // The fences keep the compiler from moving a write of the console's state to the other side of this one.
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  can_stop = allowed;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

bool console_can_stop(void) { return can_stop; }

void console_stop_hang(void) { stop(STOP_FUEL, entry_name, 0, 0); }

void stop(uint32_t reason, const char *call, int32_t first, int32_t second) {
  allow_stop(false);
  console_fault.reason = reason;
  console_fault.numbers[0] = first;
  console_fault.numbers[1] = second;
  strcpy(console_fault.call, call);
  longjmp(escape, 1);
}

void check_range(const char *call, int32_t pointer, int32_t size) {
  if (pointer < 0 || size < 0 || size > MEMORY_SIZE - pointer) stop(STOP_RANGE, call, pointer, size);
}

void spend_on_call(const char *call, uint32_t price) {
  usage.call_fuel += price;
  if (usage.call_fuel > CART_FUEL) stop(STOP_CALLS, call, 0, 0);
}

/** The video core and the fuel counter both stop a frame with `unreachable`, having left word of why. */
void wasm_rt_trap(wasm_rt_trap_t trap) {
  static const char *const drawing_calls[] = DRAWING_CALLS;
  static const uint8_t drawing_reasons[] = STOP_OF_DRAWING_FAULT;
  static const uint8_t trap_reasons[] = {
      [WASM_RT_TRAP_OOB] = STOP_ACCESS,
      [WASM_RT_TRAP_INT_OVERFLOW] = STOP_OVERFLOW,
      [WASM_RT_TRAP_DIV_BY_ZERO] = STOP_DIVISION,
      [WASM_RT_TRAP_INVALID_CONVERSION] = STOP_CONVERSION,
      [WASM_RT_TRAP_UNREACHABLE] = STOP_UNREACHABLE,
      [WASM_RT_TRAP_CALL_INDIRECT] = STOP_INDIRECT_CALL,
      [WASM_RT_TRAP_EXHAUSTION] = STOP_STACK,
      [WASM_RT_TRAP_TABLE_INDEX] = STOP_TABLE_INDEX,
  };
  uint32_t fault = *w2c_video_fault(&video);
  if (fault != FAULT_NONE) {
    const char *call = drawing_calls[*w2c_video_faultCall(&video)];
    stop(drawing_reasons[fault], call, *w2c_video_faultA(&video), *w2c_video_faultB(&video));
  }
  if (is_loading_data && trap == WASM_RT_TRAP_OOB) stop(STOP_DATA, entry_name, 0, 0);
  // `fuelLeft` is the cartridge's code, so it would find the stack exhausted again.
  stack_limit = 0;
  stop((int32_t)w2c_cart_fuelLeft(&cart) < 0 ? STOP_FUEL : trap_reasons[trap], entry_name, 0, 0);
}

static bool run(void (*entry)(void), const char *name) {
#if defined(__arm__) && defined(__ARM_FP)
  // newlib's longjmp does not restore these registers, so make this function do it.
  __asm__ volatile("" ::: "d8", "d9", "d10", "d11", "d12", "d13", "d14", "d15");
#endif
  entry_name = name;
  usage = (struct usage){0};
  stack_limit = (uintptr_t)__builtin_frame_address(0) - CART_STACK;
  if (setjmp(escape) == 0) {
    allow_stop(true);
    entry();
    allow_stop(false);
  }
  stack_limit = 0;
  if (usage.changed_disk) board_save(&console_disk);
  return console_fault.reason == STOP_NONE;
}

static void start(void) {
  is_loading_data = true;
  wasm2c_cart_instantiate(&cart, NULL);
  is_loading_data = false;
  w2c_cart_boot(&cart, CART_FUEL);
}

static void update(void) {
  w2c_cart_update(&cart, CART_FUEL);
  frame_count++;
}

bool console_boot(void) {
  memset(console_memory, 0, MEMORY_SIZE);
  memset(audio_memory + AUDIO_CHANNELS, 0, AUDIO_CHANNELS_SIZE);
  console_fault = (struct console_fault){0};
  frame_count = seed_count = 0;
  wasm2c_video_instantiate(&video, NULL);
  w2c_video_reset(&video);
  return run(start, "start");
}

bool console_step(const struct console_input *board_input) {
  if (console_fault.reason != STOP_NONE) return false;
  struct console_input input = *board_input;
  if (console_dpad_is_mouse) point_with_dpad(&input);
  uint32_t gamepads;
  memcpy(&gamepads, input.gamepads, sizeof gamepads);
  w2c_video_beginFrame(&video, gamepads, input.mouse_x, input.mouse_y, input.mouse_buttons);
  return run(update, "update");
}
