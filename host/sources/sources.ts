// Finds on the disk the source files that a cartridge's DWARF names.
//
// `readSources(path, bytes)` gives their texts, as `CartridgeSource.sources`. `locateSources` gives their paths, for an
// editor. A recorded path may be another machine's, so only its end counts: the file is the one in the project that has
// the most of that end.
//
// Anybody may have written the cartridge, and what is read here may be served. So it reads only a file that the debug
// information names, that is within the project once every link is followed, and that is not hidden. A file that
// cannot be found or read is left out, and nothing here throws for it.
import { realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";
import { readDwarf } from "../symbols/dwarf/dwarf.js";
import type { SourceFile } from "../symbols/program.js";
import type { CartridgeSource } from "../timeline/cartridge.js";
import { CartError } from "../wasm/cart-error.js";
import { readModule } from "../wasm/module.js";
import { validate } from "../wasm/validate.js";
import { foldersUpToProject } from "./project.js";

const MAX_FILES = 2000;
/** How many names at the end of a recorded path are compared. */
const MAX_NAMES = 12;
const MAX_FILE_SIZE = 4 * 2 ** 20;
const MAX_TOTAL_SIZE = 32 * 2 ** 20;

interface Match {
  /** The real path. */
  path: string;
  size: number;
  /** The end of the recorded path that led to it. */
  ending: string;
}

/** The usual hidden files are keys and settings. `..` counts as hidden too. */
const isHidden = (name: string): boolean => name.startsWith(".");

function projectFilesOf(file: Uint8Array): SourceFile[] {
  const bytes = new Uint8Array(file);
  try {
    validate(bytes);
    const files = readDwarf(readModule(bytes))?.files ?? [];
    return files.filter(({ recordedPath }) => recordedPath).slice(0, MAX_FILES);
  } catch (error) {
    // Whoever runs the cartridge says what is wrong with it.
    if (error instanceof CartError) return [];
    throw error;
  }
}

function fileWithin(project: string, candidate: string): Omit<Match, "ending"> | undefined {
  try {
    const stats = statSync(candidate, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const path = realpathSync.native(candidate);
    const inner = relative(project, path);
    return isAbsolute(inner) || inner.split(sep).some(isHidden) ? undefined : { path, size: stats.size };
  } catch {
    return undefined;
  }
}

function bestMatch(recordedPath: string, folders: string[]): Match | undefined {
  const names = recordedPath.split("/").slice(-MAX_NAMES);
  for (let first = names.findLastIndex(isHidden) + 1; first < names.length; first++) {
    // The project's own folder comes first, since a build folder can hold stale copies.
    for (const folder of folders.toReversed()) {
      const file = fileWithin(folders[folders.length - 1], join(folder, ...names.slice(first)));
      if (file) return { ...file, ending: names.slice(first).join("/") };
    }
  }
  return undefined;
}

/** A file that fits several recorded paths, as `mod.rs` can, goes to the one that it fits best, or else to none. */
function matchSources(cartridge: string, bytes: Uint8Array): [string, Match][] {
  const files = projectFilesOf(bytes);
  const folders = files.length > 0 ? foldersUpToProject(cartridge) : [];
  const matches = files.flatMap(({ name, recordedPath = "" }): [string, Match][] => {
    const match = bestMatch(recordedPath, folders);
    return match ? [[name, match]] : [];
  });
  // `src/lib.rs` ends the path of a crate beside the project too, but only the project's own has that as its name.
  const closeness = ([name, { ending }]: [string, Match]): number => ending.length + Number(ending === name);
  return matches.filter(
    (a) => !matches.some((b) => a !== b && a[1].path === b[1].path && closeness(b) >= closeness(a)),
  );
}

/** The real path of each file of the project that the cartridge's DWARF names, by `SourceFile.name`. */
export const locateSources = (cartridge: string, bytes: Uint8Array): Map<string, string> =>
  new Map(matchSources(cartridge, bytes).map(([name, { path }]) => [name, path]));

/** The texts of those files, by `SourceFile.name`. Undefined if there are none. */
export async function readSources(cartridge: string, bytes: Uint8Array): Promise<CartridgeSource["sources"]> {
  const texts: [string, string][] = [];
  let room = MAX_TOTAL_SIZE;
  for (const [name, { path, size }] of matchSources(cartridge, bytes)) {
    const content = size <= Math.min(MAX_FILE_SIZE, room) && (await readFile(path).catch(() => undefined));
    if (!content || content.includes(0)) continue;
    room -= size;
    texts.push([name, new TextDecoder().decode(content).replaceAll("\r\n", "\n")]);
  }
  return texts.length > 0 ? Object.fromEntries(texts) : undefined;
}
