// Places in a cartridge's code.

/** An instruction of the cartridge. */
export interface Site {
  /** Its byte offset in the file. */
  offset: number;
  /** Its function's name, or else its index, as in `function 12`. */
  function: string;
  /** Lines and columns count from 1. `library` marks the SDK and the standard library. */
  source?: { file: string; line: number; column: number; library: boolean };
}

export interface Location {
  /** The one to show: the innermost in the game's own source, or else the innermost. */
  site: Site;
  /** Innermost first. */
  stack: Site[];
}
