// The one way in which a command writes files: the old ones stay, or all the new ones take their place, whole.
//
// `writeFiles` takes a map from path to content. It writes a draft beside each file, and renames the drafts only when
// all are on the disk. Ctrl+C takes effect before the first rename or after the last. It makes missing folders, keeps a
// file's permissions, and writes through a symbolic link. A pipe or a device has nothing to keep, and is written as it is.
//
// It does not judge whether a file should be replaced. Call `guardOutputs` (guard.ts) before the work begins.
// growing-file.ts gathers content that is too long to hold in memory, and folder.ts works out what to change in a folder.
import { chmod, chown, copyFile, link, mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { draftIn, type Place, placeOf } from "./place.js";
import { Stream } from "./stream.js";
import { cannotWrite } from "./write-error.js";

export type Content = string | Uint8Array | Iterable<Uint8Array>;

/** By path. `undefined` removes a file. */
export type Changes = Map<string, Content | undefined>;

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** How long to wait before each further try, in milliseconds. */
const RENAME_WAITS = [20, 80, 400, 1000];

/** Runs `work` to its end, and only then lets a signal end the process. `work` may ask whether one has come. */
async function holdingSignals(work: (interrupted: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  const hold = (signal: NodeJS.Signals) => controller.abort(signal);
  for (const signal of SIGNALS) process.on(signal, hold);
  try {
    await work(controller.signal);
  } finally {
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, hold);
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
  }
}

/** Windows refuses to replace a file while a virus scanner, an indexer or a server has it open. */
async function renamePatiently(from: string, to: string): Promise<void> {
  for (const wait of RENAME_WAITS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!/^(EPERM|EACCES|EBUSY)$/.test(`${(error as NodeJS.ErrnoException).code}`)) throw error;
    }
    await setTimeout(wait);
  }
  await rename(from, to);
}

class Replacement {
  readonly place: Place;
  readonly #content?: Content;
  readonly #draft: string;
  readonly #backup: string;

  constructor(place: Place, content?: Content) {
    this.place = place;
    this.#content = content;
    [this.#draft, this.#backup] = [draftIn(dirname(place.real)), draftIn(dirname(place.real))];
  }

  async prepare(needsBackup: boolean, signal: AbortSignal): Promise<void> {
    const { real, stats } = this.place;
    await mkdir(dirname(real), { recursive: true });
    // A memory card's file system has no links.
    if (stats && needsBackup) await link(real, this.#backup).catch(() => copyFile(real, this.#backup));
    if (this.#content === undefined) return;
    const file = await open(this.#draft, "wx");
    try {
      await writeFile(file, this.#content, { signal });
      await file.datasync();
    } finally {
      await file.close();
    }
    if (!stats) return;
    // Not every user or file system may set these, and the content matters more.
    await Promise.allSettled([
      chmod(this.#draft, Number(stats.mode)),
      chown(this.#draft, Number(stats.uid), Number(stats.gid)),
    ]);
  }

  apply(): Promise<void> {
    const { path, real } = this.place;
    return this.#content === undefined ? rm(path) : renamePatiently(this.#draft, real);
  }

  undo(): Promise<void> {
    const { real, stats } = this.place;
    return stats ? renamePatiently(this.#backup, real) : rm(real);
  }

  async cleanUp(): Promise<void> {
    await Promise.allSettled([rm(this.#draft), rm(this.#backup)]);
  }
}

async function replaceAll(replacements: Replacement[], interrupted: AbortSignal): Promise<void> {
  const applied: Replacement[] = [];
  let current = replacements[0];
  try {
    // Nothing can fail after the last rename, so the last file needs no backup.
    for (current of replacements) await current.prepare(current !== replacements.at(-1), interrupted);
    interrupted.throwIfAborted();
    for (current of replacements) {
      await current.apply();
      applied.push(current);
    }
  } catch (error) {
    await Promise.allSettled(applied.map((replacement) => replacement.undo()));
    throw cannotWrite(current.place.path, error);
  } finally {
    await Promise.all(replacements.map((replacement) => replacement.cleanUp()));
  }
}

/** Throws a `WriteError` that names the file at fault. */
export async function writeFiles(changes: Changes): Promise<void> {
  const replacements: Replacement[] = [];
  for (const [path, content] of changes) {
    const place = placeOf(path);
    if (!place.isStream) replacements.push(new Replacement(place, content));
    else if (content !== undefined) new Stream(place).end(content);
  }
  await holdingSignals((interrupted) => replaceAll(replacements, interrupted));
}
