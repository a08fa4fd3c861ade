// Encodes the screen as a PNG, in Node. A page has its canvas for this.
import { PNG } from "pngjs";
import { SCREEN_SIZE } from "../../assembly/abi.js";
import { paletteOf, pixelsOf } from "../machine/picture.js";
import { enlarged } from "./scale.js";

export function encodePng(memory: Uint8Array, scale = 1): Uint8Array {
  const palette = paletteOf(memory);
  const png = new PNG({ width: SCREEN_SIZE * scale, height: SCREEN_SIZE * scale });
  enlarged(pixelsOf(memory), scale).forEach((color, pixel) => {
    png.data.writeUInt32BE(palette[color] * 256 + 255, 4 * pixel);
  });
  return PNG.sync.write(png);
}
