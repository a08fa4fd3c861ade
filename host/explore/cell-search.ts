// A search within the search, after Go-Explore: it sorts states into cells by one projection, and plays on from the
// cells that it has visited least. It starts with no cell seen, so a maze is new again once the key is in hand.
import type { KeptState } from "./archive.js";
import type { Chain } from "./chain.js";
import type { PlayResult, Projection, Target } from "./job.js";
import type { Random, Style } from "./styles.js";
import { setBit } from "./tables.js";

const MAX_CELLS = 8192;
/** A job that passes through a cell is one visit, and one that starts there is this many. */
const VISITS_OF_A_TRY = 2;
/** A few new cells in a job are headway, which earns more jobs. A great many come from something that moves by itself. */
const NEW_CELLS = { steady: 24, runaway: 200 };

const wordsOf = (projection: Projection): string =>
  typeof projection === "string" ? projection : `${projection.map(({ word }) => word).sort()}`;

export class CellSearch {
  readonly target: Target;
  readonly #words: string;
  readonly #seen: Uint8Array;
  readonly #cells = new Map<number, KeptState & { visits: number }>();
  #jobsLeft: number;
  /** The jobs since the last new cell. */
  failures = 0;

  /** `seen` is the shared table of its slot. It ends after `jobs` that make no headway. */
  constructor(
    slot: number,
    seen: Uint8Array,
    projection: Projection,
    start: KeptState,
    readonly jobs: number,
  ) {
    this.target = { cellSearch: { slot, projection } };
    this.#words = wordsOf(projection);
    this.#seen = seen.fill(0);
    this.#cells.set(-1, { ...start, visits: 0 });
    this.#jobsLeft = jobs;
  }

  get isOver(): boolean {
    const { size } = this.#cells;
    return this.#jobsLeft <= 0 || size >= MAX_CELLS || this.failures > 12 + 4 * Math.sqrt(size);
  }

  get states(): Iterable<KeptState> {
    return this.#cells.values();
  }

  /** Whether it sorts states by the same words, however coarsely. */
  watches(projection: Projection): boolean {
    return wordsOf(projection) === this.#words;
  }

  /** The least visited cell, give or take some chance. Among equals, the newest. */
  choose(random: Random): KeptState {
    let [chosen, fewest] = [this.#cells.get(-1), Number.POSITIVE_INFINITY];
    for (const cell of this.#cells.values()) {
      const visits = cell.visits * (1 + random(3));
      if (visits <= fewest) [chosen, fewest] = [cell, visits];
    }
    const cell = chosen as KeptState & { visits: number };
    cell.visits += VISITS_OF_A_TRY;
    return cell;
  }

  merge({ cells }: PlayResult, chains: Chain[], style: Style, hasNewCode: boolean): void {
    const { size } = this.#cells;
    this.failures++;
    for (let at = 0; at < cells.length && this.#cells.size < MAX_CELLS; at += 2) {
      const [key, chain] = [cells[at], chains[cells[at + 1]]];
      const cell = this.#cells.get(key);
      if (cell) {
        cell.visits++;
        if (chain.depth < cell.chain.depth) cell.chain = chain;
      } else {
        setBit(this.#seen, key);
        this.#cells.set(key, { chain, style, tries: 0, visits: 1 });
        this.failures = 0;
      }
    }
    const found = this.#cells.size - size;
    const isSteady = found > 0 && found <= NEW_CELLS.steady;
    if (hasNewCode) this.#jobsLeft = this.jobs;
    else if (found > NEW_CELLS.runaway) this.#jobsLeft = 0;
    else this.#jobsLeft = Math.min(this.jobs, this.#jobsLeft + (isSteady ? 4 : -1));
  }
}
