// What the tests of values and expressions share.
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { ExpressionError } from "../../host/symbols/expressions/expression.js";
import { chain, START } from "../inspect/support.js";

export const GAMES = fileURLToPath(new URL("games", import.meta.url));

/** An expression's summary at a moment or in a function of its stack, or else the message of its error. */
export function show(state, expression) {
  try {
    return state.evaluate(expression).summary;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return `error: ${error.message}`;
  }
}

/** `wanted` has what `show` should give for each expression. */
export function expectShown(state, wanted) {
  expect(Object.fromEntries(Object.keys(wanted).map((text) => [text, show(state, text)]))).toEqual(wanted);
}

/** A value and those within it, to a depth. Of a long list it takes the first few and the last. */
export function* descendants(value, depth) {
  yield value;
  if (depth === 0) return;
  const last = value.childCount > 20 ? value.children(value.childCount - 1) : [];
  for (const child of [...value.children(0, 20), ...last]) yield* descendants(child, depth - 1);
}

/** Each part of each global must be found again by its own expression. Returns how many there were. */
export function expectPartsToNameThemselves(state) {
  const parts = state.globals().flatMap((value) => [...descendants(value, 4)]);
  expectShown(state, Object.fromEntries(parts.map(({ expression, summary }) => [expression, summary])));
  return parts.length;
}

/** Each number that an argument or a local has at some step, as `function name = 3`, and the names that were removed. */
export async function localsSeen(inspector) {
  const seen = { numbers: new Set<string>(), removed: new Set<string>() };
  for (const moment of await chain(START, (from) => inspector.stepFrom(from, "in", "forwards"))) {
    const { stack } = await inspector.stateAt(moment);
    for (const { site, variables } of stack.filter(({ site }) => site.source?.library === false)) {
      for (const { name, number, missing, childCount } of variables()) {
        if (missing === "removed") seen.removed.add(`${site.function} ${name}`);
        else if (number !== undefined && childCount === 0) seen.numbers.add(`${site.function} ${name} = ${number}`);
      }
    }
  }
  return seen;
}
