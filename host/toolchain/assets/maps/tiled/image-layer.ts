// Reads one of Tiled's image layers as a layer of tiles.
import { SCREEN_SIZE } from "../../../../../assembly/abi.js";
import type { Fields } from "../fields.js";
import type { Layer, Level } from "../model.js";
import { commonParts, type Entry } from "./groups.js";
import type { TiledProject } from "./project.js";
import { openImage } from "./tileset.js";

export type Bounds = Pick<Level, "left" | "top" | "width" | "height">;

/** A layer of one large tile, or of enough of them to cover the map if the picture repeats. */
export function readImageLayer(entry: Entry, map: Fields, bounds: Bounds, project: TiledProject): Layer {
  const { source } = entry;
  const parts = commonParts(entry, project);
  const sheet = openImage(source, project);
  const span = (axis: "x" | "y", start: number, length: number, size: number, factor: number) => {
    if (!source.flag(`repeat${axis}`, false)) return [0, 1];
    // With parallax the screen shows another part of the layer, which must be covered too.
    const origin = map.number(`parallaxorigin${axis}`, 0);
    const centres = [start, start + length].flatMap((edge) => [edge, origin + factor * (edge - origin)]);
    const [from, to] = [Math.min(...centres) - SCREEN_SIZE, Math.max(...centres) + SCREEN_SIZE];
    return [Math.floor((from - parts[axis]) / size), Math.ceil((to - parts[axis]) / size)];
  };
  const [left, right] = span("x", bounds.left, bounds.width, sheet.width, parts.parallax[0]);
  const [top, bottom] = span("y", bounds.top, bounds.height, sheet.height, parts.parallax[1]);
  const [columns, rows] = [right - left, bottom - top];
  project.memory.spend(columns * rows, "layers", source);
  const identity = `${sheet.file}\n${source.text("transparentcolor", "")}`;
  const stamps = [{ sheet, part: sheet, flips: 0, left: 0, top: -sheet.height, isImage: true }];
  const tile = project.addTile(identity, () => ({ id: 0, name: "", identity, stamps, properties: new Map(), source }));
  const cells = new Uint16Array(columns * rows).fill(tile);
  return { ...parts, left, top, columns, rows, tileWidth: sheet.width, tileHeight: sheet.height, isImage: true, cells };
}
