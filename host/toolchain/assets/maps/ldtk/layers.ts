// Reads a tile, auto or IntGrid layer of LDtk. LDtk may stack tiles in a cell or set them off the grid, so each cell
// becomes one tile, of all that lies on it.
import { count, type Fields, quote } from "../fields.js";
import { flagOf } from "../flags.js";
import type { Layer, Stamp, Tile, Value } from "../model.js";
import { ITEM_WORK, LEAST_SIZE, type Project, remember } from "../project.js";
import type { LdtkTileset } from "./tileset.js";

interface Pile {
  key: string;
  stamps: Stamp[];
  /** The id of the uppermost tile whose middle is in the cell. */
  id?: number;
}

type Meaning = Omit<Tile, "stamps">;

/** What each value of an IntGrid layer stands for. Each is added as a tile too, for a game to place by name. */
export function readValues(definition: Fields, project: Project): Map<number, Meaning> {
  const groups = new Map(
    definition.children("intGridValuesGroups").map((group) => [group.whole("uid"), group.text("identifier", "")]),
  );
  const meanings = definition.children("intGridValues").map((entry) => {
    const value = entry.whole("value", undefined, 1);
    const [name, group] = [entry.text("identifier", ""), groups.get(entry.whole("groupUid", 0))];
    const properties = new Map<string, Value>([["value", { type: "int", number: value }]]);
    if (group) properties.set(group, { type: "bool", number: 1 });
    const source = definition.called(`layer ${quote(definition.text("identifier"))}, value ${value}`);
    const meaning = { id: 0, name, identity: `value ${definition.whole("uid")} ${value}`, properties, source };
    project.addTile(meaning.identity, () => ({ ...meaning, stamps: [] }));
    return [value, meaning] as const;
  });
  return new Map(meanings);
}

/** By cell. */
function readPiles(layer: Layer, tileset: LdtkTileset, project: Project): Map<number, Pile> {
  const { source, columns, rows, tileWidth: grid } = layer;
  const piles = new Map<number, Pile>();
  const span = (start: number, most: number) => [
    Math.max(Math.floor(start / grid), 0),
    Math.min(Math.ceil((start + tileset.size) / grid), most),
  ];
  for (const entry of [...source.children("autoLayerTiles"), ...source.children("gridTiles")]) {
    if (!project.shows(entry.number("a", 1, 0, 1), source)) continue;
    const [x, y] = entry.pair("px").map(Math.round);
    const corner = entry.pair("src").map(Math.round);
    const stamp = { ...tileset.stamp(corner[0], corner[1]), flips: entry.whole("f", 0, 0, 3) };
    const [[firstColumn, endColumn], [firstRow, endRow]] = [span(x, columns), span(y, rows)];
    for (let row = firstRow; row < endRow; row++) {
      for (let column = firstColumn; column < endColumn; column++) {
        project.spendWork(ITEM_WORK, source);
        const pile = remember(piles, row * columns + column, (): Pile => ({ key: "", stamps: [] }));
        const [left, top] = [x - column * grid, y - (row + 1) * grid];
        pile.stamps.push({ ...stamp, left, top });
        pile.key += ` ${[corner, stamp.flips, left, top]}`;
        const isHome = [left, top + grid].every(
          (start) => Math.floor((start + Math.min(tileset.size, grid) / 2) / grid) === 0,
        );
        if (isHome) pile.id = entry.whole("t", 0, 0, 0xffff);
      }
    }
  }
  return piles;
}

export interface LayerDefinition {
  source: Fields;
  values: Map<number, Meaning>;
}

export function readLayer(
  source: Fields,
  definition: LayerDefinition,
  tileset: LdtkTileset | undefined,
  project: Project,
): Layer {
  const name = source.text("__identifier");
  const grid = source.whole("__gridSize", undefined, 1, 4096);
  const [columns, rows] = ["__cWid", "__cHei"].map((key) => source.whole(key, undefined, 0));
  project.memory.spend(
    LEAST_SIZE.layer + columns * rows,
    "layers",
    source.called(`${count(columns)} by ${count(rows)} cells`),
  );
  const hasPictures = tileset?.hasPicture ?? false;
  const [parallaxX, parallaxY] = ["X", "Y"].map((axis) => 1 - definition.source.number(`parallaxFactor${axis}`, 0));
  const layer: Layer = {
    name,
    isVisible:
      source.flag("visible", true) && (!hasPictures || project.shows(source.number("__opacity", 1, 0, 1), source)),
    x: source.whole("__pxTotalOffsetX", 0),
    y: source.whole("__pxTotalOffsetY", 0),
    left: 0,
    top: 0,
    columns,
    rows,
    tileWidth: grid,
    tileHeight: grid,
    parallax: [parallaxX, parallaxY],
    cells: new Uint16Array(columns * rows),
    // A layer has no fields in LDtk, so its name says that it is solid.
    properties: new Map(flagOf(name) ? [[name, { type: "bool", number: 1 }]] : []),
    source,
  };

  const piles = tileset && hasPictures ? readPiles(layer, tileset, project) : new Map<number, Pile>();
  const values = source.array("intGridCsv");
  if (source.text("__type") === "IntGrid" && values.length !== columns * rows) {
    throw source.error(`it is ${columns} by ${rows}, but its "intGridCsv" has ${values.length} cells`);
  }
  layer.cells = layer.cells.map((_, cell) => {
    const meaning = definition.values.get(values[cell] as number);
    if (values[cell] && !meaning) {
      throw source.error(
        `${quote(values[cell])}, at column ${cell % columns}, row ${Math.floor(cell / columns)}, is not one of its values`,
      );
    }
    const pile = piles.get(cell);
    if (!pile || !tileset) return meaning ? project.addTile(meaning.identity, () => ({ ...meaning, stamps: [] })) : 0;
    return project.addTile(`${meaning?.identity} ${tileset.source.whole("uid")} ${grid} ${pile.id}${pile.key}`, () => {
      // What only hangs over a cell leaves it empty, so that it does not block.
      const top = pile.id === undefined ? project.tiles[0] : tileset.describe(pile.id);
      const properties = new Map([...top.properties, ...(meaning?.properties ?? [])]);
      return { ...(meaning ?? top), id: top.id, properties, stamps: pile.stamps, clip: grid };
    });
  });
  return layer;
}
