// Runs the importers for one build of a game, and collects what they report.
import type { Problem } from "../problems.js";
import type { Stamps } from "../stamps.js";
import { AssetFolder } from "./files.js";
import { AssetError, type AssetPosition, type Importer } from "./importer.js";
import { importerFor } from "./index.js";
import { type Palette, readPalette } from "./palette.js";

interface Report {
  problems: Problem[];
  warnings: Problem[];
  stamps: Stamps;
}

export class GameAssets {
  readonly palette?: Palette;
  /** By the imported file's name. A file that failed has null, and keeps the declarations of its last good build. */
  readonly declarations = new Map<string, string | null>();

  readonly #folder: AssetFolder;
  readonly #report: Report;
  /** A game that needs a heap is compiled twice, and each importer should speak once. */
  readonly #modules = new Map<string, string | null>();

  constructor(folder: string, report: Report) {
    this.#folder = new AssetFolder(folder, report.stamps);
    this.#report = report;
    try {
      this.palette = readPalette(this.#folder);
    } catch (error) {
      this.#fail("package.json", error as Error);
    }
  }

  /** The code for a file that has an importer: null if it is missing, and empty if it has a problem. */
  moduleOf(name: string): string | null {
    if (!this.#modules.has(name)) this.#modules.set(name, this.#import(name));
    return this.#modules.get(name) ?? null;
  }

  #import(name: string): string | null {
    const warn = (message: string, place?: AssetPosition) => {
      this.#report.warnings.push({ ...place, file: place?.file ?? name, message });
    };
    try {
      const file = this.#folder.find(name);
      if (!file) return null;
      const { code, declarations } = (importerFor(name) as Importer)(file, { palette: this.palette, warn });
      if (declarations) this.declarations.set(name, declarations);
      return code;
    } catch (error) {
      this.#fail(name, error as Error);
      this.declarations.set(name, null);
      return "";
    }
  }

  #fail(name: string, error: Error): void {
    // Any other error means that the file is not shaped as its tool saves it, or that the system refused to read it.
    const { place, message } =
      error instanceof AssetError ? error : new AssetError(`cannot be read (${error.message})`);
    this.#report.problems.push({ ...place, file: place.file ?? name, message });
  }
}
