// What an importer is given, what it gives back, and how it says that a file cannot work.
import type { AssetFile } from "./files.js";
import type { Palette } from "./palette.js";

/** Where a fault is. A place that is not a line, such as a pixel or a layer, belongs in the message. */
export interface Place {
  /** Relative to the game's folder. The default is the file that the game imports. */
  file?: string;
  /** From 1, as is the column. */
  line?: number;
  column?: number;
}

/** A file cannot become part of a game. The message says what and where, and `place` names the file. */
export class AssetError extends Error {
  constructor(
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }
}

export interface ImportContext {
  /** The palette that the game names, if it names one. */
  palette?: Palette;
  /** Tells the author of something that was left out or changed. The build goes on. */
  warn(message: string, place?: Place): void;
}

export interface AssetModule {
  /** The AssemblyScript that the compiler reads in the file's place. */
  code: string;
  /** The same exports as a `.d.ts` file, for the editor. A module needs none if assembly/types.d.ts says all. */
  declarations?: string;
}

/** Throws an `AssetError`. */
export type Importer = (file: AssetFile, context: ImportContext) => AssetModule;
