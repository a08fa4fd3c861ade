// A cache of things that are dear to make and dear to keep, such as probed builds.

export class Recent<Item> {
  readonly #items = new Map<string, Item>();

  /** It keeps this many, and drops the one that was used longest ago. */
  constructor(readonly capacity: number) {}

  get(key: string, make: () => Item): Item {
    const item = this.#items.get(key) ?? make();
    this.#items.delete(key);
    this.#items.set(key, item);
    if (this.#items.size > this.capacity) this.#items.delete(this.#items.keys().next().value as string);
    return item;
  }
}
