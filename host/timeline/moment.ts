// Positions in a game. Frame N always means "once frame N has run".

/** The frame that stands for the start-up code. */
export const BOOT = -1;

export interface Moment {
  frame: number;
  /**
   * A place within that frame's run. It is a whole number that grows as the frame runs, though not by ones, and it
   * holds for one build of the game. Without one, the frame has ended.
   */
  step?: number;
}

/** Negative if `a` comes first, and 0 if they are the same. */
export function compareMoments(a: Moment, b: Moment): number {
  const last = Number.MAX_SAFE_INTEGER;
  return a.frame - b.frame || (a.step ?? last) - (b.step ?? last);
}
