// The few cell searches that run side by side: which goes on next, and what takes the place of one that has ended.
import type { KeptState } from "./archive.js";
import { CellSearch, wordsOf } from "./cell-search.js";
import type { Chain } from "./chain.js";
import type { Controls } from "./controls.js";
import type { Projection } from "./job.js";
import { pick, type Random } from "./styles.js";
import { CELL_SEARCHES, type Tables } from "./tables.js";

/** After this many jobs with no new cell, a cell search makes way for one from a landmark. */
const STALE = 30;

export class CellSearches {
  readonly #tables: Tables;
  readonly #controls: Controls;
  readonly #random: Random;
  readonly #slots: (CellSearch | undefined)[] = [];
  /** By the words of a projection that was poor: the count of jobs until which it rests. */
  readonly #restsUntil = new Map<string, number>();
  /** The last landmark that one of them reached. From there the same places are worth another visit. */
  #sequel?: { projection: Projection; start: KeptState };

  constructor(tables: Tables, controls: Controls, random: Random) {
    [this.#tables, this.#controls, this.#random] = [tables, controls, random];
  }

  *chains(): Generator<Chain> {
    if (this.#sequel) yield this.#sequel.start.chain;
    for (const cellSearch of this.#slots) for (const { chain } of cellSearch?.states ?? []) yield chain;
  }

  endAll(): void {
    this.#slots.length = 0;
    this.#sequel = undefined;
  }

  noteLandmark({ projection }: CellSearch, start: KeptState): void {
    if (typeof projection !== "string") this.#sequel = { projection, start };
  }

  /** Call it between rounds. Here and below, `jobs` counts those of the whole search so far. */
  renew(jobs: number): void {
    for (const [slot, cellSearch] of this.#slots.entries()) {
      if (!cellSearch?.isOver) continue;
      this.#slots[slot] = undefined;
      if (cellSearch.isPoor) this.#restsUntil.set(cellSearch.words, 1.5 * jobs + 100);
    }
    if (!this.#sequel) return;
    const slots = Array.from({ length: CELL_SEARCHES }, (_, slot) => this.#slots[slot]);
    const spare = slots.findIndex((cellSearch) => !cellSearch || cellSearch.failures > STALE);
    if (spare < 0) return;
    this.#begin(spare, this.#sequel.projection, this.#sequel.start, jobs);
    this.#sequel = undefined;
  }

  /** The one that gets the next job, if any is worth it. A new one starts from `someState`. */
  choose(jobs: number, someState: () => KeptState): CellSearch | undefined {
    const random = this.#random;
    // Of two, the one that found a cell more lately goes on.
    const [one, other] = [random(CELL_SEARCHES), random(CELL_SEARCHES)];
    const failuresOf = (slot: number): number => this.#slots[slot]?.failures ?? 0;
    const slot = failuresOf(one) <= failuresOf(other) ? one : other;
    if (this.#slots[slot]) return this.#slots[slot];

    const projection = this.#guessProjection();
    const words = wordsOf(projection);
    const twin = this.#slots.find((cellSearch) => cellSearch?.words === words);
    if (twin) return twin;
    if (jobs < (this.#restsUntil.get(words) ?? 0)) return this.#slots[random(CELL_SEARCHES)];
    return this.#begin(slot, projection, someState(), jobs);
  }

  #guessProjection(): Projection {
    const [random, controls] = [this.#random, this.#controls];
    const words = random(5) === 0 ? [] : random(3) ? controls.guessPosition(random) : controls.guessProgress(random);
    return words.length > 0 ? words : pick(random, ["picture", "rare values"] as const);
  }

  #begin(slot: number, projection: Projection, start: KeptState, jobs: number): CellSearch {
    // Most guesses are poor, so most cell searches are short. A large maze needs one of the few long ones.
    const length = Math.round((80 + jobs / 10) * pick(this.#random, [1, 1, 2, 4]));
    this.#slots[slot] = new CellSearch(slot, this.#tables.cells[slot], projection, start, length);
    return this.#slots[slot];
  }
}
