// A JavaScript world like a small runtime's.
import { createContext, runInContext } from "node:vm";

/** Runs `script` with nothing but ECMAScript, WebAssembly and TextDecoder. Returns a function that evaluates more. */
export function runBare(script) {
  const context = createContext({ TextDecoder }, { codeGeneration: { strings: false } });
  const evaluate = (source) => runInContext(source, context);
  // V8 adds these by itself.
  evaluate("delete globalThis.console; delete globalThis.Intl;");
  evaluate(script);
  return evaluate;
}
