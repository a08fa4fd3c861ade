// Finds the pixels that a drawing call paints, even where it leaves the colour that was there: it makes the call again
// on a copy of memory, over other colours.
import { SCREEN_SIZE } from "../../assembly/abi.js";
import { colorOf, framebufferOf, PIXEL_COUNT } from "../machine/picture.js";
import { loadVideo, type VideoCore } from "../machine/video.js";
import type { DrawingCall } from "../wasm/import-table.js";

export async function createPaintMask(): Promise<PaintMask> {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1 });
  return new PaintMask(new Uint8Array(memory.buffer), await loadVideo(memory));
}

/** `memory` is always as it is just before the call. */
export class PaintMask {
  readonly #copy: Uint8Array;
  readonly #video: VideoCore;
  readonly #framebuffer: Uint8Array;

  constructor(copy: Uint8Array, video: VideoCore) {
    this.#copy = copy;
    this.#video = video;
    this.#framebuffer = framebufferOf(copy);
  }

  /** Sets each pixel that the call paints to 1 in `painted`. */
  mark(memory: Uint8Array, name: DrawingCall, values: number[], painted: Uint8Array): void {
    for (const ground of [0, 3]) {
      this.#load(memory);
      this.#framebuffer.fill(ground * 0b01010101);
      this.#draw(name, values);
      for (let pixel = 0; pixel < PIXEL_COUNT; pixel++) {
        if (colorOf(this.#framebuffer, pixel) !== ground) painted[pixel] = 1;
      }
    }
  }

  /** Whether the call paints a pixel in the colour that it has already. */
  repaints(memory: Uint8Array, name: DrawingCall, values: number[], x: number, y: number): boolean {
    const pixel = y * SCREEN_SIZE + x;
    this.#load(memory);
    const color = colorOf(this.#framebuffer, pixel);
    this.#framebuffer[pixel >> 2] ^= 3 << (2 * (pixel & 3));
    this.#draw(name, values);
    return colorOf(this.#framebuffer, pixel) === color;
  }

  #load(memory: Uint8Array): void {
    this.#video.reset(); // for its fuel
    this.#copy.set(memory);
  }

  #draw(name: DrawingCall, values: number[]): void {
    try {
      this.#video[name](...values);
    } catch (error) {
      // The real call is about to fail in the same way, and that is reported.
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    }
  }
}
