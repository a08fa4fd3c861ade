// Wires the audio core to the `tone` import and to the board.
#include "wiring.h"

enum { USED_MEMORY = AUDIO_SAMPLES + SAMPLES_PER_FRAME * 4 };

_Alignas(8) uint8_t audio_memory[USED_MEMORY];

// The core has no globals and no data, so it needs no instantiating.
static w2c_audio audio = {.w2c_memory = {audio_memory, USED_MEMORY, 1}};

void w2c_env_tone(struct w2c_env *env, u32 frequency, u32 duration, u32 volume, u32 flags) {
  spend_on_call("tone", CALL_PRICE);
  w2c_audio_tone(&audio, frequency, duration, volume, flags);
}

const int16_t *console_sound(void) {
  w2c_audio_render(&audio);
  return (const int16_t *)(audio_memory + AUDIO_SAMPLES);
}
