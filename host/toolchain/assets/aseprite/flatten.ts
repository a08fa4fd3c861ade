// Draws a frame's visible layers into one picture, as Aseprite does when it exports.
import { AssetError } from "../importer.js";
import { fromRgba, MAX_PIXELS, type Picture, pixelName } from "../picture.js";
import type { AsepriteDocument, AsepriteFrame, Cel } from "./document.js";

/** Red, green, blue and alpha, from 0 to 255. */
type Rgba = ArrayLike<number>;

const NOTHING: Rgba = [0, 0, 0, 0];

/** A cel's size, and its pixel at each point within it. */
interface Image {
  width: number;
  height: number;
  at(x: number, y: number): Rgba;
}

function imageOf(document: AsepriteDocument, { palette }: AsepriteFrame, { layer, grid, masks }: Cel): Image {
  const { isBackground, name, tileset } = document.layers[layer];
  const colorOf = (data: Buffer, pixel: number): Rgba => {
    if (document.pixelSize === 4) return data.subarray(4 * pixel, 4 * pixel + 4);
    if (document.pixelSize === 2) return [data[2 * pixel], data[2 * pixel], data[2 * pixel], data[2 * pixel + 1]];
    const index = data[pixel];
    return index === document.transparentIndex && !isBackground ? NOTHING : palette.subarray(4 * index, 4 * index + 4);
  };
  const data = grid.read();
  if (!masks) return { width: grid.width, height: grid.height, at: (x, y) => colorOf(data, y * grid.width + x) };

  const tiles = document.tilesets.get(tileset);
  if (!tiles) throw new AssetError(`the tiles of the layer ${JSON.stringify(name)} are in another file`);
  const { width, tileHeight: height } = tiles;
  const [numberMask, flipsX, flipsY, swapsAxes] = masks;
  const at = (x: number, y: number) => {
    const tile = data.readUInt32LE(4 * (Math.floor(y / height) * grid.width + Math.floor(x / width)));
    const place = [
      tile & flipsX ? width - 1 - (x % width) : x % width,
      tile & flipsY ? height - 1 - (y % height) : y % height,
    ];
    const [column, row] = tile & swapsAxes ? place.reverse() : place;
    const top = ((tile & numberMask) >>> 0) * height;
    return column < width && row < height && top < tiles.height
      ? colorOf(tiles.read(), (top + row) * width + column)
      : NOTHING;
  };
  return { width: grid.width * width, height: grid.height * height, at };
}

/** Aseprite's normal blend mode, which is the usual "over". */
function paint(canvas: Uint8ClampedArray, at: number, color: Rgba, opacity: number): void {
  const above = (color[3] / 255) * opacity;
  const below = (canvas[at + 3] / 255) * (1 - above);
  for (let channel = 0; channel < 3; channel++) {
    canvas[at + channel] = (color[channel] * above + canvas[at + channel] * below) / (above + below);
  }
  canvas[at + 3] = 255 * (above + below);
}

/** `index` counts from 0, but the picture locates its pixels by Aseprite's numbers, from 1. */
export function flatten(document: AsepriteDocument, index: number): Picture {
  const { width, height, layers } = document;
  if (width * height > MAX_PIXELS) {
    throw new AssetError(`the picture is ${width} by ${height}: a picture has from 1 to ${MAX_PIXELS} pixels`);
  }
  const frame = document.frames[index];
  const canvas = new Uint8ClampedArray(4 * width * height);
  const topLayers = new Uint16Array(width * height);
  const cels = [...frame.cels.values()].filter((cel) => layers[cel.layer].isVisible);
  for (const cel of cels.sort((a, b) => a.layer + a.zIndex - (b.layer + b.zIndex) || a.zIndex - b.zIndex)) {
    const { name, isNormal, opacity } = layers[cel.layer];
    const image = imageOf(document, frame, cel);
    for (let y = Math.max(cel.y, 0); y < Math.min(cel.y + image.height, height); y++) {
      for (let x = Math.max(cel.x, 0); x < Math.min(cel.x + image.width, width); x++) {
        const [pixel, color] = [y * width + x, image.at(x - cel.x, y - cel.y)];
        if (color[3] * opacity * cel.opacity === 0) continue;
        // Over nothing, every blend mode is the normal one.
        if (!isNormal && canvas[4 * pixel + 3] > 0) {
          const place = `${pixelName(pixel, width)} of frame ${index + 1}`;
          throw new AssetError(
            `the layer ${JSON.stringify(name)} blends colours, at ${place}: set its mode to Normal, or merge it down`,
          );
        }
        paint(canvas, 4 * pixel, color, opacity * cel.opacity);
        topLayers[pixel] = cel.layer;
      }
    }
  }
  const locate = (pixel: number) =>
    `${pixelName(pixel, width)} of frame ${index + 1}, on the layer ${JSON.stringify(layers[topLayers[pixel]].name)}`;
  return { ...fromRgba(width, height, canvas), locate };
}
