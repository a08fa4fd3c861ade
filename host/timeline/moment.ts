// Positions in a game. Frame N always means "once frame N has run".

/** The frame that stands for the start-up code. */
export const BOOT = -1;

export interface Moment {
  frame: number;
  /** A step within that frame: just after the call with this index in its list. Without one, the frame has ended. */
  step?: number;
}
