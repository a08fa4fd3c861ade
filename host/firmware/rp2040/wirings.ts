// How each handheld is wired, by its maker's sources. The firmware has its own pins.h, so a slip in either one shows.
import type { HandheldName } from "../boards.js";

export interface Wiring {
  /** Which of the chip's two SPI blocks the display's clock and data pins belong to. */
  spi: number;
  pins: Record<"clock" | "data" | "select" | "dc" | "reset" | "backlight" | "sound", number>;
  /** By the names that are printed on the board. Each pulls its pin low. */
  buttons: Record<string, number>;
  /** The MY, MX and MV bits of MADCTL with which the picture is upright. */
  upright: number;
}

export const WIRINGS: Record<HandheldName, Wiring> = {
  picosystem: {
    spi: 0,
    pins: { clock: 6, data: 7, select: 5, dc: 9, reset: 4, backlight: 12, sound: 11 },
    buttons: { up: 23, down: 20, left: 22, right: 21, a: 18, b: 19, x: 17, y: 16 },
    upright: 0x00,
  },
  "pico-lcd-1.3": {
    spi: 1,
    pins: { clock: 10, data: 11, select: 9, dc: 8, reset: 12, backlight: 13, sound: 0 },
    buttons: { up: 2, down: 18, left: 16, right: 20, stick: 3, a: 15, b: 17, x: 19, y: 21 },
    upright: 0x60,
  },
};
