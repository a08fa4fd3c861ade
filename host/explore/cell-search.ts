// A search within the search, after Go-Explore: it sorts states into cells by one projection, and plays on from the
// cells that it has visited least. It starts with no cell seen, so a maze is new again once the key is in hand.
import type { KeptState } from "./archive.js";
import type { Chain } from "./chain.js";
import type { PlayResult, Projection, Target } from "./job.js";
import type { Random, Style } from "./styles.js";
import { setBit } from "./tables.js";

const MAX_CELLS = 8192;
const FEW_CELLS = 40;
/** A job that passes through a cell is one visit, and one that starts there is this many. */
const VISITS_OF_A_TRY = 2;
/** A job of a slow game makes fewer moves than this, and counts as only that part of one. */
const LOOKS_OF_A_JOB = 40;
/** A player often comes back to a place. Cells that hold a clock or a count of moves never come back. */
const ONE_WAY = { steps: 200, returns: 0.02 };

/** The same for two projections that sort states by the same words, however coarsely. */
export const wordsOf = (projection: Projection): string =>
  typeof projection === "string" ? projection : `${projection.map(({ word }) => word).sort()}`;

export class CellSearch {
  readonly target: Target;
  readonly words: string;
  readonly #seen: Uint8Array;
  readonly #cells = new Map<number, KeptState & { visits: number }>();
  #jobsLeft: number;
  #steps = 0;
  #returns = 0;
  /** The jobs since the last new cell. */
  failures = 0;
  #hasRunAway = false;

  /** `seen` is the shared table of its slot. It ends after `jobs` that make no headway. */
  constructor(
    slot: number,
    seen: Uint8Array,
    readonly projection: Projection,
    start: KeptState,
    readonly jobs: number,
  ) {
    this.target = { cellSearch: { slot, projection } };
    this.words = wordsOf(projection);
    this.#seen = seen.fill(0);
    this.#cells.set(-1, { ...start, visits: 0 });
    this.#jobsLeft = jobs;
  }

  get isOver(): boolean {
    const { size } = this.#cells;
    return this.#jobsLeft <= 0 || size >= MAX_CELLS || this.failures > 12 + Math.min(size, 8 * Math.sqrt(size));
  }

  /** Whether its cells have told nothing of where the player is, by being far too many or too few. */
  get isPoor(): boolean {
    return this.#hasRunAway || this.#cells.size < FEW_CELLS;
  }

  get states(): Iterable<KeptState> {
    return this.#cells.values();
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

  merge({ cells, walk }: PlayResult, chains: Chain[], style: Style, hasLandmark: boolean): void {
    const { size } = this.#cells;
    const effort = Math.min(1, walk.looks / LOOKS_OF_A_JOB);
    this.failures += effort;
    for (let at = 0; at < cells.length && this.#cells.size < MAX_CELLS; at += 2) {
      const [key, chain] = [cells[at], chains[cells[at + 1]]];
      const cell = this.#cells.get(key);
      if (cell) {
        cell.visits += effort;
        if (chain.depth < cell.chain.depth) cell.chain = chain;
      } else {
        setBit(this.#seen, key);
        this.#cells.set(key, { chain, style, tries: 0, visits: 1 });
        this.failures = 0;
      }
    }
    const found = this.#cells.size - size;
    this.#steps += walk.steps;
    this.#returns += walk.returns;
    const isOneWay = this.#steps >= ONE_WAY.steps && this.#returns < ONE_WAY.returns * this.#steps;
    this.#hasRunAway = !hasLandmark && isOneWay;
    if (hasLandmark) this.#jobsLeft = this.jobs;
    else if (this.#hasRunAway) this.#jobsLeft = 0;
    else this.#jobsLeft = Math.min(this.jobs + size, this.#jobsLeft + (found > 0 ? 4 + found : -effort));
  }
}
