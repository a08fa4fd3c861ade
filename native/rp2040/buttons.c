// Reads the buttons, each of which pulls its pin low. A frame sees every button that was down at any tick since the frame
// before. So no tap is lost in a slow frame, and a contact that bounces does not count twice.
#include "handheld.h"

static const struct {
  uint16_t pin, button;
} WIRES[] = BUTTON_PINS;
enum { WIRE_COUNT = sizeof WIRES / sizeof *WIRES };

static volatile uint32_t low_pins;

void buttons_start(void) {
  for (int i = 0; i < WIRE_COUNT; i++) {
    GPIO_PAD(WIRES[i].pin) = PAD_INPUT | PAD_PULL_UP | PAD_SCHMITT;
    GPIO_CTRL(WIRES[i].pin) = FUNCTION_SIO;
  }
}

void buttons_sample(void) { low_pins |= ~GPIO_IN; }

uint32_t buttons_take(void) {
  disable_interrupts();
  uint32_t pins = low_pins | ~GPIO_IN;
  low_pins = 0;
  enable_interrupts();

  static uint32_t pins_before = ~0u;
  uint32_t buttons = 0, new_pins = pins & ~pins_before;
  pins_before = pins;
  for (int i = 0; i < WIRE_COUNT; i++) {
    if ((WIRES[i].button == BUTTON_MENU ? new_pins : pins) >> WIRES[i].pin & 1) buttons |= WIRES[i].button;
  }
  return buttons;
}
