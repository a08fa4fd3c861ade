// The display's controller, on hardware SPI in mode 0 at 62.5 MHz. Its settings are those that Pimoroni and Waveshare
// both send, and pins.h has the three in which their panels differ.
#include "handheld.h"

// The chip's pins belong to its two SPI blocks by turns, eight at a time.
#define SPI_NUMBER (PIN_CLOCK / 8 % 2)
_Static_assert(PIN_CLOCK % 4 == 2 && PIN_DATA % 4 == 3 && PIN_DATA / 8 % 2 == SPI_NUMBER,
               "PIN_CLOCK and PIN_DATA must be the SCK and TX pins of one SPI block");

#define SPI(offset) REGISTER(0x4003c000 + 0x4000 * SPI_NUMBER + (offset))
#define SPI_CR0 SPI(0x00)
#define SPI_CR1 SPI(0x04)
#define SPI_DR SPI(0x08)
#define SPI_SR SPI(0x0c)
#define SPI_CPSR SPI(0x10)
#define SPI_DMACR SPI(0x24)
enum { CR1_ENABLE = 1 << 1, SR_HAS_ROOM = 1 << 1, SR_BUSY = 1 << 4, DMACR_TRANSMIT = 1 << 1 };

/** SPI runs at 125 MHz over this even number. Long wires may need 4 or more. */
#ifndef SPI_DIVIDER
#define SPI_DIVIDER 2
#endif

enum { SLPOUT = 0x11, DISPON = 0x29, CASET = 0x2a, RASET = 0x2b, RAMWR = 0x2c };

/** Each is a command, how many bytes follow it, and those. */
static const uint8_t SETUP[] = {
    0x36, 1, PANEL_ROTATION,            // MADCTL
    0x3a, 1, 0x05,                      // COLMOD: 16 bits a pixel
    0xb2, 5, 0x0c, 0x0c, 0, 0x33, 0x33, // PORCTRL
    0xb7, 1, PANEL_GATE_VOLTAGES,       // GCTRL
    0xbb, 1, PANEL_COMMON_VOLTAGE,      // VCOMS
    0xc0, 1, 0x2c,                      // LCMCTRL
    0xc2, 1, 0x01,                      // VDVVRHEN
    0xc3, 1, 0x12,                      // VRHS
    0xc4, 1, 0x20,                      // VDVS
    0xc6, 1, 0x0f,                      // FRCTRL2: 60 Hz, as Waveshare has it. Pimoroni refreshes more slowly.
    0xd0, 2, 0xa4, 0xa1,                // PWCTRL1
    0xe0, 14, 0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23, // positive gamma
    0xe1, 14, 0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23, // negative gamma
    0x21, 0,                            // INVON, without which these panels show a negative
};

/** The controller reads the D/C pin with each byte's last bit, so nothing may change until the wire is idle. */
static void begin(bool is_data, int bits) {
  while (SPI_SR & SR_BUSY) {}
  GPIO_OUT_SET = 1 << PIN_SELECT;
  SPI_CR1 = 0;
  SPI_CR0 = bits - 1;
  SPI_CR1 = CR1_ENABLE;
  *(is_data ? &GPIO_OUT_SET : &GPIO_OUT_CLEAR) = 1 << PIN_DC;
  GPIO_OUT_CLEAR = 1 << PIN_SELECT;
}

/** Nothing reads what SPI receives. Its queue overflows, which does not stop it sending. */
static void send(uint32_t value) {
  while (!(SPI_SR & SR_HAS_ROOM)) {}
  SPI_DR = value;
}

/** Sends a command, and makes ready for its data in units of `bits`. */
static void command(uint8_t code, int bits) {
  begin(false, 8);
  send(code);
  begin(true, bits);
}

static void send_range(uint8_t code, int first, int count) {
  command(code, 16);
  send(first);
  send(first + count - 1);
}

void st7789_open_window(int x, int y, int width, int height) {
  send_range(CASET, x, width);
  send_range(RASET, y, height);
  command(RAMWR, 16);
}

static void make_output(int pin, bool is_high) {
  GPIO_OUT_SET = is_high << pin;
  GPIO_OE_SET = 1 << pin;
  GPIO_CTRL(pin) = FUNCTION_SIO;
}

void st7789_start(void) {
  GPIO_OUT_CLEAR = 1 << PIN_BACKLIGHT | 1 << PIN_RESET;
  make_output(PIN_BACKLIGHT, false);
  make_output(PIN_RESET, false);
  make_output(PIN_SELECT, true);
  make_output(PIN_DC, true);
  reset_blocks(RESET_SPI0 << SPI_NUMBER);
  SPI_CPSR = SPI_DIVIDER;
  SPI_DMACR = DMACR_TRANSMIT;
  GPIO_CTRL(PIN_CLOCK) = FUNCTION_SPI;
  GPIO_CTRL(PIN_DATA) = FUNCTION_SPI;
  start_dma(DISPLAY_DMA, &SPI_DR, DREQ_SPI0_TX + 2 * SPI_NUMBER);

  // Both makers hold the reset for 100 ms. Pimoroni then waits 120 ms before it wakes the panel, and Waveshare 100.
  sleep_ticks(TICKS_IN(100));
  GPIO_OUT_SET = 1 << PIN_RESET;
  sleep_ticks(TICKS_IN(120));
  for (const uint8_t *next = SETUP; next < SETUP + sizeof SETUP;) {
    command(*next++, 8);
    for (int count = *next++; count > 0; count--) send(*next++);
  }
  command(SLPOUT, 8);
  // The controller's supplies take 5 ms to settle.
  sleep_ticks(TICKS_IN(5));
  command(DISPON, 8);
}

void st7789_light(void) { GPIO_OUT_SET = 1 << PIN_BACKLIGHT; }
