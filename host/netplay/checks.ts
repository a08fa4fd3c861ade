// Finds out whether this page's confirmed game has come apart from the others'.
//
// Each player announces a hash of player 1's machine once a second. The hash with the most players is right, and
// between equals, that of the lowest pad.
import { sha256 } from "@noble/hashes/sha2.js";
import { FRAME_RATE } from "../../assembly/abi.js";

export const CHECK_INTERVAL = FRAME_RATE;
/** How many frames a verdict waits for the hashes of the others. */
const CHECK_WAIT = 2 * CHECK_INTERVAL;
/** Hashes of frames further ahead are not kept. */
const CHECK_HORIZON = 60 * CHECK_INTERVAL;

export const hashOf = (snapshot: Uint8Array): number => new DataView(sha256(snapshot).buffer).getUint32(0);

export class Checks {
  /** By frame, the hash of each pad. */
  readonly #votes = new Map<number, number[]>();
  readonly #own = new Map<number, number>();
  #frame = 0;

  /** Forgets its own hashes, since the confirmed game has been replaced by one at `frame`. */
  reset(frame: number): void {
    this.#own.clear();
    this.#votes.clear();
    this.#frame = frame;
  }

  vote(pad: number, frame: number, hash: number): void {
    if (frame % CHECK_INTERVAL !== 0 || frame <= this.#frame - CHECK_WAIT || frame > this.#frame + CHECK_HORIZON)
      return;
    const votes = this.#votes.get(frame) ?? [];
    votes[pad] = hash;
    this.#votes.set(frame, votes);
  }

  /** Notes this page's hash, and judges an earlier one. If that was wrong, it returns a pad that was right. */
  judge(member: number, isPlayer: boolean, frame: number, hash: number): number | undefined {
    this.#frame = frame;
    this.#own.set(frame, hash);
    if (isPlayer) this.vote(member, frame, hash);
    const judged = frame - CHECK_WAIT;
    const [own, votes = []] = [this.#own.get(judged), this.#votes.get(judged)];
    for (const map of [this.#own, this.#votes]) for (const old of map.keys()) if (old <= judged) map.delete(old);
    const support = votes.map((vote) => votes.filter((each) => each === vote).length);
    const winner = support.indexOf(Math.max(...support.filter(Boolean)));
    return own === undefined || winner < 0 || votes[winner] === own ? undefined : winner;
  }
}
