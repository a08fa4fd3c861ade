// How an importer says that a file cannot work.

/** Where a fault is. A place that is not a line, such as a pixel or a layer, belongs in the message. */
export interface AssetPosition {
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
    readonly place: AssetPosition = {},
  ) {
    super(message);
  }
}
