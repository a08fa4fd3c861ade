// Plays ahead on the build with marks, and says which stretches are worth playing again with all the probes.
import { type Chain, extend, inputOf, type Move } from "./chain.js";
import type { Observer } from "./observer.js";
import type { Runner } from "./runner.js";

/** A stretch ends with the move that brings it to this much work, which is a millisecond or two. */
const STRETCH_WORK = 4_000_000;

export interface Stretch {
  moves: Move[];
  end: Chain;
  /** Whether it ran new code, had the costliest frame so far, or could not go on. */
  hasNews: boolean;
}

/** `scout` is at `from`. It plays at least one move, and begins none once it has played `maxFrames`. */
export function scoutStretch(
  scout: Runner,
  observer: Observer,
  from: Chain,
  source: Iterator<Move>,
  maxFrames: number,
): Stretch {
  const stretch: Stretch = { moves: [], end: from, hasNews: false };
  const lastWork = scout.work + STRETCH_WORK;
  do {
    const move: Move = source.next().value;
    const input = inputOf(move);
    stretch.moves.push(move);
    stretch.end = extend(stretch.end, move);
    for (let frame = 0; frame < move.frames; frame++) {
      if (scout.step(input)) return { ...stretch, hasNews: true };
      if (scout.cost > observer.greatestCost) stretch.hasNews = true;
    }
  } while (scout.work < lastWork && stretch.end.depth - from.depth < maxFrames);
  scout.report((block) => {
    if (!observer.hasReached(block)) stretch.hasNews = true;
  });
  return stretch;
}
