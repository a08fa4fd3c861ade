// Finds the play by which to judge a cartridge that comes with no replay: a short search for its worst.
import { movesOf, replayOf } from "../explore/chain.js";
import { percentOf, type Share } from "../explore/coverage.js";
import { Search } from "../explore/search.js";
import { randomPlay } from "../replay/random-play.js";
import { inputLogOf, type Replay } from "../replay/replay.js";
import { DebugInfo } from "../symbols/debug-info.js";
import { type CartridgeSource, loadCartridge } from "../timeline/cartridge.js";
import { CartError } from "../wasm/cart-error.js";
import { count, type Finding, finding } from "./finding.js";

/** It is limited by work and not by the clock, so that `check` always says the same. Either takes a second or two. */
const MAX_FRAMES = 200_000;
const MAX_WORK = 3e9;

export interface Searched {
  play: Replay;
  /** In instructions. Missing for a cartridge that cannot run. */
  coverage?: Share;
  findings: Finding[];
}

/**
 * The play leads to the earliest crash, or else to the costliest frame. Random input then carries it on to `minFrames`,
 * so that the usual frame can be judged too. No game of the search is longer than `maxFrames`.
 */
export async function searchForPlay(source: CartridgeSource, minFrames: number, maxFrames?: number): Promise<Searched> {
  let search: Search;
  try {
    search = new Search(loadCartridge(source), new DebugInfo(source.bytes, source.sourceMap), { maxDepth: maxFrames });
    const isOver = (): boolean => search.stops.size > 0 || search.work >= MAX_WORK;
    await search.run({ frames: Math.min(MAX_FRAMES, 100 * (maxFrames ?? MAX_FRAMES)), isOver });
  } catch (error) {
    // Playing it says why it cannot run.
    if (error instanceof CartError)
      return { play: { disk: new Uint8Array(), inputs: randomPlay(minFrames) }, findings: [] };
    throw error;
  }
  const [stop] = [...search.stops.values()].sort((a, b) => a.chain.depth - b.chain.depth);
  const chain = (stop ?? search.archive.costliest)?.chain;
  const found = replayOf(chain?.origin ?? { disk: new Uint8Array() }, chain ? movesOf(chain) : []);
  const inputs = inputLogOf(found);
  for (const input of randomPlay(Math.max(0, minFrames - inputs.length))) inputs.push(input);
  const coverage = search.reached;
  const text =
    `a search of ${count(search.frames)} frames reached ${percentOf(coverage)} of the code. ` +
    `To ${stop ? "get the crash as a replay" : "search further"}: cartwheel explore CART`;
  return { play: { ...found, inputs }, coverage, findings: [finding("coverage", "ok", text)] };
}
