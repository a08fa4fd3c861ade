// Encodes frames as a looping GIF, a piece at a time, so that a long one need not be held in memory.
import { GIFEncoder } from "gifenc/dist/gifenc.esm.js";
import { FRAME_RATE, PROGRAM_MEMORY, SCREEN_SIZE } from "../../assembly/abi.js";
import { paletteOf, pixelsOf, samePicture } from "../machine/picture.js";
import { enlarged } from "./scale.js";

// A GIF counts in hundredths of a second. Browsers slow down a picture that lasts only one, so such a picture borrows
// one from the next, and a picture with no time left is dropped. Of six frames that all differ, five are kept.
const MIN_DELAY = 2;
const MAX_DELAY = 60_000;

export class GifWriter {
  readonly #write: (piece: Uint8Array<ArrayBuffer>) => void;
  readonly #scale: number;
  readonly #encoder = GIFEncoder();
  /** The picture that waits to learn how long it lasts, and when it began. */
  readonly #held = new Uint8Array(PROGRAM_MEMORY);
  #heldSince = 0;
  #frames = 0;

  constructor(write: (piece: Uint8Array<ArrayBuffer>) => void, scale = 1) {
    this.#write = write;
    this.#scale = scale;
  }

  add(memory: Uint8Array): void {
    const isSame = samePicture(memory, this.#held);
    if (this.#heldFor >= (isSame ? MAX_DELAY : 1)) this.#writeHeld();
    if (!isSame) this.#held.set(memory.subarray(0, PROGRAM_MEMORY));
    this.#frames++;
  }

  finish(): void {
    this.#writeHeld();
    this.#encoder.finish();
    this.#flush();
  }

  get #heldFor(): number {
    return Math.round((this.#frames * 100) / FRAME_RATE) - this.#heldSince;
  }

  #writeHeld(): void {
    const palette = paletteOf(this.#held).map((color) => [color >> 16, (color >> 8) & 255, color & 255]);
    const lasts = Math.max(this.#heldFor, MIN_DELAY);
    const size = SCREEN_SIZE * this.#scale;
    const pixels = enlarged(pixelsOf(this.#held), this.#scale);
    this.#encoder.writeFrame(pixels, size, size, { palette, delay: 10 * lasts, colorDepth: 2 });
    this.#heldSince += lasts;
    this.#flush();
  }

  #flush(): void {
    this.#write(this.#encoder.stream.bytes());
    this.#encoder.stream.reset();
  }
}
