// Lays out the properties of a tile, a layer, an object or a level, as the fields that module.ts declares for them.
import type { DataWriter } from "./data-writer.js";
import type { Owner, Scalar } from "./model.js";
import type { Property } from "./schema.js";

export class PropertyWriter {
  readonly #data: DataWriter;
  /** Each writes a list or a point that a property links to. */
  readonly #pending: (() => void)[] = [];

  constructor(data: DataWriter) {
    this.#data = data;
  }

  /** Writes all that the properties link to. */
  finish(): void {
    this.#data.list("no items", []);
    for (const write of this.#pending) write();
  }

  write(owner: Owner, properties: Property[]): void {
    const data = this.#data;
    for (const property of properties) {
      const value = owner.properties.get(property.name);
      if (value?.type === "list") {
        const list = {};
        data.link(list);
        this.#pending.push(() => {
          data.record(list);
          data.whole(4, value.items.length);
          for (const item of value.items) this.#scalar(item, property, 4);
        });
      } else if (property.isList) data.link("no items");
      else this.#scalar(value, property, property.type === "bool" ? 1 : property.type === "string" ? 2 : 4);
    }
  }

  /** What lacks a property has 0, false, the empty text or null. */
  #scalar(value: Scalar | undefined, { type, texts }: Property, size: 1 | 2 | 4): void {
    const data = this.#data;
    if (!value) data.whole(size, 0);
    else if (value.type === "string") data.whole(size, texts.get(value.text));
    else if ("number" in value) type === "float" ? data.float(value.number) : data.whole(size, value.number);
    else if (value.type !== "point") data.link(`${value.type} ${value.key}`);
    else {
      const point = value.point && { ...value.point };
      data.link(point);
      if (!point) return;
      this.#pending.push(() => {
        data.record(point);
        data.whole(4, point.x, point.y);
      });
    }
  }
}
