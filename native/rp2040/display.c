// Sends the picture to the glass while the next frame runs. The picture is cut into bands of four rows, and of each band
// only the span that changed is sent. While DMA sends one band, its interrupt paints the next into a second buffer.
//
// It shows what the panel core would. That core suits any panel, but blocks its caller and costs several times as much.
#include <string.h>

#include "handheld.h"

enum { BAND_ROWS = 4, BANDS = SCREEN_SIZE / BAND_ROWS, ROW_WORDS = ROW_SIZE / 4, BAND_WORDS = BAND_ROWS * ROW_WORDS };
enum { GLASS_SIZE = 240, MAX_BAND_LINES = 6, BAND_PIXELS = MAX_BAND_LINES * GLASS_SIZE };

/** What the glass shows once the display is idle. */
static uint32_t picture[BANDS][BAND_WORDS];
static uint32_t palette[4];
static bool is_scaled;

/** The words of each band's rows that the glass has yet to get. */
static struct span {
  uint8_t first, count;
} spans[BANDS];

/** The pixels that each byte of the picture becomes, two to a word. At 1:1 only the first four are used. */
static struct pixels {
  uint32_t pairs[3];
} pixels_of[256];

static uint32_t buffers[2][BAND_PIXELS / 2];
/** The band that is painted and waits for the wire, or BANDS; which buffer has it; and the band that went before it. */
static int waiting_band, waiting_buffer, sent_band;
static volatile bool is_busy;

static int on_glass(int length) { return is_scaled ? length + (length >> 1) : length; }

static uint32_t rgb565(uint32_t color) { return (color >> 8 & 0xf800) | (color >> 5 & 0x07e0) | (color >> 3 & 0x001f); }

static void mix_palette(void) {
  uint32_t colors[4];
  for (int i = 0; i < 4; i++) colors[i] = rgb565(palette[i]);
  for (int byte = 0; byte < 256; byte++) {
    uint32_t a = colors[byte & 3], b = colors[byte >> 2 & 3], c = colors[byte >> 4 & 3], d = colors[byte >> 6];
    pixels_of[byte] = is_scaled ? (struct pixels){{a | a << 16, b | c << 16, c | d << 16}}
                                : (struct pixels){{a | b << 16, c | d << 16}};
  }
}

/** Paints `count` words of a row, and returns where the line ends. */
__attribute__((noinline)) static uint32_t *paint_line(uint32_t *line, const uint32_t *words, int count) {
  const uint8_t *byte = (const uint8_t *)words, *end = (const uint8_t *)(words + count);
  if (is_scaled) {
    for (; byte < end; line += 3) *(struct pixels *)line = pixels_of[*byte++];
  } else {
    for (; byte < end; line += 2) memcpy(__builtin_assume_aligned(line, 4), &pixels_of[*byte++], 8);
  }
  return line;
}

/** Paints the first band from `band` on that has changed. */
static void paint_next(int band) {
  while (band < BANDS && spans[band].count == 0) band++;
  waiting_band = band;
  if (band == BANDS) return;
  uint32_t *line = buffers[waiting_buffer ^= 1];
  for (int row = 0; row < BAND_ROWS; row++) {
    uint32_t *end = paint_line(line, picture[band] + row * ROW_WORDS + spans[band].first, spans[band].count);
    // Scaling doubles every other row, as it does every other column.
    if (is_scaled && (row & 1) == 0) end = (uint32_t *)memcpy(end, line, 4 * (end - line)) + (end - line);
    line = end;
  }
}

static void send_waiting_band(void) {
  int band = waiting_band, margin = (GLASS_SIZE - on_glass(SCREEN_SIZE)) >> 1;
  struct span span = spans[band];
  int width = on_glass(16 * span.count), top = margin + on_glass(band * BAND_ROWS);
  // A window reaches to the foot of the glass, so a band that lies right under the last needs no commands.
  bool follows = band > 0 && sent_band == band - 1 && spans[sent_band].first == span.first &&
                 spans[sent_band].count == span.count;
  if (!follows) st7789_open_window(margin + on_glass(16 * span.first), top, width, GLASS_SIZE - top);
  feed_dma(DISPLAY_DMA, buffers[waiting_buffer], width * on_glass(BAND_ROWS));
  sent_band = band;
  paint_next(band + 1);
}

void on_display_dma(void) {
  DMA_INTS(DISPLAY_DMA) = 1 << DISPLAY_DMA;
  if (waiting_band < BANDS) send_waiting_band();
  else is_busy = false;
}

bool display_is_busy(void) { return is_busy; }

/** Makes all of the glass black, which takes a frame's time. */
static void clear_glass(void) {
  memset(buffers[0], 0, sizeof buffers[0]);
  waiting_band = BANDS;
  st7789_open_window(0, 0, GLASS_SIZE, GLASS_SIZE);
  for (int line = 0; line < GLASS_SIZE; line += MAX_BAND_LINES) {
    is_busy = true;
    feed_dma(DISPLAY_DMA, buffers[0], BAND_PIXELS);
    while (is_busy) sleep_until_interrupt();
  }
}

void display_start(void) {
  st7789_start();
  // The controller's memory holds noise at first.
  clear_glass();
  st7789_light();
}

INLINE bool is_same_column(const uint32_t *a, const uint32_t *b) {
  return a[0] == b[0] && a[ROW_WORDS] == b[ROW_WORDS] && a[2 * ROW_WORDS] == b[2 * ROW_WORDS] &&
         a[3 * ROW_WORDS] == b[3 * ROW_WORDS];
}

static struct span find_change(const uint32_t *old, const uint32_t *new) {
  int first = 0, end = ROW_WORDS;
  while (first < end && is_same_column(old + first, new + first)) first++;
  while (end > first && is_same_column(old + end - 1, new + end - 1)) end--;
  return (struct span){first, end - first};
}

void display_show(const uint8_t *framebuffer, int row_count, const uint8_t *new_palette, bool scaled) {
  bool is_all_new = scaled != is_scaled || memcmp(palette, new_palette, PALETTE_SIZE) != 0;
  if (is_all_new) {
    if (is_scaled && !scaled) clear_glass();
    is_scaled = scaled;
    memcpy(palette, new_palette, PALETTE_SIZE);
    mix_palette();
  }
  static const uint32_t blank[BAND_WORDS];
  for (int band = 0; band < BANDS; band++) {
    const uint32_t *rows = band * BAND_ROWS < row_count ? (const uint32_t *)framebuffer + band * BAND_WORDS : blank;
    spans[band] = is_all_new ? (struct span){0, ROW_WORDS} : find_change(picture[band], rows);
    if (spans[band].count > 0) memcpy(picture[band], rows, sizeof picture[band]);
  }

  sent_band = BANDS;
  paint_next(0);
  if (waiting_band == BANDS) return;
  is_busy = true;
  // A narrow band may be sent before the next is painted, and its interrupt must wait for that.
  disable_interrupts();
  send_waiting_band();
  enable_interrupts();
}
