// Tests a game by playing it: searches for inputs that reach new code and new states, and hands back what went wrong.
//
//   const { crashes, costliest, coverage, screens } = await explore(loadCartridge(source), { frames: 100_000 });
//
// probes.ts builds the cartridge with a counter in each block and a measure of how close each comparison came.
// archive.ts keeps each state that set a record or gave a byte a new value, planner.ts chooses which to play on from,
// and tactics.ts does that, on the threads of pool.ts. Beside that, random-games.ts has a scout play at random on the
// faster build of marks.ts. search.ts runs these in rounds, and findings.ts shrinks and confirms the result.
// It needs no source, and writes no file: page.ts and lcov.ts give the text of two.
//
// A search that is limited by frames depends only on the cartridge, the seed and the replays that it starts from.
import { DebugInfo } from "../symbols/debug-info.js";
import type { Cartridge } from "../timeline/cartridge.js";
import { type Coverage, coverageOf } from "./coverage.js";
import { type CostliestFrame, type FoundCrash, findingsOf } from "./findings.js";
import type { Screen } from "./screens.js";
import { Search, type SearchOptions } from "./search.js";

export interface ExploreOptions extends SearchOptions {
  /** It stops at the first of these two, or else when `stop` says. */
  seconds?: number;
  frames?: number;
  /** Ends the search, which keeps what it has. */
  stop?: AbortSignal;
  /** Ends the shrinking that follows, and leaves each replay as short as it has become. */
  stopShrinking?: AbortSignal;
  /** Is called after each round. */
  onProgress?(search: Search): void;
  /** Is called when the search is over, before the shrinking. */
  onSearched?(search: Search): void;
}

export interface Exploration {
  seed: number;
  /** How many it played in all. */
  frames: number;
  crashes: FoundCrash[];
  /** Missing if no frame ran to its end. */
  costliest?: CostliestFrame;
  coverage: Coverage;
  screens: Screen[];
}

export async function explore(cartridge: Cartridge, options: ExploreOptions): Promise<Exploration> {
  const { seconds = Number.POSITIVE_INFINITY, frames, seed = 1, stop, stopShrinking } = options;
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const debugInfo = new DebugInfo(cartridge.bytes, cartridge.sourceMap);
  const search = new Search(cartridge, debugInfo, { ...options, seed });
  stopShrinking?.addEventListener("abort", () => Atomics.store(search.tables.skipShrinking, 0, 1));
  try {
    await search.run({
      frames,
      isOver: () => elapsed() >= seconds || !!stop?.aborted,
      onRound: () => options.onProgress?.(search),
    });
    const searched = { seed, frames: search.frames, screens: search.screenSet.screens };
    options.onSearched?.(search);
    const coverage = coverageOf(debugInfo, search.blocks, (block) => search.hasReached(block));
    return { ...searched, coverage, ...(await findingsOf(search, cartridge)) };
  } finally {
    await search.pool.close();
  }
}
