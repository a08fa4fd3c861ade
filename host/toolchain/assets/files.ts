// Opens a game's files by the names that other tools wrote, on any system, and stamps each for `dev`.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep, win32 } from "node:path";
import { type Stamps, stampOf } from "../stamps.js";
import { AssetError, type AssetPosition } from "./error.js";

export const MAX_FILE_SIZE = 32 * 2 ** 20;

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** The entry that `name` means. macOS spells accents apart from their letters, and it and Windows ignore case. */
function findEntry(folder: string, name: string): string {
  if (existsSync(join(folder, name)) || !isFolder(folder)) return join(folder, name);
  const entries = readdirSync(folder);
  for (const fold of [(text: string) => text.normalize(), (text: string) => text.normalize().toLowerCase()]) {
    const matches = entries.filter((entry) => fold(entry) === fold(name));
    if (matches.length === 1) return join(folder, matches[0]);
  }
  return join(folder, name);
}

/** The paths that `reference`, in a file of `folder`, may mean, best first. */
function candidates(gameFolder: string, folder: string, reference: string): string[] {
  const names = reference.split(/[\\/]/);
  if (!win32.isAbsolute(reference)) return [names.reduce(findEntry, folder)];
  // An absolute path may be another machine's. Then the file is looked for by ever shorter ends of that path,
  // from the folder of the file that names it and from the game's.
  const ends = names
    .slice(1)
    .flatMap((_, index) => [folder, gameFolder].map((base) => names.slice(index + 1).reduce(findEntry, base)));
  return [resolve(folder, reference), ...ends];
}

/** The files of one game. */
export class AssetFolder {
  readonly #folder: string;
  readonly #stamps: Stamps;

  constructor(folder: string, stamps: Stamps) {
    this.#folder = resolve(folder);
    this.#stamps = stamps;
  }

  /** `reference` is relative to the file called `from`, or else to the game's folder. */
  find(reference: string, from = ""): AssetFile | undefined {
    const paths = candidates(this.#folder, resolve(this.#folder, dirname(from)), reference);
    for (const path of paths) {
      const stats = this.#stamp(path);
      if (!stats?.isFile()) continue;
      const file = relative(this.#folder, path).replaceAll(sep, "/");
      if (stats.size > MAX_FILE_SIZE) {
        throw new AssetError(`the file is over the limit of ${MAX_FILE_SIZE / 2 ** 20} MiB`, { file });
      }
      return new AssetFile(file, readFileSync(path), this);
    }
    return undefined;
  }

  #stamp(path: string) {
    // A missing file may arrive with its accents spelt either way.
    for (const spelling of [path.normalize("NFC"), path.normalize("NFD"), path]) {
      this.#stamps.set(spelling, stampOf(existsSync(spelling) ? statSync(spelling) : undefined));
    }
    return existsSync(path) ? statSync(path) : undefined;
  }
}

export class AssetFile {
  readonly #folder: AssetFolder;

  /** `name` is relative to the game's folder, with forward slashes. */
  constructor(
    readonly name: string,
    readonly bytes: Buffer,
    folder: AssetFolder,
  ) {
    this.#folder = folder;
  }

  /** Without a byte order mark, and with `\n` for each line end. */
  text(): string {
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[this.bytes.toString("hex", 0, 2)] ?? "utf-8";
    return new TextDecoder(encoding).decode(this.bytes).replace(/\r\n?/g, "\n");
  }

  json(): unknown {
    const text = this.text();
    try {
      return JSON.parse(text);
    } catch (error) {
      const [, reason, position] =
        /^(.*?)(?:(?: in JSON)? at position (\d+).*)?$/s.exec(`${(error as Error).message}`) ?? [];
      const lines = text.slice(0, Number(position)).split("\n");
      const place = position ? { line: lines.length, column: lines[lines.length - 1].length + 1 } : {};
      throw this.error(`not valid JSON: ${reason.replace(/\s+/g, " ")}`, place);
    }
  }

  /** Opens a file that this one names, at `place`, by a path from its own folder. */
  open(reference: string, place?: AssetPosition): AssetFile {
    const file = this.find(reference);
    if (!file) throw this.error(`it needs ${JSON.stringify(reference)}, which is missing`, place);
    return file;
  }

  /** As `open`, for a file that need not exist. */
  find(reference: string): AssetFile | undefined {
    return this.#folder.find(reference, this.name);
  }

  /** An error in this file, to throw. */
  error(message: string, place?: AssetPosition): AssetError {
    return new AssetError(message, { ...place, file: this.name });
  }
}
