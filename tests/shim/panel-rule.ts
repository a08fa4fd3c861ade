// What a panel should show, worked out pixel by pixel, and a panel that shows what it is sent.
import { pixelAt } from "../support/core.js";

const channels = (color) => [(color >> 16) & 255, (color >> 8) & 255, color & 255];

function greys(palette) {
  const luma = ([red, green, blue]) => (77 * red + 150 * green + 29 * blue) >> 8;
  const ranks = palette.map((color) => luma(channels(color)) * 2 ** 24 + (color & 0xffffff));
  return ranks.map((rank) => {
    const others = ranks.filter((other) => other !== rank);
    const darker = others.filter((other) => other < rank);
    return [others.length ? Math.floor((255 * darker.length) / others.length) : Math.floor(rank / 2 ** 24), 0, 0];
  });
}

const THRESHOLDS = [
  [32, 160],
  [224, 96],
];

/** Each pixel of the panel: an RGB565 value, or 1 for light. */
export function expectedPicture(memory, { width, height, format }, scale = false) {
  const palette = [...new Uint32Array(memory.buffer, 4, 4)];
  const shades = format === "mono" ? greys(palette) : palette.map(channels);
  const size = Math.min(width, height, scale ? Infinity : 160);
  const first = (i) => Math.floor((i * 160) / size);
  const end = (i) => Math.max(first(i + 1), first(i) + 1);
  const picture = new Int32Array(width * height);
  for (let j = 0, y = (height - size) >> 1; j < size; j++, y++) {
    for (let i = 0, x = (width - size) >> 1; i < size; i++, x++) {
      const sum = [0, 0, 0];
      for (let row = first(j); row < end(j); row++) {
        for (let column = first(i); column < end(i); column++) {
          for (let c = 0; c < 3; c++) sum[c] += shades[pixelAt(memory, column, row)][c];
        }
      }
      const count = (end(j) - first(j)) * (end(i) - first(i));
      picture[y * width + x] =
        format === "mono"
          ? sum[0] / count >= THRESHOLDS[y & 1][x & 1]
          : (((sum[0] / count) >> 3) << 11) | (((sum[1] / count) >> 2) << 5) | ((sum[2] / count) >> 3);
    }
  }
  return picture;
}

/** Where two pictures first differ, or undefined. Comparing them whole makes an unreadable failure. */
export function firstDifference(actual, expected, width) {
  const i = expected.findIndex((pixel, at) => pixel !== actual[at]);
  if (i >= 0) return `(${i % width}, ${Math.floor(i / width)}) is ${actual[i]}, not ${expected[i]}`;
}

/** A Panel whose `picture` starts as -1, for unknown. `regions` lists each [x, y, width, height] that it was sent. */
export function recordingPanel(shape) {
  const panel = { ...shape, picture: new Int32Array(shape.width * shape.height).fill(-1), regions: [] };
  panel.write = (left, top, width, height, pixels, length) => {
    const stride = shape.format === "mono" ? Math.ceil(width / 8) : width * 2;
    const fits = left >= 0 && top >= 0 && left + width <= shape.width && top + height <= shape.height;
    const isAligned = (shape.format !== "mono" || left % 8 === 0) && (!shape.wholeLines || width === shape.width);
    if (!fits || !isAligned || length !== stride * height || length > pixels.length) {
      throw new Error(`bad region: ${[left, top, width, height, length]}`);
    }
    panel.regions.push([left, top, width, height]);
    const view = new DataView(pixels.buffer, pixels.byteOffset);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        panel.picture[(top + y) * shape.width + left + x] =
          shape.format === "mono"
            ? (pixels[y * stride + (x >> 3)] >> (7 - (x & 7))) & 1
            : view.getUint16(y * stride + 2 * x, shape.format === "rgb565le");
      }
    }
  };
  return panel;
}
