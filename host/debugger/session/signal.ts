/** Tells whoever listens that something has changed. */
export class Signal {
  readonly #listeners = new Set<() => void>();

  /** Returns the function that ends the listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(): void {
    for (const listener of this.#listeners) listener();
  }
}
