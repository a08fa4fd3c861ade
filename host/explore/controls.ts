// Learns from surveys which parts of the state the buttons control, and which of those are the player's position.
//
// Left and right move a position to different values, and up and down mostly leave it alone. A timer changes whatever
// is pressed, a count of moves takes the same value for two buttons, and every button stirs a random generator.
import type { Coordinate } from "./job.js";
import { pick, type Random } from "./styles.js";
import { FEW_VALUES } from "./tables.js";

interface Candidate {
  score: number;
  /** The logarithms of its least change, and of its usual one. */
  least: number;
  usual: number;
  /** Whether a button has ever lowered it. None lowers a count of moves. */
  hasFallen: boolean;
}

/** The buttons of each axis, by their place in `BUTTONS`. A jump is vertical. */
const AXES = [
  [0, 1],
  [2, 3, 4],
];
/** Old surveys fade, since another part of the game may steer other things. */
const FADING = 0.97;
const FORGOTTEN = 0.05;
/** Of seven tries, a word whose high byte takes more values than this is a random number. */
const STIRRED_VALUES = 4;
const RECENT_BYTES = 12;

export class Controls {
  /** For each axis, by word. */
  readonly #candidates = AXES.map(() => new Map<number, Candidate>());
  /** By byte: how much more often it has changed by itself than by a button. */
  readonly #drift = new Map<number, number>();

  /** The bytes that a button has changed, with the latest last. */
  readonly #changed = new Set<number>();
  readonly #variety: Uint8Array;

  /** `variety` is that of the search's tables. */
  constructor(variety: Uint8Array) {
    this.#variety = variety;
  }

  learn(survey: number[][]): void {
    for (const candidates of this.#candidates) {
      for (const [word, candidate] of candidates) {
        candidate.score *= FADING;
        if (Math.abs(candidate.score) < FORGOTTEN) candidates.delete(word);
      }
    }
    for (const [word, start, waited, ...pressed] of survey) {
      // The low byte of a random generator can look steered, so its high byte speaks for the whole word.
      const isStirred = new Set([waited, ...pressed].map((value) => value >>> 24)).size > STIRRED_VALUES;
      for (let byte = 0; byte < 4; byte++) {
        const differs = (value: number): boolean => (((value ^ waited) >> (8 * byte)) & 255) !== 0;
        const results = pressed.filter(differs).map((value) => (value >> (8 * byte)) & 255);
        const vote = isStirred ? 2 : isSteered(results) ? -1 : Number(differs(start) || results.length > 0);
        if (results.length > 0) this.#changed.delete(4 * word + byte);
        if (results.length > 0 && !isStirred) this.#changed.add(4 * word + byte);
        this.#drift.set(4 * word + byte, (this.#drift.get(4 * word + byte) ?? 0) + vote);
      }
      const mask = this.#maskOf(word);
      this.#vote(
        word,
        waited & mask,
        pressed.map((value) => value & mask),
      );
    }
  }

  /** A guess at the position, with one or two words for each axis. It is empty if nothing is steered. */
  guessPosition(random: Random): Coordinate[] {
    const coarseness = pick(random, [0, 0, 1, 1, 2]);
    // A player who turns and then walks has both coordinates on one axis.
    const width = pick(random, [1, 1, 2]);
    return this.#candidates.flatMap((candidates) => {
      const steered = [...candidates].filter(([, { score }]) => score > 0).sort(([, a], [, b]) => b.score - a.score);
      const fallen = steered.filter(([, { hasFallen }]) => hasFallen);
      const ranked = fallen.length > 0 ? fallen : steered;
      const chosen = ranked
        .slice(0, 6)
        .filter((_, rank) => random(rank + 2) === 0)
        .slice(0, 2);
      return (chosen.length > 0 && random(2) ? chosen : ranked.slice(0, width)).map(([word, { least, usual }]) => {
        const shift = coarseness === 0 ? Math.max(least, usual - 3) : usual + coarseness - 1;
        return { word, mask: this.#maskOf(word), shift: Math.min(31, Math.floor(shift)) };
      });
    });
  }

  /** Up to four bytes that the buttons change and that take few values. Together they may say how far a puzzle is. */
  guessProgress(random: Random): Coordinate[] {
    const bytes = [...this.#changed].filter((byte) => this.#variety[byte] <= FEW_VALUES).slice(-RECENT_BYTES);
    for (const count = 2 + random(3); bytes.length > count; ) bytes.splice(random(bytes.length), 1);
    return bytes.map((byte) => ({ word: byte >> 2, mask: 255 << (8 * (byte & 3)), shift: 0 }));
  }

  /** A word may hold a position in some of its bytes and a timer in another. */
  #maskOf(word: number): number {
    let mask = 0;
    for (let byte = 0; byte < 4; byte++) if ((this.#drift.get(4 * word + byte) ?? 0) <= 0) mask |= 255 << (8 * byte);
    return mask;
  }

  #vote(word: number, waited: number, pressed: number[]): void {
    const changes = AXES.map((buttons) => buttons.map((button) => Math.abs(pressed[button] - waited)).filter(Boolean));
    const isPosition = isSteered(pressed.filter((value) => value !== waited));
    for (const [axis, sizes] of changes.entries()) {
      if (sizes.length === 0) continue;
      const size = Math.log2(Math.min(...sizes));
      const candidate = this.#candidates[axis].get(word) ?? { score: 0, least: size, usual: size, hasFallen: false };
      // The way that the player faces answers both axes.
      candidate.score += !isPosition ? -1 : changes[1 - axis].length > 0 ? 0.25 : 1;
      candidate.hasFallen ||= pressed.some((value) => value < waited);
      candidate.least = Math.min(candidate.least, size);
      candidate.usual += (size - candidate.usual) / 4;
      this.#candidates[axis].set(word, candidate);
    }
  }
}

/** `results` are the values that buttons gave and waiting did not. */
function isSteered(results: number[]): boolean {
  return results.length > 0 && results.length < 6 && new Set(results).size === results.length;
}
