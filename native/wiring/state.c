// Save states, version 1. They hold nothing that depends on the board or the compiler, so they move between devices.
#include "game.h"
#include "wiring.h"

struct __attribute__((packed)) header {
  char magic[4];
  uint32_t version;
  char cartridge_hash[64];
};

struct __attribute__((packed)) state {
  struct header header;
  uint32_t frame_count, seed_count;
  struct console_disk disk;
  uint8_t channels[AUDIO_CHANNELS_SIZE];
  uint8_t memory[MEMORY_SIZE];
  uint8_t globals[];
};

static const struct header HEADER = {"CWFS", 1, GAME_HASH};

size_t console_state_size(void) { return GAME_HAS_STATES ? sizeof(struct state) + GAME_GLOBALS_SIZE : 0; }

bool console_save_state(void *bytes, size_t size) {
  if (!GAME_HAS_STATES || size < console_state_size() || console_fault.reason != STOP_NONE) return false;
  struct state *state = bytes;
  state->header = HEADER;
  state->frame_count = frame_count;
  state->seed_count = seed_count;
  state->disk = console_disk;
  memcpy(state->channels, audio_memory + AUDIO_CHANNELS, AUDIO_CHANNELS_SIZE);
  memcpy(state->memory, console_memory, MEMORY_SIZE);
  // The globals travel by way of the first bytes of memory.
  w2c_cart_saveGlobals(&cart);
  memcpy(state->globals, console_memory, GAME_GLOBALS_SIZE);
  memcpy(console_memory, state->memory, GAME_GLOBALS_SIZE);
  return true;
}

bool console_load_state(const void *bytes, size_t size) {
  if (!GAME_HAS_STATES || size < console_state_size() || memcmp(bytes, &HEADER, sizeof HEADER) != 0) return false;
  const struct state *state = bytes;
  frame_count = state->frame_count;
  seed_count = state->seed_count;
  console_disk = state->disk;
  memcpy(audio_memory + AUDIO_CHANNELS, state->channels, AUDIO_CHANNELS_SIZE);
  memcpy(console_memory, state->globals, GAME_GLOBALS_SIZE);
  w2c_cart_loadGlobals(&cart);
  memcpy(console_memory, state->memory, MEMORY_SIZE);
  console_fault = (struct console_fault){0};
  return true;
}
