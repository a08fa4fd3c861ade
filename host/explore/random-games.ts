// The long games of chance, which find what comes only with time: where each goes on from, and how much of a round they get.
import type { Archive } from "./archive.js";
import { type Chain, rootOf } from "./chain.js";
import type { PlayResult } from "./job.js";
import type { Plan } from "./plan.js";
import type { Saves } from "./saves.js";
import { pick, type Random, randomStyle, type Style } from "./styles.js";

/** For each unit of work in the other jobs, they get the most while they find new code, and then less and less. */
const RATIO = { least: 0.4, most: 3 };
/** The work of one job. The greatest takes a few tenths of a second. */
const WORK = { least: 36_000_000, most: 400_000_000 };
/** How many frames a game goes on without new code. */
const PATIENCE = [600, 2000, 6000, 18_000];

interface Game {
  chain: Chain;
  style: Style;
  patience: number;
  lastDepth: number;
}

export class RandomGames {
  readonly #archive: Archive;
  readonly #saves: Saves;
  readonly #random: Random;
  readonly #games: (Game | undefined)[] = [];
  /** All their work, and what that was when they last found new code. */
  #work = 1;
  #workAtFind = 1;
  /** The work that they are owed. */
  #credit = 0;
  #count = 0;

  constructor(archive: Archive, saves: Saves, random: Random) {
    [this.#archive, this.#saves, this.#random] = [archive, saves, random];
  }

  *chains(): Generator<Chain> {
    for (const game of this.#games) if (game) yield game.chain;
  }

  /** Call it with the work of each job of any other kind. */
  earn(work: number): void {
    this.#credit +=
      work * Math.max(RATIO.least, Math.min(RATIO.most, (4 * RATIO.most * this.#workAtFind) / this.#work));
  }

  /** The next job of each of `count` games. */
  plan(count: number): Plan[] {
    const work = Math.max(WORK.least, Math.min(WORK.most, this.#credit / count));
    return Array.from({ length: count }, (_, slot) => {
      const game = this.#games[slot] ?? this.#newGame();
      const tactic = { name: "random", work, frames: Math.max(...PATIENCE) } as const;
      const onEnd = (end: Chain | undefined, result: PlayResult, hasNewCode: boolean): void => {
        this.#work += result.work;
        this.#credit = Math.min(Math.max(0, this.#credit - result.work), count * WORK.most);
        if (hasNewCode) this.#workAtFind = this.#work;
        if (end && hasNewCode) game.lastDepth = end.depth + game.patience;
        this.#games[slot] = end && end.depth < game.lastDepth ? { ...game, chain: end } : undefined;
      };
      return { chain: game.chain, tactic, style: game.style, target: {}, onEnd };
    });
  }

  #newGame(): Game {
    const random = this.#random;
    const isFirst = this.#count++ === 0;
    const goal = random(4) || isFirst ? this.#archive.choose("code", random) : undefined;
    const chain = goal?.state.chain ?? rootOf({ disk: this.#saves.take(random) ?? new Uint8Array() });
    const other = randomStyle(random);
    const style = isFirst
      ? ({ pattern: "mash", player: 0, period: 4 } as const)
      : { ...other, pattern: pick(random, ["mash", "mash", "vary", "vary", other.pattern] as const) };
    const patience = isFirst ? 6000 : pick(random, PATIENCE);
    return { chain, style, patience, lastDepth: chain.depth + patience };
  }
}
