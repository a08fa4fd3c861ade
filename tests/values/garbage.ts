// A game may hold anything in its memory, and its values must still open without a crash or a hang.
import fc from "fast-check";
import { expect } from "vitest";
import { descendants } from "./support.js";

/** A small number may be a length or a tag, and a middling one an address. */
const WORD = fc.oneof(fc.nat(40), fc.integer({ min: 6560, max: 0x5000 }), fc.integer());

/** Overwrites words that are in use in the memory of a state, and opens all its globals. Some must then be unreadable. */
export function expectGarbageToOpen(state) {
  const clean = state.memory.slice();
  const words = new Int32Array(state.memory.buffer);
  const used = [...words.keys()].filter((index) => words[index] !== 0);
  let unreadable = 0;
  const damage = fc.array(fc.tuple(fc.constantFrom(...used), WORD), {
    minLength: used.length >> 2,
    size: "max",
    maxLength: used.length,
  });
  try {
    const property = fc.property(fc.noBias(damage), (changes) => {
      state.memory.set(clean);
      for (const [index, word] of changes) words[index] = word;
      for (const global of state.globals()) {
        JSON.stringify(global);
        for (const { missing } of descendants(global, 2)) unreadable += Number(missing === "unreadable");
      }
    });
    fc.assert(property, { seed: 15, numRuns: 15, endOnFailure: true });
  } finally {
    state.memory.set(clean);
  }
  expect(unreadable).toBeGreaterThan(0);
}
