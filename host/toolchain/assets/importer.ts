// What an importer is given, what it gives back, and how it says that a file cannot work.
import type { AssetPosition } from "./error.js";
import type { AssetFile } from "./files.js";
import type { Palette } from "./palette.js";

export { AssetError, type AssetPosition } from "./error.js";

export interface ImportContext {
  /** The palette that the game names, if it names one. */
  palette?: Palette;
  /** Tells the author of something that was left out or changed. The build goes on. */
  warn(message: string, place?: AssetPosition): void;
}

export interface AssetModule {
  /** The AssemblyScript that the compiler reads in the file's place. */
  code: string;
  /** The same exports as a `.d.ts` file, for the editor. A module needs none if assembly/types.d.ts says all. */
  declarations?: string;
}

/** Throws an `AssetError`. */
export type Importer = (file: AssetFile, context: ImportContext) => AssetModule;
