// Groups the calls that a loop repeats, so that a tile map is one row of a list and not hundreds.
import type { Call } from "./answers.js";

/** A shorter run is as easy to read call by call. */
const MIN_GROUP = 4;
/** How many calls one turn of a loop may make. */
const MAX_TURN = 8;

export interface CallGroup {
  /** One call, or a run of them from a few places that keep coming again. */
  calls: Call[];
}

/** Where a call comes from, as its author sees it: the game's lines that led to it, whatever a library then did. */
export function callPlace({ name, location: { stack } }: Call): string {
  const own = stack.flatMap(({ source }) => (source?.library === false ? `${source.file}:${source.line}` : []));
  return `${name} ${own.length > 0 ? own : stack.map(({ offset }) => offset)}`;
}

export function groupCalls(calls: Call[]): CallGroup[] {
  const places = calls.map(callPlace);
  const groups: CallGroup[] = [];
  for (let start = 0; start < calls.length; ) {
    // A run reaches at least as far as any of its places soon comes again.
    let last = start;
    for (let at = start; at <= last; at++) {
      const gap = places.slice(at + 1, at + 1 + MAX_TURN).indexOf(places[at]);
      last = Math.max(last, at + 1 + gap);
    }
    const run = calls.slice(start, last + 1);
    const isLoop = run.length >= MIN_GROUP && run.length >= 2 * new Set(places.slice(start, last + 1)).size;
    for (const group of isLoop ? [run] : run.map((call) => [call])) groups.push({ calls: group });
    start = last + 1;
  }
  return groups;
}
