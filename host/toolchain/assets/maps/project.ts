// Collects the levels and tiles of one imported file while a reader fills them in, and stops it as soon as they cannot
// fit a cartridge. So a huge or hostile file costs little more time than its parsing.
import type { AssetFile } from "../files.js";
import type { ImportContext } from "../importer.js";
import { openPicture } from "../open-picture.js";
import { crop, type Picture } from "../picture.js";
import { Fields, quote } from "./fields.js";
import { MemoryBudget } from "./memory.js";
import type { Level, Owner, Tile } from "./model.js";

/** The least bytes that each of these takes. A cell takes one. */
export const LEAST_SIZE = { tile: 12, layer: 64, object: 40, level: 64 };

const MOST_TEXT = 16 * 2 ** 20;
/** Of the cells that are decoded, and the pixels that are read and painted. */
const MOST_WORK = 2 ** 24;
/** Reading one tile or one property of a file takes about as long as this many pixels. */
export const ITEM_WORK = 64;

export class Project {
  readonly levels: Level[] = [];
  /** The first is the empty tile. */
  readonly tiles: Tile[] = [];
  /** The kinds of object that the file defines, with their properties. They exist even where none is placed. */
  readonly kinds = new Map<string, Owner>();
  /** The bytes that what has been read is sure to take. */
  readonly memory = new MemoryBudget();

  readonly #context: ImportContext;
  readonly #tileIndices = new Map<string, number>();
  readonly #files = new Map<string, AssetFile>();
  readonly #sheets = new Map<string, Picture>();
  readonly #parts = new Map<Picture, Map<string, Picture>>();
  readonly #warnings = new Set<string>();
  #text = 0;
  #work = 0;

  constructor(file: AssetFile, context: ImportContext) {
    this.#context = context;
    const source = new Fields({}, file);
    this.addTile("", () => ({ id: 0, name: "", identity: "", stamps: [], properties: new Map(), source }));
  }

  /** Of all the warnings about one `topic`, the first is given. */
  warn(topic: string, source: Fields, message: string): void {
    if (!this.#warnings.has(topic)) this.#context.warn(source.say(message), source.place);
    this.#warnings.add(topic);
  }

  spendWork(amount: number, source: Fields): void {
    this.#work += amount;
    if (this.#work > MOST_WORK) throw source.error("the map is too large: it has far more than a cartridge can hold");
  }

  /** Call before parsing a file. */
  spendText(file: AssetFile): void {
    this.#text += file.bytes.length;
    if (this.#text > MOST_TEXT)
      throw file.error(`the map's files are over the limit of ${MOST_TEXT / 2 ** 20} MiB in all`);
  }

  /** The index of the tile called `key`, which `make` gives the first time. */
  addTile(key: string, make: () => Tile): number {
    let index = this.#tileIndices.get(key);
    if (index === undefined) {
      const tile = make();
      index = this.tiles.push(tile) - 1;
      this.#tileIndices.set(key, index);
      this.memory.spend(LEAST_SIZE.tile, "tiles", tile.source);
    }
    return index;
  }

  /** The file whose path is the field `key`. */
  open(source: Fields, key: string): AssetFile {
    const path = source.text(key);
    return remember(this.#files, `${source.file.name}\n${path}`, () => {
      const file = source.file.find(path);
      if (!file) throw source.error(`it needs ${quote(path)}, which is missing`);
      this.spendWork(ITEM_WORK * ITEM_WORK + file.bytes.length / ITEM_WORK, source);
      return file;
    });
  }

  /** The picture whose path is the field `key`. */
  openSheet(source: Fields, key: string): Picture {
    const file = this.open(source, key);
    return remember(this.#sheets, file.name, () => {
      const sheet = openPicture(file);
      this.spendWork(sheet.width * sheet.height, source);
      return sheet;
    });
  }

  /** As `crop`, but the same rectangle is the same object each time, so that its colours are read once. */
  cut(sheet: Picture, x: number, y: number, width: number, height: number): Picture {
    const parts = remember(this.#parts, sheet, () => new Map());
    return remember(parts, `${[x, y, width, height]}`, () => crop(sheet, x, y, width, height));
  }

  /** The console cannot blend. As with a pixel, what is under half opaque is left out and the rest is drawn whole. */
  shows(opacity: number, source: Fields): boolean {
    if (opacity > 0 && opacity < 1) {
      const outcome = opacity < 0.5 ? "hidden" : "drawn fully opaque";
      this.warn(
        outcome,
        source,
        `the console cannot blend, so what is ${Math.round(100 * opacity)}% opaque is ${outcome}`,
      );
    }
    return opacity >= 0.5;
  }
}

/** The value of `key`, which `make` gives the first time. */
export function remember<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}
