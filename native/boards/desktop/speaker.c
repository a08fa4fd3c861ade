// Queues each frame's samples. The game keeps its own time, so the queue is topped up or skipped when the two drift.
#include <stdio.h>

#include "desktop.h"

enum { FRAME_BYTES = SAMPLES_PER_FRAME * 4, LEAD_FRAMES = 2, MOST_FRAMES = 8 };

static uint32_t device;

void open_speaker(void) {
  SDL_AudioSpec wanted = {.freq = SAMPLE_RATE, .format = AUDIO_S16LSB, .channels = 2, .samples = 512};
  if (sdl.Init(SDL_INIT_AUDIO) == 0) device = sdl.OpenAudioDevice(NULL, false, &wanted, NULL, 0);
  if (device) sdl.PauseAudioDevice(device, false);
  else fprintf(stderr, "there will be no sound: %s\n", sdl.GetError());
}

void play_samples(const int16_t *samples) {
  static const uint8_t silence[LEAD_FRAMES * FRAME_BYTES];
  if (!device) return;
  uint32_t queued = sdl.GetQueuedAudioSize(device);
  if (queued == 0) sdl.QueueAudio(device, silence, sizeof silence);
  if (queued < MOST_FRAMES * FRAME_BYTES) sdl.QueueAudio(device, samples, FRAME_BYTES);
}
