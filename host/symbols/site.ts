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
  /** The one to show: the innermost that is the game's own and is not handling a panic, or else the innermost. */
  site: Site;
  /** Innermost first. */
  stack: Site[];
}

/** Where Rust's and Zig's libraries begin a panic. From there they may call a handler that is the game's own. */
const PANIC = /^(core::panicking::|std::panicking::begin_panic|debug\.(FullPanic|panic)|builtin\.panic)/;
/** Rust's release builds keep the names of functions, and those tell its library and the bindings. */
const RUST_LIBRARY = /^<?(core|std|alloc|panic_abort|__rustc|\w+::wasm4)::|^_*rust_/;

/** Picks the site to show of a stack, which is innermost first and not empty. */
export function locationOf(stack: Site[]): Location {
  const outsidePanic = stack.slice(stack.findLastIndex((site) => PANIC.test(site.function)) + 1);
  const site =
    outsidePanic.find(({ source }) => source && !source.library) ??
    outsidePanic.find((each) => !RUST_LIBRARY.test(each.function));
  return { site: site ?? stack[0], stack };
}
