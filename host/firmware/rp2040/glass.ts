// An ST7789 and its 240 by 240 glass, on one of the chip's SPI blocks. Each word takes its time on the wire.
import { GPIOPinState, type RP2040 } from "rp2040js";
import { type Clock, fail } from "./chip.js";
import type { Wiring } from "./wirings.js";

const GLASS_SIZE = 240;
/** The controller has memory for this many rows, and the glass shows the first of them. */
const ROWS = 320;
const MAX_HERTZ = 62.5e6;
const SPI_FUNCTION = 1;
/** In mode 0 the SPI block pauses between words for about this many of its clocks. */
const GAP_BITS = 1.5;

const Command = {
  wake: 0x11,
  invert: 0x21,
  show: 0x29,
  columns: 0x2a,
  rows: 0x2b,
  write: 0x2c,
  layout: 0x36,
  format: 0x3a,
};
const Layout = { flipRows: 0x80, flipColumns: 0x40, swapAxes: 0x20 };
const RGB565 = 5;

/** Where in the controller's memory a pixel goes under a value of MADCTL. */
function addressOf(layout: number, x: number, y: number): number {
  const column = layout & Layout.swapAxes ? y : x;
  const row = layout & Layout.swapAxes ? x : y;
  const start = (layout & Layout.flipRows ? ROWS - 1 - row : row) * GLASS_SIZE;
  return start + (layout & Layout.flipColumns ? GLASS_SIZE - 1 - column : column);
}

export class Glass {
  /** How many pixels it has been sent. */
  pixelCount = 0;

  readonly #wiring: Wiring;
  /** A real one begins with noise, so nothing may rely on black. */
  readonly #memory = new Uint16Array(GLASS_SIZE * ROWS).fill(0xf81f);
  /** The bytes that last followed each command that it has had. */
  readonly #commands = new Map<number, number[]>();
  readonly #isHigh = { select: false, dc: false, reset: false, backlight: false };
  #command = 0;
  #window = { layout: 0, left: 0, right: 0, bottom: 0, x: 0, y: 0 };

  constructor(chip: RP2040, clock: Clock, wiring: Wiring) {
    this.#wiring = wiring;
    for (const name of ["select", "dc", "reset", "backlight"] as const) {
      chip.gpio[wiring.pins[name]].addListener((state) => (this.#isHigh[name] = state === GPIOPinState.High));
    }
    const spi = chip.spi[wiring.spi];
    const [clockPin, dataPin] = [chip.gpio[wiring.pins.clock], chip.gpio[wiring.pins.data]];
    let word = 0;
    // The controller looks at its other pins as a word ends.
    const wordSent = clock.createAlarm(() => {
      const isWired = clockPin.functionSelect === SPI_FUNCTION && dataPin.functionSelect === SPI_FUNCTION;
      if (isWired && spi.enabled && !this.#isHigh.select && this.#isHigh.reset) this.#receive(word, spi.dataBits);
      spi.completeTransmit(0);
    });
    spi.onTransmit = (value) => {
      const hertz = spi.clockFrequency;
      if (!(hertz > 0 && hertz <= MAX_HERTZ)) fail(`it drove the display at ${hertz / 1e6} MHz`);
      word = value;
      wordSent.schedule(((spi.dataBits + GAP_BITS) * 1e9) / hertz);
    };
  }

  /** What a player sees, row by row in RGB565. */
  read(): Uint16Array {
    const pixels = new Uint16Array(GLASS_SIZE ** 2);
    if (!this.#isHigh.backlight || !this.#commands.has(Command.wake) || !this.#commands.has(Command.show))
      return pixels;
    // These panels show a negative until they are told to invert.
    const negative = this.#commands.has(Command.invert) ? 0 : 0xffff;
    const { upright } = this.#wiring;
    return pixels.map(
      (_, at) => this.#memory[addressOf(upright, at % GLASS_SIZE, Math.floor(at / GLASS_SIZE))] ^ negative,
    );
  }

  #receive(word: number, bits: number): void {
    if (!this.#isHigh.dc) {
      this.#command = word;
      this.#commands.set(word, []);
      if (word === Command.write) this.#openWindow();
    } else if (this.#command !== Command.write) {
      this.#commands.get(this.#command)?.push(...(bits === 16 ? [word >> 8, word & 0xff] : [word]));
    } else if (bits === 16) this.#paint(word);
    else fail("it sent pixels a byte at a time, which is not modelled");
  }

  #openWindow(): void {
    const bytesOf = (command: number): Buffer => Buffer.from(this.#commands.get(command) ?? []);
    if ((bytesOf(Command.format)[0] & 7) !== RGB565) fail("it did not set the display to 16 bits a pixel");
    const [[left, right], [top, bottom]] = [Command.columns, Command.rows]
      .map(bytesOf)
      .map((range) => [range.readUInt16BE(0), range.readUInt16BE(2)]);
    this.#window = { layout: bytesOf(Command.layout)[0], left, right, bottom, x: left, y: top };
  }

  #paint(pixel: number): void {
    const window = this.#window;
    if (window.y > window.bottom) fail("it sent the display more pixels than its window holds");
    this.#memory[addressOf(window.layout, window.x, window.y)] = pixel;
    this.pixelCount++;
    if (window.x++ < window.right) return;
    window.x = window.left;
    window.y++;
  }
}
