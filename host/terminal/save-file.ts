// A game's disk, kept in a file among the user's data. native/boards/desktop/save.c follows the same rules:
//   - The file is replaced whole or not at all. A write that fails is tried again each second, and on leaving.
//   - It is replaced only while it holds what this game last read or wrote. If another terminal has saved since, or
//     the file cannot be read, this game saves beside it from then on, and says so.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { DISK_SIZE } from "../../assembly/abi.js";
import type { Prepared } from "../wasm/prepared.js";

/** The file is this line, and then the bytes of the disk. */
const HEADER = Buffer.from("cartwheel disk 1\n");
/** A write waits for the drive, so a game that saves on every frame is written no more often than this. */
const WRITE_INTERVAL_MS = 1000;

/** Unlike `writeFiles` this is synchronous, since it must end before the program is suspended or a signal ends it. */
function replaceFile(path: string, content: Buffer): void {
  const draft = `${path}.${process.pid}`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { flush: true });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export class SaveFile {
  readonly #path: string;
  /** The game's newest disk, and the one that the file held when this game last read or wrote it. */
  #newest: Uint8Array = new Uint8Array(0);
  #known: Uint8Array = this.#newest;
  #isUnwritten = false;
  #triedAt = Number.NEGATIVE_INFINITY;
  /** Why the last write failed. */
  #failure?: string;
  /** Where this game saves while the file is another's. */
  #aside?: { path: string; isUnreadable: boolean };
  readonly #warnings = new Set<string>();

  /** A game with an id keeps its save when it is rebuilt. Any other cartridge has its own. */
  constructor({ id, hash }: Pick<Prepared, "id" | "hash">) {
    const name = id === undefined ? hash : `id-${createHash("sha256").update(id).digest("hex")}`;
    const data = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
    this.#path = join(data, "cartwheel", "saves", `${name}.disk`);
  }

  /** A few words for the status line, while saving is not as it should be. */
  get notice(): string | undefined {
    if (this.#failure) return "CANNOT SAVE";
    if (this.#aside) return this.#aside.isUnreadable ? "CANNOT SAVE: SET ASIDE" : "NEWER SAVE: R LOADS IT";
    return undefined;
  }

  /** The disk to boot with. It is the file's, unless this game has one that it could not write. */
  load(): Uint8Array {
    this.flush();
    const stored = this.#read();
    if (stored?.length && !this.#isUnwritten) {
      this.#newest = this.#known = stored;
      this.#aside = undefined;
    }
    if (!stored) this.#stepAside(true);
    return this.#newest;
  }

  save(disk: Uint8Array): void {
    this.#newest = disk;
    this.#isUnwritten = true;
  }

  /** Call it often, with the time in milliseconds. */
  tend(now: number): void {
    if (!this.#isUnwritten || now - this.#triedAt < WRITE_INTERVAL_MS) return;
    this.#triedAt = now;
    this.flush();
  }

  flush(): void {
    if (!this.#isUnwritten) return;
    const stored = this.#read();
    const holds = (disk: Uint8Array): boolean => stored?.equals(disk) ?? false;
    if (stored?.length !== 0 && !holds(this.#known) && !holds(this.#newest)) this.#stepAside(!stored);
    const path = this.#aside?.path ?? this.#path;
    try {
      replaceFile(path, Buffer.concat([HEADER, this.#newest]));
    } catch (error) {
      this.#failure = (error as Error).message;
      return;
    }
    if (this.#aside) this.#warnings.add(`this game's save is in ${path}: to play on from it, rename it to the other`);
    this.#known = this.#newest;
    this.#isUnwritten = false;
    this.#failure = undefined;
  }

  /** Writes what is left, and returns what the player should be told. */
  close(): string[] {
    this.flush();
    if (!this.#failure) return [...this.#warnings];
    // The screen is the last place that can hold it.
    const base64 = Buffer.concat([HEADER, this.#newest]).toString("base64");
    return [`could not save: ${this.#failure}`, `to keep the save, decode this base64 into ${this.#path}: ${base64}`];
  }

  /** A missing file is an empty disk. Gives nothing for a file that is there and is no save that we can read. */
  #read(): Buffer | undefined {
    try {
      const bytes = readFileSync(this.#path);
      const disk = bytes.subarray(HEADER.length);
      return HEADER.equals(bytes.subarray(0, HEADER.length)) && disk.length <= DISK_SIZE ? disk : undefined;
    } catch (error) {
      return ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "") ? Buffer.alloc(0) : undefined;
    }
  }

  #stepAside(isUnreadable: boolean): void {
    if (this.#aside) return;
    this.#aside = { path: `${this.#path}.aside-${Date.now()}-${process.pid}`, isUnreadable };
    const why = isUnreadable ? "it is not a save that this release can read" : "another game has saved there since";
    this.#warnings.add(`could not save in ${this.#path}: ${why}, so it was left alone`);
  }
}
