// Adds up the bytes of a map, and says what they went on once they pass a game's memory.
import { MEMORY_SIZE, PROGRAM_MEMORY } from "../../../../assembly/abi.js";
import { count, type Fields } from "./fields.js";

export const GAME_MEMORY = MEMORY_SIZE - PROGRAM_MEMORY;

export type Use = "levels" | "layers" | "objects" | "tiles" | "pictures" | "properties";

export class MemoryBudget {
  readonly #uses = new Map<Use, number>();
  #total = 0;

  /** `source` is the part of the file that needs the bytes. */
  spend(bytes: number, use: Use, source: Fields): void {
    this.#uses.set(use, (this.#uses.get(use) ?? 0) + bytes);
    this.#total += bytes;
    if (this.#total <= GAME_MEMORY) return;
    const uses = [...this.#uses].sort((a, b) => b[1] - a[1]).map(([name, size]) => `${count(size)} for ${name}`);
    throw source.error(
      `the map is too large for a game's ${count(GAME_MEMORY)} bytes of memory: so far it takes ${uses.join(", ")}`,
    );
  }
}
