// Waits for a save in a project whose build is somebody else's command, so that nothing says which files it reads.
//
// Any change between builds is a save. A change during a build may be the command's own doing, so it counts only for a
// file that people edit, and only if the content is new. A file that starts several builds in a row that way is taken
// to be generated.
import { createHash } from "node:crypto";
import { type Dirent, existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isShared } from "../sources/project.js";
import { POLL_MILLISECONDS, type Stamps, stampOf } from "./stamps.js";

/** Hidden files and editors' backups, packages, and what compilers leave. Cargo keeps settings in `.cargo`. */
const IGNORED =
  /^\.(?!cargo$)|^#|~$|^(node_modules|zig-cache|zig-out|CMakeFiles)$|\.(o|obj|log|tmp|replay|wasm(\.map)?)$/;
/** Source, art and build files. */
const EDITED =
  /\.([ch](c|h|pp|xx)?|inc|rs|zig|zon|go|odin|nim|c3|nelua|wat|ts|toml|png|aseprite|ase|tmx|tsx)$|([Mm]akefile|CMakeLists\.txt)$/;

/** The nearest are watched first. */
const MAX_ENTRIES = 10_000;
const MAX_COMPARED_SIZE = 2 ** 20;
/** An editor that saves by itself can do so during many slow builds in a row. */
const MAX_BUILDS_IN_A_ROW = { saved: 20, other: 2 };
/** For this long after a build, what it wrote may still be changing, as a log behind `tee` is. */
const SETTLE_MILLISECONDS = 1000;

/** A file can go at any moment, and a folder can be closed to us. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const statOf = (path: string): Stats | undefined => ifReadable(() => statSync(path));

function contentOf(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_COMPARED_SIZE) return stampOf(stats);
  return ifReadable(() => createHash("sha256").update(readFileSync(path)).digest("hex"));
}

const changesBetween = (before: Stamps, after: Stamps): string[] =>
  [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));

export class ProjectWatcher {
  readonly #folders: string[];
  readonly #warn: (message: string) => void;
  /** The files that have changed between builds, which people therefore edit. */
  readonly #saved = new Set<string>();
  /** For each file, how many builds in a row it has changed during. */
  #streaks = new Map<string, number>();
  readonly #sources = new Set<string>();
  #stamps: Stamps = new Map();
  #written = new Set<string>();
  #isStale = false;
  #hasWarnedOfSize = false;

  constructor(folders: string[], warn: (message: string) => void) {
    this.#folders = folders;
    this.#warn = warn;
  }

  /** Watches these too, in case a scan of the folders does not reach them. */
  follow(sources: string[]): void {
    for (const path of sources) {
      this.#sources.add(path);
      if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(statOf(path)));
    }
  }

  async during<Result>(build: () => Promise<Result>): Promise<Result> {
    const before = this.#scan();
    const edited = [...before.keys()].filter((path) => EDITED.test(path) || this.#saved.has(path));
    const contents = new Map(edited.map((path) => [path, contentOf(path)]));
    const result = await build();
    this.#stamps = this.#scan();
    const changes = changesBetween(before, this.#stamps);
    const saves = changes.filter((path) => contents.has(path) && contents.get(path) !== contentOf(path));
    this.#written = new Set(changes.filter((path) => !contents.has(path)));
    this.#streaks = new Map(saves.map((path) => [path, (this.#streaks.get(path) ?? 0) + 1]));
    this.#isStale = [...this.#streaks].some(
      ([path, streak]) => streak < MAX_BUILDS_IN_A_ROW[this.#saved.has(path) ? "saved" : "other"],
    );
    return result;
  }

  /** Resolves at once if something was saved during the last build. */
  async untilSaved(): Promise<void> {
    if (this.#isStale) return;
    const settled = performance.now() + SETTLE_MILLISECONDS;
    let hasSave = false;
    for (let scanTime = 0; ; ) {
      // A large project is scanned less often, so that watching takes little of the processor.
      await setTimeout(Math.max(POLL_MILLISECONDS, scanTime * 10));
      const began = performance.now();
      const stamps = this.#scan();
      scanTime = performance.now() - began;
      const changes = changesBetween(this.#stamps, stamps).filter(
        (path) => began > settled || !this.#written.has(path),
      );
      // What `make clean` removes, and what the last build wrote, is not thereby a file that people edit.
      for (const path of changes) if (stamps.has(path) && !this.#written.has(path)) this.#saved.add(path);
      this.#stamps = stamps;
      // One more look lets an editor finish saving all its files.
      if (hasSave) return;
      hasSave = changes.length > 0;
    }
  }

  #scan(): Stamps {
    const stamps: Stamps = new Map(Array.from(this.#sources, (path) => [path, stampOf(statOf(path))]));
    const folders = new Set(this.#folders);
    let count = 0;
    for (const folder of folders) {
      // Of a home folder, only the files that are directly in it are the game's.
      const isProject = !this.#folders.includes(folder) || !isShared(folder);
      const entries: Dirent[] = ifReadable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
      for (const entry of entries.filter(({ name }) => !IGNORED.test(name))) {
        if (++count > MAX_ENTRIES) return this.#cutShort(stamps);
        const path = join(folder, entry.name);
        // Cargo marks `target` as a cache in this standard way.
        if (!entry.isDirectory()) stamps.set(path, stampOf(statOf(path)));
        else if (isProject && !existsSync(join(path, "CACHEDIR.TAG"))) folders.add(path);
      }
    }
    return stamps;
  }

  #cutShort(stamps: Stamps): Stamps {
    if (!this.#hasWarnedOfSize) this.#warn(`only the nearest ${MAX_ENTRIES} files and the game's sources are watched`);
    this.#hasWarnedOfSize = true;
    return stamps;
  }
}
