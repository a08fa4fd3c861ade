// Wires the panel core, which finds what changed and converts it, to the board's pixels.
#include "panel.h"
#include "wiring.h"

enum { PART_ROWS = PANEL_BUFFER_SIZE / ROW_SIZE };

_Alignas(8) uint8_t panel_memory[PANEL_USED_MEMORY];
static w2c_panel panel = {.w2c_memory = {panel_memory, PANEL_USED_MEMORY, 1}};

void console_set_panel(int width, int height, int format, bool scaled, bool whole_lines) {
  memset(panel_memory, 0, sizeof panel_memory);
  wasm2c_panel_instantiate(&panel);
  w2c_panel_configure(&panel, width, height, format, scaled, whole_lines);
}

void console_present(void) {
  uint32_t palette[4];
  memcpy(palette, console_memory + PALETTE, PALETTE_SIZE);
  w2c_panel_setPalette(&panel, palette[0], palette[1], palette[2], palette[3]);

  uint8_t *buffer = panel_memory + PANEL_BUFFER;
  for (int part = 0; part < PANEL_PARTS; part++) {
    memcpy(buffer, console_memory + FRAMEBUFFER + part * PANEL_BUFFER_SIZE, PANEL_BUFFER_SIZE);
    draw_arrow(buffer, part * PART_ROWS, PART_ROWS);
    w2c_panel_compare(&panel, part);
  }
  for (size_t size; (size = w2c_panel_nextRegion(&panel)) > 0;) {
    board_pixels(w2c_panel_regionX(&panel), w2c_panel_regionY(&panel), w2c_panel_regionWidth(&panel),
                 w2c_panel_regionHeight(&panel), buffer, size);
  }
}
