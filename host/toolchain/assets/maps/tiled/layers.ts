// Reads the layers and the objects of one Tiled map.
import { count, type Fields } from "../fields.js";
import type { Area, Layer, Level } from "../model.js";
import { type Chunk, eachTile, readChunks, usedArea } from "./chunks.js";
import { commonParts, type Entry, flatten } from "./groups.js";
import { type Bounds, readImageLayer } from "./image-layer.js";
import { ObjectReader } from "./objects.js";
import type { TiledProject } from "./project.js";
import { Tilesets } from "./tilesets.js";

export function readLayers(map: Fields, project: TiledProject): Bounds & Pick<Level, "layers" | "objects"> {
  const [tileWidth, tileHeight] = ["tilewidth", "tileheight"].map((key) => map.whole(key, undefined, 1, 4096));
  const isInfinite = map.flag("infinite", false);
  const entries = flatten(map, project);
  const tileLayers = entries.filter((entry) => entry.type === "tilelayer");
  const reserve = ({ columns, rows }: Area) => {
    for (const { source } of tileLayers)
      project.memory.spend(columns * rows, "layers", source.called(`${count(columns)} by ${count(rows)} cells`));
  };
  const fixed = isInfinite
    ? undefined
    : { left: 0, top: 0, columns: map.whole("width", undefined, 1), rows: map.whole("height", undefined, 1) };
  if (fixed) reserve(fixed);
  const chunks = new Map(tileLayers.map((entry) => [entry, readChunks(entry.source, isInfinite, project)]));
  const area = fixed ?? usedArea([...chunks.values()].flat());
  if (!fixed) reserve(area);
  const bounds = {
    left: area.left * tileWidth,
    top: area.top * tileHeight,
    width: area.columns * tileWidth,
    height: area.rows * tileHeight,
  };

  const tilesets = new Tilesets(map.children("tilesets"), project);
  tilesets.refuseScaling(tileWidth, tileHeight);
  const objects = new ObjectReader(project, tilesets);
  const order = map.text("renderorder", "right-down");
  const readTileLayer = (entry: Entry): Layer => {
    const cells = new Uint16Array(area.columns * area.rows);
    eachTile(chunks.get(entry) as Chunk[], (gid, column, row) => {
      if (column >= area.left + area.columns || row >= area.top + area.rows) return;
      const user = () => entry.source.called(`column ${column}, row ${row}`);
      cells[(row - area.top) * area.columns + column - area.left] = tilesets.addTile(gid, user);
    });
    const [drawsLeftwards, drawsUpwards] = [order.startsWith("left"), order.endsWith("up")];
    return { ...commonParts(entry, project), ...area, tileWidth, tileHeight, drawsLeftwards, drawsUpwards, cells };
  };
  return {
    ...bounds,
    layers: entries.flatMap((entry) => {
      if (entry.type === "tilelayer") return readTileLayer(entry);
      // A hidden picture is most often a sketch to trace, which no cartridge could hold.
      const isShown = entry.type === "imagelayer" && entry.setting.isVisible && entry.source.text("image", "");
      return isShown && project.shows(entry.setting.opacity, entry.source)
        ? readImageLayer(entry, map, bounds, project)
        : [];
    }),
    objects: entries.flatMap(({ source, name, setting }) =>
      source.children("objects").map((object) => objects.read(object, name, setting)),
    ),
  };
}
