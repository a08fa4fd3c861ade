// Writes Tiled's files and their pictures for the tests, and imports or compiles them.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FRAMEBUFFER, SCREEN_SIZE } from "../../assembly/abi.js";
import { GameAssets } from "../../host/toolchain/assets/game-assets.js";
import { encodePng, RGBA } from "../toolchain/png-files.js";

/** From `DARK` to `LIGHT`. */
export const COLORS = [0x181830, 0x3860a8, 0xffa838, 0xfff4e0];
const CLEAR = -1;
export const [FLIP_X, FLIP_DIAGONAL] = [2 ** 31, 2 ** 29];

/** A number below `limit` that depends on `keys` alone. */
export function scatter(limit, ...keys) {
  const mix = (hash, key) => Math.imul((hash ^ key ^ (hash >>> 15)) + 0x9e3779b9, 0x85ebca6b);
  return ([...keys, 1, 2].reduce(mix, 0) >>> 8) % limit;
}

export const grid = (width, height, at) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)));

/** `colorAt` gives 0xRRGGBB or `CLEAR`. */
export function png(width, height, colorAt) {
  const samples = (color) => (color === CLEAR ? [0, 0, 0, 0] : [color >> 16, (color >> 8) & 255, color & 255, 255]);
  return encodePng(
    grid(width, height, (x, y) => samples(colorAt(x, y))),
    { type: RGBA },
  );
}

/** Speckled, so that no flip of a tile looks like another. It has holes below `solidRows`. */
export const speckles = (width, height, solidRows = 0, hole = CLEAR) =>
  png(width, height, (x, y) => COLORS[scatter(y < solidRows ? 4 : 6, x, y, width)] ?? hole);

/** An XML element. */
export function tag(name, attributes = {}, ...children) {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${value}"`);
  return `<${name}${pairs.join("")}${children.length > 0 ? `>\n${children.flat().join("\n")}\n</${name}>` : "/>"}`;
}

export const xml = (root) => `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;

export const tmx = (attributes, ...children) =>
  xml(
    tag("map", { version: "1.8", orientation: "orthogonal", tilewidth: 8, tileheight: 8, ...attributes }, ...children),
  );

export const tileset = (attributes, source, ...tiles) =>
  tag(
    "tileset",
    { name: "tiles", tilewidth: 8, tileheight: 8, ...attributes },
    tag("image", typeof source === "string" ? { source } : source),
    ...tiles,
  );

export const csv = (rows) => rows.map((row) => row.join(",")).join(",\n");

/** `data` is the element for the rows, which are CSV without it. */
export const layer = (attributes, rows, data = tag("data", { encoding: "csv" }, csv(rows)), ...more) =>
  tag("layer", { width: rows[0].length, height: rows.length, ...attributes }, ...more, data);

/** A value is its own type, or `[type, value]`. */
export function properties(values) {
  const typeOf = (value) =>
    ({ boolean: "bool", number: Number.isInteger(value) ? "int" : "float" })[typeof value] ?? "string";
  const typed = (value) =>
    Array.isArray(value) ? { type: value[0], value: value[1] } : { type: typeOf(value), value };
  return tag(
    "properties",
    {},
    Object.entries(values).map(([name, value]) => tag("property", { name, ...typed(value) })),
  );
}

/** A value that is neither text nor bytes is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** What a build makes of one file: `{ code, problems, warnings }`. */
export function importFile(folder, name) {
  const report = { problems: [], warnings: [], stamps: new Map() };
  return { code: new GameAssets(folder, report).moduleOf(name), ...report };
}

/** Runs one of Tiled's programs, with no display and none of the user's settings. */
export function runTiled(program, folder, ...args) {
  const env = { ...process.env, QT_QPA_PLATFORM: "offscreen", XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  execFileSync(program, args, { cwd: folder, env, stdio: "pipe" });
}

/** From 0 to 3. */
export const pixelOf = (memory, x, y) => (memory[FRAMEBUFFER + ((y * SCREEN_SIZE + x) >> 2)] >> (2 * (x & 3))) & 3;
