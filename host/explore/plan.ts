// A job as the main thread knows it: what it is for, and who hears of its end.
import type { Goal } from "./archive.js";
import type { CellSearch } from "./cell-search.js";
import type { Chain } from "./chain.js";
import type { PlayResult, Tactic, Target } from "./job.js";
import type { Style } from "./styles.js";

export interface Plan {
  chain: Chain;
  tactic: Tactic;
  style: Style;
  target: Target;
  goal?: Goal;
  cellSearch?: CellSearch;
  /** Hears where the job ended, or that it crashed. */
  onEnd?: (end: Chain | undefined, result: PlayResult, hasNewCode: boolean) => void;
}
