// Declares names that index.ts has too.
import "./third";

export let shared = 1;
let count = 100;

export function tick(): void {
  shared = count++ & 1; // other file
}
