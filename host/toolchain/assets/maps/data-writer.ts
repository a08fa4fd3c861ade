// Writes a map's bytes as AssemblyScript lays out a class: each field on a multiple of its own size.

import type { Fields } from "./fields.js";
import { GAME_MEMORY, MemoryBudget, type Use } from "./memory.js";

/** Whatever stands for a place in the data: a part of the model, or a name. */
type Target = object | string;

export class DataWriter {
  readonly #bytes = Buffer.alloc(GAME_MEMORY);
  readonly #source: Fields;
  readonly #places = new Map<Target, number>();
  readonly #links: [number, Target][] = [];
  readonly #budget = new MemoryBudget();
  #use: Use = "levels";
  #size = 0;

  /** `source` is what to blame if the data does not fit. */
  constructor(source: Fields) {
    this.#source = source;
  }

  /** Counts what follows as `use`. */
  begin(use: Use): void {
    this.#use = use;
  }

  #take(size: number, alignment = size): number {
    const start = Math.ceil(this.#size / alignment) * alignment;
    this.#budget.spend(start + size - this.#size, this.#use, this.#source);
    this.#size = start + size;
    return start;
  }

  /** Begins a record, to which links to `target` lead. */
  record(target?: Target): number {
    const start = this.#take(0, 4);
    if (target) this.#places.set(target, start);
    return start;
  }

  /** Whole numbers of `size` bytes each, signed or not. */
  whole(size: 1 | 2 | 4, ...values: (number | boolean | undefined)[]): void {
    for (const value of values) {
      this.#bytes.writeUIntLE((Number(value ?? 0) >>> 0) % 2 ** (8 * size), this.#take(size), size);
    }
  }

  float(value: number): void {
    this.#bytes.writeFloatLE(value, this.#take(4));
  }

  /** References, each null if its target is undefined or never gets a record. */
  link(...targets: (Target | undefined)[]): void {
    for (const target of targets) {
      const at = this.#take(4);
      if (target) this.#links.push([at, target]);
    }
  }

  /** A `List` of references. */
  list(list: Target, items: Target[]): void {
    this.record(list);
    this.whole(4, items.length);
    this.link(...items);
  }

  /** Leaves room for an `i32`, and gives the function that fills it in. */
  later(): (value: number) => void {
    const at = this.#take(4);
    return (value) => this.#bytes.writeInt32LE(value, at);
  }

  /** Chains the links as `linkMap` of assembly/sdk/maps/map.ts reads them. The last leads to `root`. */
  finish(root: Target): { bytes: Buffer; lastLink: number } {
    this.link(root);
    let lastLink: number | undefined;
    for (const [at, target] of this.#links) {
      const place = this.#places.get(target);
      if (place === undefined) continue;
      this.#bytes.writeUInt16LE(place, at);
      this.#bytes.writeUInt16LE(at - (lastLink ?? at), at + 2);
      lastLink = at;
    }
    return { bytes: this.#bytes.subarray(0, this.#size), lastLink: lastLink as number };
  }
}
