// The saves that the game has written and that the search has yet to boot with.
import { sameBytes } from "../arrays.js";
import type { PlayResult } from "./job.js";
import type { Random } from "./styles.js";

const MAX_WAITING = 256;
const MAX_REMEMBERED = 64;

export class Saves {
  /** Those in which some byte has a value that it never had, and the others. */
  readonly #novel: Uint8Array[] = [];
  readonly #ordinary: Uint8Array[] = [];
  readonly #tried: Uint8Array[] = [];

  add({ disk, isNovel }: PlayResult["saves"][number], random: Random): void {
    const waiting = isNovel ? this.#novel : this.#ordinary;
    if ([this.#tried, waiting].some((disks) => disks.some((other) => sameBytes(other, disk)))) return;
    if (waiting.length === MAX_WAITING) waiting.splice(random(MAX_WAITING), 1);
    waiting.push(disk);
  }

  /** The newest has often come furthest, but an older one may be the only one with some flag set. */
  take(random: Random): Uint8Array | undefined {
    const waiting = this.#novel.length > 0 ? this.#novel : this.#ordinary;
    const [disk] = waiting.splice(random(2) ? -1 : random(waiting.length), 1);
    if (disk && this.#tried.push(disk) > MAX_REMEMBERED) this.#tried.shift();
    return disk;
  }
}
