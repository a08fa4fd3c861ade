// Reads the layers of one Tiled map, through its groups, into a level.
import { count, type Fields, quote } from "../fields.js";
import { flagOf } from "../flags.js";
import type { Area, Layer, Level, Value } from "../model.js";
import { LEAST_SIZE } from "../project.js";
import { readGids } from "./gids.js";
import { ObjectReader } from "./objects.js";
import type { TiledProject } from "./project.js";
import { readProperties } from "./properties.js";
import { openImage } from "./tileset.js";
import { Tilesets } from "./tilesets.js";

const MOST_DEPTH = 32;
/** Decoding a cell takes about as long as painting this many pixels. */
const CELL_WORK = 8;

/** What a layer has from itself and from the groups around it. */
export interface Setting {
  x: number;
  y: number;
  isVisible: boolean;
  opacity: number;
  isTinted: boolean;
  parallax: [number, number];
  /** The properties that make all that is in it solid or one-way. */
  flags: Map<string, Value>;
}

interface Entry {
  source: Fields;
  name: string;
  type: string;
  setting: Setting;
  properties: Map<string, Value>;
}

interface Chunk extends Area {
  gids: Uint32Array;
}

const OUTERMOST: Setting = {
  x: 0,
  y: 0,
  isVisible: true,
  opacity: 1,
  isTinted: false,
  parallax: [1, 1],
  flags: new Map(),
};

/** Each layer that is not a group, from the back to the front. */
function flatten(group: Fields, outer: Setting, project: TiledProject, depth = 0): Entry[] {
  if (depth > MOST_DEPTH) throw group.file.error(`its groups are nested more than ${MOST_DEPTH} deep`, group.place);
  return group.children("layers").flatMap((child) => {
    const [name, type] = [child.text("name", ""), child.text("type")];
    const source = child.called(`${type === "group" ? "group" : "layer"} ${quote(name)}`);
    project.spendWork(LEAST_SIZE.layer * CELL_WORK, source);
    const properties = new Map([...outer.flags, ...readProperties(source, project)]);
    const setting: Setting = {
      x: outer.x + source.number("offsetx", 0),
      y: outer.y + source.number("offsety", 0),
      isVisible: outer.isVisible && source.flag("visible", true),
      opacity: outer.opacity * source.number("opacity", 1, 0, 1),
      isTinted: outer.isTinted || !/^#?f*$/i.test(source.text("tintcolor", "")),
      parallax: [outer.parallax[0] * source.number("parallaxx", 1), outer.parallax[1] * source.number("parallaxy", 1)],
      flags: new Map([...properties].filter(([property]) => flagOf(property))),
    };
    return type === "group"
      ? flatten(source, setting, project, depth + 1)
      : { source, name, type, setting, properties };
  });
}

function readChunks({ source: layer }: Entry, isInfinite: boolean, project: TiledProject): Chunk[] {
  return (isInfinite ? layer.children("chunks") : [layer]).map((entry) => {
    const [left, top] = isInfinite ? [entry.whole("x"), entry.whole("y")] : [0, 0];
    const source = isInfinite ? entry.called(`chunk at ${left}, ${top}`) : entry;
    const [columns, rows] = ["width", "height"].map((key) => source.whole(key, undefined, 1));
    project.spendWork(CELL_WORK * (columns * rows + LEAST_SIZE.layer), source);
    return { left, top, columns, rows, gids: readGids(source, layer, columns, rows) };
  });
}

function eachTile(chunks: Chunk[], visit: (gid: number, column: number, row: number) => void): void {
  for (const { left, top, columns, gids } of chunks) {
    gids.forEach((gid, cell) => {
      if (gid) visit(gid, left + (cell % columns), top + Math.floor(cell / columns));
    });
  }
}

/** An infinite map is as large as its tiles reach. */
function usedArea(chunks: Chunk[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  eachTile(chunks, (_, column, row) => {
    [left, top, right, bottom] = [
      Math.min(left, column),
      Math.min(top, row),
      Math.max(right, column),
      Math.max(bottom, row),
    ];
  });
  return left > right
    ? { left: 0, top: 0, columns: 0, rows: 0 }
    : { left, top, columns: right - left + 1, rows: bottom - top + 1 };
}

function commonParts({ source, name, setting, properties }: Entry, project: TiledProject) {
  project.memory.spend(LEAST_SIZE.layer, "layers", source);
  const isVisible = setting.isVisible && project.shows(setting.opacity, source);
  if (isVisible && setting.isTinted) project.warn("tint", source, "the console cannot blend, so the tint is left out");
  return {
    source,
    name,
    properties,
    isVisible,
    x: Math.round(setting.x),
    y: Math.round(setting.y),
    parallax: setting.parallax,
  };
}

type Bounds = Pick<Level, "left" | "top" | "width" | "height">;

/** A layer of one large tile, or of enough of them to cover the map if the picture repeats. */
function readImageLayer(entry: Entry, bounds: Bounds, project: TiledProject): Layer {
  const { source } = entry;
  const parts = commonParts(entry, project);
  const sheet = openImage(source, project);
  const span = (key: string, start: number, length: number, size: number) =>
    source.flag(key, false) ? [Math.floor(start / size), Math.ceil((start + length) / size)] : [0, 1];
  const [left, right] = span("repeatx", bounds.left - parts.x, bounds.width, sheet.width);
  const [top, bottom] = span("repeaty", bounds.top - parts.y, bounds.height, sheet.height);
  const [columns, rows] = [right - left, bottom - top];
  project.memory.spend(columns * rows, "layers", source);
  const identity = `${sheet.file}\n${source.text("transparentcolor", "")}`;
  const stamps = [{ sheet, part: sheet, flips: 0, left: 0, top: -sheet.height, isImage: true }];
  const tile = project.addTile(identity, () => ({ id: 0, name: "", identity, stamps, properties: new Map(), source }));
  const cells = new Uint16Array(columns * rows).fill(tile);
  return { ...parts, left, top, columns, rows, tileWidth: sheet.width, tileHeight: sheet.height, isImage: true, cells };
}

export function readLayers(map: Fields, project: TiledProject): Bounds & Pick<Level, "layers" | "objects"> {
  const [tileWidth, tileHeight] = ["tilewidth", "tileheight"].map((key) => map.whole(key, undefined, 1, 4096));
  const isInfinite = map.flag("infinite", false);
  const entries = flatten(map, OUTERMOST, project);
  const tileLayers = entries.filter((entry) => entry.type === "tilelayer");
  const reserve = ({ columns, rows }: Area) => {
    for (const { source } of tileLayers)
      project.memory.spend(columns * rows, "layers", source.called(`${count(columns)} by ${count(rows)} cells`));
  };
  const fixed = isInfinite
    ? undefined
    : { left: 0, top: 0, columns: map.whole("width", undefined, 1), rows: map.whole("height", undefined, 1) };
  if (fixed) reserve(fixed);
  const chunks = new Map(tileLayers.map((entry) => [entry, readChunks(entry, isInfinite, project)]));
  const area = fixed ?? usedArea([...chunks.values()].flat());
  if (!fixed) reserve(area);
  const bounds = {
    left: area.left * tileWidth,
    top: area.top * tileHeight,
    width: area.columns * tileWidth,
    height: area.rows * tileHeight,
  };

  const tilesets = new Tilesets(map.children("tilesets"), project);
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
        ? readImageLayer(entry, bounds, project)
        : [];
    }),
    objects: entries.flatMap(({ source, name, setting }) =>
      source.children("objects").map((object) => objects.read(object, name, setting)),
    ),
  };
}
