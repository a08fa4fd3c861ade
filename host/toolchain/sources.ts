// The files that the compiler sees: the game's own, this package's under `cartwheel/`, and a module for each file that
// has an importer. No name holds a path of the machine, so a game builds to the same bytes in any folder.
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Node, Parser } from "assemblyscript";
import asc from "assemblyscript/asc";
import { PACKAGE_ROOT } from "../package-root.js";
import { MAX_FILE_SIZE } from "./assets/files.js";
import { GameAssets } from "./assets/game-assets.js";
import { importerFor } from "./assets/index.js";
import { adaptGame, PRELUDE } from "./parsed-game.js";
import type { Problem } from "./problems.js";
import { type Stamps, stampOf, statIfAny } from "./stamps.js";

/** The compiler adds `.ts` to whatever a game imports. This is the file meant, if it is one that has an importer. */
const assetName = (path: string) => (path.endsWith(".ts") && importerFor(path.slice(0, -3)) ? path.slice(0, -3) : null);

/** The name that a person sees for one of the compiler's. */
export const sourceName = (path: string): string => (assetName(path) ?? path).replace(/^~lib\/(?=cartwheel\/)/, "");

/** The lines of an imported file's module mean nothing to its author. */
function placeOf({ range: { source, start } }: Node): Omit<Problem, "message"> {
  const file = sourceName(source.normalizedPath);
  return assetName(source.normalizedPath) ? { file } : { file, line: source.lineAt(start), column: source.columnAt() };
}

/** Reads for the compiler, which asks for many files that do not exist. Give it to the compiler as a transform too. */
export class Sources {
  readonly #folder: string;
  readonly problems: Problem[] = [];
  readonly warnings: Problem[] = [];
  /** Each path of the game's that was asked for, found or not. A change to any other cannot change the build. */
  readonly stamps: Stamps = new Map();
  readonly assets: GameAssets;

  readonly #texts = new Map<string, string>();

  constructor(folder: string) {
    this.#folder = folder;
    this.assets = new GameAssets(folder, this);
  }

  /** The text of a source that the compiler has read, by the compiler's name for it. */
  textOf(name: string): string | null {
    return this.#texts.get(name) ?? asc.libraryFiles[name.slice("~lib/".length, -".ts".length)] ?? null;
  }

  async read(name: string): Promise<string | null> {
    const asset = assetName(name);
    const text = (await this.#readText(name)) ?? (asset && this.assets.moduleOf(asset));
    if (text !== null) this.#texts.set(name.replaceAll("\\", "/").replace(/.*node_modules\//, "~lib/"), text);
    return text;
  }

  async #readText(name: string): Promise<string | null> {
    const ours = /(?:^|[\\/])(?:node_modules|~lib)[\\/]cartwheel[\\/](?!.*node_modules)(.*)/.exec(name)?.[1];
    const path = ours ? join(PACKAGE_ROOT, "assembly", ours) : resolve(this.#folder, name);
    const found = await statIfAny(path);
    if (!ours) this.stamps.set(path, stampOf(found));
    if (!found?.isFile()) return null;
    try {
      if (found.size > MAX_FILE_SIZE) throw new Error(`the file is over the limit of ${MAX_FILE_SIZE / 2 ** 20} MiB`);
      return new TextDecoder().decode(await readFile(path)).replaceAll("\r\n", "\n");
    } catch (error) {
      this.problems.push({ file: name, message: (error as Error).message });
      return "";
    }
  }

  /** The compiler calls this once it has read every file. */
  afterParse(parser: Parser): void {
    const { prelude, strangers } = adaptGame(parser, this.assets.palette);
    this.#texts.set(PRELUDE, prelude);
    for (const { node, message } of strangers) this.warnings.push({ ...placeOf(node), message });
  }
}
