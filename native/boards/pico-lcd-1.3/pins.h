// A Raspberry Pi Pico with Waveshare's Pico-LCD-1.3. The pins are those of Waveshare's own example.
#define PIN_CLOCK 10
#define PIN_DATA 11
#define PIN_SELECT 9
#define PIN_DC 8
#define PIN_RESET 12
#define PIN_BACKLIGHT 13
// The board has no speaker. Wire one to this pin, or to any other that is free.
#define PIN_SOUND 0

// X, Y and pressing the stick in all open the menu.
#define BUTTON_PINS                                                                \
  {{2, BUTTON_UP}, {18, BUTTON_DOWN}, {16, BUTTON_LEFT}, {20, BUTTON_RIGHT},       \
   {15, BUTTON_A}, {17, BUTTON_B},    {19, BUTTON_MENU}, {21, BUTTON_MENU}, {3, BUTTON_MENU}}
#define MENU_BUTTON_NAME "X"

// The ST7789's MADCTL, GCTRL and VCOMS, as that example sets them.
#define PANEL_ROTATION 0x70
#define PANEL_GATE_VOLTAGES 0x35
#define PANEL_COMMON_VOLTAGE 0x19
