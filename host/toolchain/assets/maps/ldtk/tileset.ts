// One of LDtk's tilesets, with the enum values and the data that its tiles are tagged with.
import { type Fields, quote } from "../fields.js";
import type { Stamp, Tile, Value } from "../model.js";
import { ITEM_WORK, type Project, remember } from "../project.js";

export class LdtkTileset {
  readonly source: Fields;
  readonly size: number;
  readonly #project: Project;
  readonly #properties = new Map<number, Map<string, Value>>();
  /** The first tile with each tag. */
  readonly #named = new Map<string, number>();

  constructor(definition: Fields, project: Project) {
    this.source = definition.called(`tileset ${quote(definition.text("identifier"))}`);
    this.size = this.source.whole("tileGridSize", undefined, 1, 4096);
    this.#project = project;
    const set = (id: number, name: string, value: Value) => {
      project.spendWork(ITEM_WORK, this.source);
      remember(this.#properties, id, () => new Map()).set(name, value);
    };
    for (const tag of this.source.children("enumTags")) {
      const name = tag.text("enumValueId");
      for (const tileId of tag.array("tileIds")) {
        const id = tag.of({ tileId }).whole("tileId", undefined, 0);
        set(id, name, { type: "bool", number: 1 });
        remember(this.#named, name, () => id);
      }
    }
    for (const entry of this.source.children("customData")) {
      set(entry.whole("tileId"), "data", { type: "string", text: entry.text("data") });
    }
  }

  /** LDtk's own icons have no file. */
  get hasPicture(): boolean {
    return this.source.has("relPath");
  }

  /** A rectangle of its picture, which `left` and `top` have yet to place. */
  stamp(x: number, y: number, width = this.size, height = this.size): Stamp {
    const sheet = this.#project.openSheet(this.source, "relPath");
    return { sheet, part: this.#project.cut(sheet, x, y, width, height), flips: 0, left: 0, top: -height };
  }

  /** All of a tile but its picture. Its class is its first tag. */
  describe(id: number): Omit<Tile, "stamps"> {
    const properties = this.#properties.get(id) ?? new Map<string, Value>();
    const name = [...properties].find(([, value]) => value.type === "bool")?.[0] ?? "";
    return {
      id,
      name,
      identity: `${this.source.whole("uid")} ${id}`,
      properties,
      source: this.source.called(`tile ${id}`),
    };
  }

  /** Adds the first tile with each tag, which a game can then place by name though no level has it. */
  addNamedTiles(): void {
    if (!this.hasPicture) return;
    const step = this.size + this.source.whole("spacing", 0, 0);
    for (const id of this.#named.values()) {
      const [columns, padding] = [this.source.whole("__cWid", undefined, 1), this.source.whole("padding", 0, 0)];
      const tile = this.describe(id);
      const [x, y] = [padding + (id % columns) * step, padding + Math.floor(id / columns) * step];
      this.#project.addTile(`named ${tile.identity}`, () => ({ ...tile, stamps: [this.stamp(x, y)] }));
    }
  }
}
