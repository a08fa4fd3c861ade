// The snapshots that were used last. Any other state is reached by playing its chain on from the nearest of them.
import { ARRAY_OVERHEAD } from "../replay/byte-table.js";
import { type Chain, changed, packMoves } from "./chain.js";
import type { PlayJob } from "./job.js";

export class Snapshots {
  /** In order of their last use. */
  readonly #deltas = new Map<Chain, Uint8Array>();
  readonly #capacity: number;
  #size = 0;

  /** `capacity` is in bytes. */
  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(chain: Chain, delta: Uint8Array): void {
    this.#remove(chain);
    this.#deltas.set(chain, delta);
    this.#size += delta.length + ARRAY_OVERHEAD;
    if (this.#size <= this.#capacity) return;
    for (const oldest of this.#deltas.keys()) {
      this.#remove(oldest);
      if (this.#size <= 0.9 * this.#capacity) break;
    }
  }

  /** Drops those of all other chains, which they would keep in memory. */
  keepOnly(chains: Set<Chain>): void {
    for (const chain of this.#deltas.keys()) if (!chains.has(chain)) this.#remove(chain);
  }

  /** How a job gets to `chain`, with at least `moves` in its prefix. `known` is its start, and each move of its prefix. */
  routeTo(chain: Chain, moves: number): { known: Chain[]; route: Pick<PlayJob, "origin" | "start" | "prefix"> } {
    const known = [chain];
    let at = chain;
    for (; at.parent && (known.length <= moves || !this.#deltas.has(at)); at = at.parent) known.push(at.parent);
    known.reverse();
    const delta = this.#deltas.get(at);
    if (delta) this.add(at, delta);
    const start = delta && { delta, move: changed(at), depth: at.depth };
    return { known, route: { origin: chain.origin, start, prefix: packMoves(known.slice(1)) } };
  }

  #remove(chain: Chain): void {
    const delta = this.#deltas.get(chain);
    if (delta) this.#size -= delta.length + ARRAY_OVERHEAD;
    this.#deltas.delete(chain);
  }
}
