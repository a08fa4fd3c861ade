// The input that leads to a state. Chains form a tree, so the many states that a search keeps share their beginnings.
import type { FrameInput } from "../replay/input-log.js";
import { InputLog } from "../replay/input-log.js";
import type { Replay } from "../replay/replay.js";

/** One input, held for some frames: a line of a replay. */
export interface Move {
  /** The four gamepads, with the first in the lowest byte. */
  pads: number;
  x: number;
  y: number;
  clicks: number;
  frames: number;
}

/** What a game starts from. */
export type Origin = Pick<Replay, "disk" | "state">;

/** A move, and all that came before it. A root has no parent and lasts no frames. */
export interface Chain extends Move {
  parent?: Chain;
  origin: Origin;
  /** The frames from the origin to the end of this move. */
  depth: number;
}

export const IDLE: Move = { pads: 0, x: 0, y: 0, clicks: 0, frames: 0 };

export function rootOf(origin: Origin, { pads, x, y, clicks }: Move = IDLE, depth = 0): Chain {
  return { pads, x, y, clicks, frames: 0, parent: undefined, origin, depth };
}

export function extend(parent: Chain, move: Move, frames = move.frames): Chain {
  const { pads, x, y, clicks } = move;
  return { pads, x, y, clicks, frames, parent, origin: parent.origin, depth: parent.depth + frames };
}

/** A copy of a move with some changes. It leaves behind the parent of a move that is also a chain. */
export function changed({ pads, x, y, clicks, frames }: Move, changes: Partial<Move> = {}): Move {
  return { pads, x, y, clicks, frames, ...changes };
}

/** The last `count` moves of a chain, or all of them, in the order of play. */
export function movesOf(chain: Chain, count = Number.POSITIVE_INFINITY): Chain[] {
  const moves: Chain[] = [];
  for (let at = chain; at.parent && moves.length < count; at = at.parent) moves.push(at);
  return moves.reverse();
}

export const isSameInput = (a: Move, b: Move): boolean =>
  a.pads === b.pads && a.x === b.x && a.y === b.y && a.clicks === b.clicks;

export function inputOf({ pads, x, y, clicks }: Move): FrameInput {
  return {
    gamepads: [pads & 255, (pads >> 8) & 255, (pads >> 16) & 255, pads >>> 24],
    mouse: { x, y, buttons: clicks },
  };
}

export function replayOf(origin: Origin, moves: Move[]): Replay {
  const inputs = new InputLog();
  for (const move of moves) inputs.push(inputOf(move), move.frames);
  return { ...origin, inputs };
}

/** A replay's input, in moves of at most `longest` frames. */
export function* movesOfReplay({ inputs }: Replay, longest: number): Generator<Move> {
  let move = IDLE;
  for (const { gamepads, mouse } of inputs) {
    const pads = gamepads.reduce((all, buttons, player) => all | (buttons << (8 * player)), 0);
    const next = { pads, x: mouse.x, y: mouse.y, clicks: mouse.buttons, frames: 1 };
    if (move.frames > 0 && move.frames < longest && isSameInput(move, next)) move.frames++;
    else {
      if (move.frames > 0) yield move;
      move = next;
    }
  }
  if (move.frames > 0) yield move;
}

const FIELDS = 5;

/** Moves cross between threads as numbers, which are copied far faster than objects. */
export function packMoves(moves: Move[]): Int32Array {
  const packed = new Int32Array(FIELDS * moves.length);
  for (const [index, { pads, x, y, clicks, frames }] of moves.entries()) {
    packed.set([pads, x, y, clicks, frames], FIELDS * index);
  }
  return packed;
}

export function unpackMoves(packed: Int32Array): Move[] {
  const moves: Move[] = [];
  for (let at = 0; at < packed.length; at += FIELDS) {
    moves.push({
      pads: packed[at],
      x: packed[at + 1],
      y: packed[at + 2],
      clicks: packed[at + 3],
      frames: packed[at + 4],
    });
  }
  return moves;
}

/** New chains that grow from known ones. Each has a number: the known ones first, and then these in order. */
export interface NewChains {
  moves: Int32Array;
  parents: number[];
}

/** Numbers the chains that a job reports, and gathers the moves that its receiver does not have. */
export class NewChainWriter {
  readonly #numbers: Map<Chain, number>;
  readonly #added: Chain[] = [];

  constructor(known: Chain[]) {
    this.#numbers = new Map(known.map((chain, index) => [chain, index]));
  }

  numberOf(chain: Chain): number {
    const unnumbered: Chain[] = [];
    for (let at = chain; !this.#numbers.has(at); at = at.parent as Chain) unnumbered.push(at);
    for (const each of unnumbered.reverse()) {
      this.#numbers.set(each, this.#numbers.size);
      this.#added.push(each);
    }
    return this.#numbers.get(chain) as number;
  }

  finish(): NewChains {
    return { moves: packMoves(this.#added), parents: this.#added.map(({ parent }) => this.numberOf(parent as Chain)) };
  }
}

/** Returns every chain by its number. */
export function readNewChains(known: Chain[], { moves, parents }: NewChains): Chain[] {
  const chains = [...known];
  for (const [index, move] of unpackMoves(moves).entries()) chains.push(extend(chains[parents[index]], move));
  return chains;
}
