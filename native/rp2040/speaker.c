// Plays the sound on one pin. PWM has a period of one sample, and at the end of each period DMA gives it the next level.
// While there is sound the pin swings around a middle level. After a second of silence it falls to 0, to draw no current.
#include "handheld.h"

_Static_assert(PIN_SOUND >= 0 && PIN_SOUND < 30, "PIN_SOUND must be one of the chip's pins");

#define SLICE (PIN_SOUND / 2 % 8)
#define PWM(offset) REGISTER(0x40050000 + 0x14 * SLICE + (offset))
#define PWM_CSR PWM(0x00)
#define PWM_CC PWM(0x0c)
#define PWM_TOP PWM(0x10)

enum { PERIOD = CPU_HZ / SAMPLE_RATE, QUEUE_LENGTH = 4 };
/** The most that left and right add up to, and the gain, in 65,536ths, that makes that half of the period. */
enum { PEAK = 2 * (3 * AUDIO_FULL_VOLUME + AUDIO_FULL_TRIANGLE_VOLUME), FULL_GAIN = (PERIOD / 2 - 1) * 65536 / PEAK };

static uint16_t queue[QUEUE_LENGTH][SAMPLES_PER_FRAME];
/** How many frames have been queued, and how many of them have been played to their end. */
static volatile uint32_t queued, played;
/** The level around which the last queued frame swings. */
static int middle;
static uint32_t silent_frames = FRAME_RATE;

void speaker_start(void) {
  reset_blocks(RESET_PWM);
  PWM_TOP = PERIOD - 1;
  PWM_CSR = 1;
  GPIO_CTRL(PIN_SOUND) = FUNCTION_PWM;
  // The bus copies a halfword to both halves of the register, so this serves either of the slice's pins.
  start_dma(SOUND_DMA, &PWM_CC, DREQ_PWM_WRAP0 + SLICE);
}

static void play_next(void) { feed_dma(SOUND_DMA, queue[played % QUEUE_LENGTH], SAMPLES_PER_FRAME); }

/** If the game is late the queue runs out, and the pin keeps its level. Sound then goes on from that later moment. */
void on_sound_dma(void) {
  DMA_INTS(SOUND_DMA) = 1 << SOUND_DMA;
  if (++played != queued) play_next();
}

/** The queue is full only when late frames catch up, and their sound is then dropped. */
static bool is_full(void) { return queued - played == QUEUE_LENGTH; }

static void submit(void) {
  disable_interrupts();
  if (queued++ == played) play_next();
  enable_interrupts();
}

/** A step to another middle would click, so the pin takes a frame to slide there. */
static void slide_to(int target) {
  if (middle == target || is_full()) return;
  uint16_t *levels = queue[queued % QUEUE_LENGTH];
  int step = (middle - target) * (65536 / SAMPLES_PER_FRAME);
  for (int i = 0; i < SAMPLES_PER_FRAME; i++) levels[i] = target + (step * (SAMPLES_PER_FRAME - 1 - i) >> 16);
  middle = target;
  submit();
}

void speaker_rest(void) { slide_to(0); }

static bool is_silent(const int16_t *samples) {
  // A look at every pair would cost more than playing them. No audible wave is 0 at every fifth.
  for (int i = 0; i < 2 * SAMPLES_PER_FRAME; i += 2 * 5) {
    if (samples[i] | samples[i + 1]) return false;
  }
  return true;
}

void speaker_play(const int16_t *samples) {
  silent_frames = is_silent(samples) ? silent_frames + 1 : 0;
  if (settings.volume == 0 || silent_frames >= FRAME_RATE) return speaker_rest();

  // Each step of the volume is 6 dB.
  int gain = FULL_GAIN >> (MAX_VOLUME - settings.volume), bias = PEAK * gain;
  slide_to(bias >> 16);
  if (is_full()) return;
  uint16_t *level = queue[queued % QUEUE_LENGTH], *end = level + SAMPLES_PER_FRAME;
  for (; level < end; samples += 2) *level++ = (bias + (samples[0] + samples[1]) * gain) >> 16;
  submit();
}
