// One of Tiled's tilesets: a picture cut as a grid, or a collection of pictures.
import { colorName, type Picture, TRANSPARENT } from "../../picture.js";
import { type Fields, quote } from "../fields.js";
import { FLIP_DIAGONAL, type Stamp, type Tile } from "../model.js";
import { ITEM_WORK } from "../project.js";
import type { TiledProject } from "./project.js";
import { readProperties } from "./properties.js";

const MOST_MILLISECONDS = 3_600_000;

/** The picture of a tileset, a tile or an image layer, without the colour that it names as transparent. */
export function openImage(source: Fields, project: TiledProject): Picture {
  if (!source.text("image", "")) throw source.error("it has no picture in a file of its own");
  const sheet = project.openSheet(source, "image");
  if (!source.has("transparentcolor")) return sheet;
  const key = `#${source.text("transparentcolor").slice(-6).toLowerCase()}`;
  const colors = new Map<number, number>();
  const colorAt = (pixel: number) => {
    const color = sheet.colorAt(pixel);
    if (!colors.has(color)) colors.set(color, colorName(color) === key ? TRANSPARENT : color);
    return colors.get(color) as number;
  };
  return { ...sheet, colorAt };
}

/** Tiled 1.9 called it `class`, and other versions call it `type`. */
export const classOf = (source: Fields): string => source.text("type", "") || source.text("class", "");

export class Tileset {
  readonly source: Fields;
  readonly #key: string;
  readonly #project: TiledProject;
  /** The tiles that have more than a place in the grid. */
  readonly #entries = new Map<number, Fields>();
  #sheet?: Picture;

  /** `key` is the same wherever the tileset is used. */
  constructor(source: Fields, key: string, project: TiledProject) {
    this.source = source.called(`tileset ${quote(source.text("name", ""))}`);
    this.#key = key;
    this.#project = project;
    for (const entry of this.source.children("tiles")) {
      project.spendWork(ITEM_WORK, this.source);
      const id = entry.whole("id", undefined, 0, 0xffff);
      this.#entries.set(id, entry.called(`tile ${id}`));
    }
  }

  /** Adds the first tile of each class, which a game can then place by name though the map does not have it. */
  addNamedTiles(): void {
    const seen = new Set([""]);
    for (const [id, entry] of this.#entries) {
      if (!seen.has(classOf(entry))) this.addTile(id, 0, entry);
      seen.add(classOf(entry));
    }
  }

  /** The tile's index in the project. `user` is what asked for it. */
  addTile(id: number, flips: number, user: Fields): number {
    return this.#project.addTile(`${this.#key}\n${id} ${flips}`, (): Tile => {
      const source = this.#entries.get(id) ?? this.source.of({}).called(`tile ${id}`);
      const frames = source.children("animation").map((frame) => {
        this.#project.memory.spend(12, "tiles", source);
        const stamps = [this.#stamp(frame.whole("tileid", undefined, 0), flips, source)];
        return { stamps, milliseconds: frame.whole("duration", undefined, 0, MOST_MILLISECONDS) };
      });
      const duration = frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
      if (duration > MOST_MILLISECONDS) throw source.error("its animation lasts more than an hour");
      return {
        id,
        name: classOf(source),
        identity: `${this.#key}\n${id}`,
        stamps: frames[0]?.stamps ?? [this.#stamp(id, flips, user)],
        frames: duration > 0 ? frames : undefined,
        properties: readProperties(source, this.#project),
        source,
      };
    });
  }

  #stamp(id: number, flips: number, user: Fields): Stamp {
    const found = this.source.has("image") ? this.#fromGrid(id) : this.#fromCollection(id);
    if (!found) throw user.error(`${this.source.label} has no tile ${id}`);
    const offset = this.source.child("tileoffset");
    const height = flips & FLIP_DIAGONAL ? found.part.width : found.part.height;
    return {
      ...found,
      flips,
      left: offset.whole("x", 0, -4096, 4096),
      top: offset.whole("y", 0, -4096, 4096) - height,
    };
  }

  #fromGrid(id: number): Pick<Stamp, "sheet" | "part"> | undefined {
    this.#sheet ??= openImage(this.source, this.#project);
    const sheet = this.#sheet;
    const [width, height] = ["tilewidth", "tileheight"].map((key) => this.source.whole(key, undefined, 1));
    const [margin, spacing] = ["margin", "spacing"].map((key) => this.source.whole(key, 0, 0));
    // As Tiled does, this trusts the picture and not the count of columns that was saved.
    const columns = Math.floor((sheet.width - margin + spacing) / (width + spacing));
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    if (columns < 1 || y + height > sheet.height) return undefined;
    return { sheet, part: this.#project.cut(sheet, x, y, width, height) };
  }

  #fromCollection(id: number): Pick<Stamp, "sheet" | "part"> | undefined {
    const entry = this.#entries.get(id);
    if (!entry) return undefined;
    const sheet = openImage(entry, this.#project);
    const [x, y] = [entry.whole("x", 0, 0), entry.whole("y", 0, 0)];
    const [width, height] = [entry.whole("width", sheet.width, 1), entry.whole("height", sheet.height, 1)];
    return { sheet, part: this.#project.cut(sheet, x, y, width, height) };
  }
}
