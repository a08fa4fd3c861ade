// Pimoroni's PicoSystem. The pins are those of the Pico SDK's pimoroni_picosystem.h.
#define PIN_CLOCK 6
#define PIN_DATA 7
#define PIN_SELECT 5
#define PIN_DC 9
#define PIN_RESET 4
#define PIN_BACKLIGHT 12
#define PIN_SOUND 11

// X and Y both open the menu.
#define BUTTON_PINS                                                                \
  {{23, BUTTON_UP}, {20, BUTTON_DOWN}, {22, BUTTON_LEFT}, {21, BUTTON_RIGHT},      \
   {18, BUTTON_A},  {19, BUTTON_B},    {17, BUTTON_MENU}, {16, BUTTON_MENU}}
#define MENU_BUTTON_NAME "X"

// The ST7789's MADCTL, GCTRL and VCOMS, as Pimoroni's library sets them.
#define PANEL_ROTATION 0x04
#define PANEL_GATE_VOLTAGES 0x14
#define PANEL_COMMON_VOLTAGE 0x25
