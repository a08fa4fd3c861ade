// One search and one stretch of random input, each on this thread, for the sections that compare the two.
import { Search } from "../../host/explore/search.js";
import { DebugInfo } from "../../host/symbols/debug-info.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { playByChance } from "../explore/chance.js";

function stopwatch() {
  const start = performance.now();
  return () => (performance.now() - start) / 1000;
}

/** The time includes building the probes. Returns the search, and how long it took. */
export async function searchFor(seconds, bytes, isDone = (_search) => false) {
  const elapsed = stopwatch();
  const search = new Search(loadCartridge({ bytes }), new DebugInfo(bytes));
  await search.run({ isOver: () => elapsed() >= seconds || isDone(search) });
  return { search, seconds: elapsed() };
}

export function chanceFor(seconds, bytes) {
  const elapsed = stopwatch();
  return playByChance(bytes, () => elapsed() >= seconds);
}
