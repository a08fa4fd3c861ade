// What is wrong with an expression, in words for its author.
import type { Missing } from "../values/datum.js";

export class ExpressionError extends Error {
  /** `missing` is set if the expression is sound but a value in it is not there. */
  constructor(
    message: string,
    readonly missing?: Missing,
  ) {
    super(message);
  }
}

/** How many letters must be added, removed, changed or swapped to make one name the other. */
function editDistance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = isSwap ? rows[i - 2][j - 2] + 1 : rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, changed);
    }
  }
  return rows[a.length][b.length];
}

/** The end of a message about a name that does not exist. It is empty if no name is near. */
export function suggestion(wanted: string, names: Iterable<string>): string {
  let best = { name: "", distance: Math.min(Math.floor((wanted.length + 1) / 3), 3) + 1 };
  for (const name of names) {
    if (Math.abs(name.length - wanted.length) >= best.distance) continue;
    const distance = editDistance(wanted.toLowerCase(), name.toLowerCase());
    if (distance < best.distance) best = { name, distance };
  }
  return best.name && `. Did you mean ${best.name}?`;
}
