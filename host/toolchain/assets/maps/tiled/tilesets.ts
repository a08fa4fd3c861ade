// The tilesets of a map or a template, which turn its global tile ids into the project's tiles.
import type { Fields } from "../fields.js";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "../model.js";
import { remember } from "../project.js";
import { readDocument } from "./document.js";
import type { TiledProject } from "./project.js";
import { Tileset } from "./tileset.js";

/** The fourth flag turns a hexagonal tile, and means nothing on a square one. */
const ID_BITS = 0x0fffffff;
const MOST_TILESETS = 256;

const flipsOf = (gid: number) =>
  (gid & (1 << 31) ? FLIP_X : 0) | (gid & (1 << 30) ? FLIP_Y : 0) | (gid & (1 << 29) ? FLIP_DIAGONAL : 0);

/** The maps of a world share each tileset that has a file of its own. */
const external = new WeakMap<Fields, Tileset>();

export class Tilesets {
  /** The highest `firstGid` comes first. */
  readonly #sets: { firstGid: number; tileset: Tileset }[];
  readonly #indices = new Map<number, number>([[0, 0]]);

  constructor(references: Fields[], project: TiledProject) {
    if (references.length > MOST_TILESETS) throw references[0].error(`there are over ${MOST_TILESETS} tilesets`);
    const open = (reference: Fields, index: number) => {
      if (!reference.has("source")) return new Tileset(reference, `${reference.file.name}\n${index}`, project);
      const file = project.open(reference, "source");
      const document = remember(project.documents, file.name, () => readDocument(file, "tileset", project));
      if (!external.has(document)) external.set(document, new Tileset(document, file.name, project));
      return external.get(document) as Tileset;
    };
    this.#sets = references.map((reference, index) => ({
      firstGid: reference.whole("firstgid", undefined, 1, ID_BITS),
      tileset: open(reference, index),
    }));
    for (const { tileset } of this.#sets) tileset.addNamedTiles();
    this.#sets.sort((a, b) => b.firstGid - a.firstGid);
  }

  /** A tileset may ask Tiled to stretch its tiles to the map's grid. */
  refuseScaling(width: number, height: number): void {
    for (const { source } of this.#sets.map(({ tileset }) => tileset)) {
      const fits = source.whole("tilewidth", 0) === width && source.whole("tileheight", 0) === height;
      if (source.text("tilerendersize", "tile") === "grid" && !fits) {
        throw source.error(`its tiles would be stretched to ${width} by ${height}, and the console cannot scale`);
      }
    }
  }

  /** The one that holds `gid`. */
  find(gid: number): { firstGid: number; tileset: Tileset } | undefined {
    return this.#sets.find(({ firstGid }) => firstGid <= (gid & ID_BITS));
  }

  /** The index in the project of the tile `gid`. `user` gives what asked for it, for a message. */
  addTile(gid: number, user: () => Fields): number {
    return remember(this.#indices, gid, () => {
      if ((gid & ID_BITS) === 0) return 0;
      const found = this.find(gid);
      if (!found) throw user().error(`no tileset has tile ${gid & ID_BITS}`);
      return found.tileset.addTile((gid & ID_BITS) - found.firstGid, flipsOf(gid), user());
    });
  }
}
