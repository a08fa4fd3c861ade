// A game's disk, kept in a file among the user's data.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { DISK_SIZE } from "../../assembly/abi.js";
import type { Prepared } from "../wasm/prepared.js";

/** The file is this line, and then the bytes of the disk. */
const HEADER = Buffer.from("cartwheel disk 1\n");

export class SaveFile {
  readonly path: string;
  /** Why the newest disk is not in the file. The game plays on. */
  failure?: string;
  /** A file that could not be read may still be somebody's progress, so it is never replaced. */
  #isForeign = false;

  /** A game with an id keeps its save when it is rebuilt. Any other cartridge has its own. */
  constructor({ id, hash }: Prepared) {
    const name = id === undefined ? hash : `id-${createHash("sha256").update(id).digest("hex")}`;
    const data = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
    this.path = join(data, "cartwheel", "saves", `${name}.disk`);
  }

  read(): Uint8Array | undefined {
    try {
      const bytes = readFileSync(this.path);
      const disk = bytes.subarray(HEADER.length);
      if (HEADER.equals(bytes.subarray(0, HEADER.length)) && disk.length <= DISK_SIZE) return disk;
      this.failure = `${this.path} is not a save that this release can read, and was left alone`;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") this.failure = (error as Error).message;
    }
    this.#isForeign = !!this.failure;
    return undefined;
  }

  /** The old save is whole until the new one is. */
  write(disk: Uint8Array): void {
    if (this.#isForeign) return;
    const draft = `${this.path}.${process.pid}`;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(draft, Buffer.concat([HEADER, disk]));
      renameSync(draft, this.path);
      this.failure = undefined;
    } catch (error) {
      this.failure = (error as Error).message;
    }
  }
}
