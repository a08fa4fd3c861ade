// Cartridges that crash once they are solved, and that chance does not solve. The tests and the benchmark share them.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileC } from "../support/languages.js";

const FOLDER = fileURLToPath(new URL("puzzles", import.meta.url));

/** By kind, which is also the name of its file in puzzles/. */
export const PUZZLES = {
  code: [
    "counted",
    "in_a_hurry",
    "last_twelve",
    "ring",
    "judged_at_the_end",
    "one_flag",
    "packed_in_a_word",
    "on_a_keypad",
  ],
  maze: ["by_presses", "one_index", "deadly_walls", "gliding", "there_and_back", "counting_steps"],
  counter: ["presses", "clicks_on_a_second_button", "draining", "digits", "alternating", "against_the_clock"],
};

/** An optimiser unrolls loops and merges comparisons, so each `level` gives a search another problem. */
export function buildPuzzle(kind, name, level = "-O2") {
  const scratch = mkdtempSync(join(tmpdir(), "cartwheel-"));
  try {
    const output = join(scratch, "puzzle.wasm");
    compileC(FOLDER, [`${kind}.c`], output, [level, "-g", "-mbulk-memory", `-DPUZZLE=${name}`]);
    return new Uint8Array(readFileSync(output));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
