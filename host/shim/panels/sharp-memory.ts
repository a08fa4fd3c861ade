// Sharp's Memory LCDs with one-byte line addresses, such as the LS027B7DH01: one bit a pixel, on three-wire SPI.
import type { Panel } from "../panel.js";

/** The mode bits, in the order that they are clocked out. */
const HOLD = 0;
const WRITE_LINES = 0x80;
const VCOM = 0x40;

/** The crystal is harmed by a steady voltage, so its polarity must swap at least once a second. */
const VCOM_MS = 500;
const MAX_LINES = 255;
const LINES_AT_ONCE = 8;

/** SPI mode 0 with the highest bit first, at 2 MHz at most. Smaller models are slower: see their data sheets. */
export interface SharpMemoryBus {
  /**
   * Raises chip select (it is active high), waits 3 µs, sends the first `length` bytes, waits 1 µs, and lowers it for at
   * least 1 µs. An SPI controller's own chip select is seldom that slow, so drive the pin yourself.
   */
  transfer(bytes: Uint8Array, length: number): void;
}

export interface SharpMemoryOptions {
  /** 400 by 240 unless given. */
  width?: number;
  height?: number;
}

/** Lines count from 1, and their address goes lowest bit first. */
function addressOf(y: number): number {
  let address = 0;
  for (let bit = 0; bit < 8; bit++) address |= (((y + 1) >> bit) & 1) << (7 - bit);
  return address;
}

export function openSharpMemory(bus: SharpMemoryBus, { width = 400, height = 240 }: SharpMemoryOptions = {}): Panel {
  if (width % 8 !== 0 || height > MAX_LINES) {
    throw new RangeError(
      `this driver takes whole bytes a line and up to ${MAX_LINES} lines, not ${width} by ${height}`,
    );
  }
  const lineSize = width / 8;
  // The mode; for each line its address, its pixels and 8 idle bits; and 8 more idle bits.
  const packet = new Uint8Array(2 + LINES_AT_ONCE * (lineSize + 2));
  let vcom = 0;

  function send(mode: number, length: number): void {
    packet[0] = mode | vcom;
    packet[length] = 0;
    bus.transfer(packet, length + 1);
  }

  return {
    width,
    height,
    format: "mono",
    wholeLines: true,
    write(_x, y, _width, lines, pixels) {
      for (let line = 0; line < lines; ) {
        let length = 1;
        for (const end = Math.min(line + LINES_AT_ONCE, lines); line < end; line++) {
          packet[length++] = addressOf(y + line);
          for (let i = 0; i < lineSize; i++) packet[length++] = pixels[line * lineSize + i];
          packet[length++] = 0;
        }
        send(WRITE_LINES, length);
      }
    },
    maintain(now) {
      const polarity = Math.abs(now) % (2 * VCOM_MS) < VCOM_MS ? 0 : VCOM;
      if (polarity === vcom) return;
      vcom = polarity;
      send(HOLD, 1);
    },
  };
}
