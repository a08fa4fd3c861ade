// Gives any module lines of source, so that probes can be tried on code that no compiler would write.
import { Instructions } from "../../host/wasm/instructions.js";
import { readModule } from "../../host/wasm/module.js";
import { DATA } from "./random-program.js";

const LINES = 6;

/** About every fourth instruction, of whatever kind, begins one of a few lines of `game.ts` or of a library. */
export function randomSourceMap(bytes, random) {
  const segments = [];
  for (const body of readModule(bytes).bodies) {
    const isLibrary = random(4) === 0;
    for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
      code.next();
      if (random(4) === 0) segments.push([code.start, Number(isLibrary || random(5) === 0), random(LINES), 0]);
    }
  }
  return JSON.stringify({ version: 3, sources: ["game.ts", "~lib/library.ts"], names: [], mappings: [segments] });
}

/** One of each kind, for a random program with such a map. */
export const RANDOM_BREAKPOINTS = [
  { file: "game.ts", line: 2 },
  { file: "game.ts", line: 5 },
  { file: "library.ts", line: 3 },
  { function: "count" },
  { write: { global: 1 } },
  { write: { address: DATA.start + 32, size: 200 } },
  { write: { address: DATA.start, type: "i32" } },
];
