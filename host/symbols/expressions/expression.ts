// Expressions name values, in one language for cartridges of every language. docs/expressions.md describes it.
//
// `compileExpression` parses one and resolves its names for one place in the code, or for none, and then only globals
// are in reach. The result can be evaluated at any number of stops there. It only reads: it assigns nothing and runs
// none of the game's code. Whatever is wrong with one, when it is compiled or when it is evaluated, is an
// `ExpressionError` whose message is for its author. listing.ts lists the variables that an expression could name.
import type { DebugInfo } from "../debug-info.js";
import type { Scope, Stopped } from "../program.js";
import { summarize } from "../values/summary.js";
import { type Value, valueOfDatum } from "../values/value.js";
import { compile } from "./compile.js";
import { ExpressionError } from "./error.js";
import { Names } from "./names.js";
import { isTrue, numberOfOperand, see } from "./operand.js";
import { parse } from "./parse.js";
import { splitTemplate } from "./template.js";

export { ExpressionError };

export interface Expression {
  text: string;
  /** The wasm locals that it reads. */
  locals: number[];
  /** A value that is not there is no error, but says so. Using one in a sum or a comparison is an error. */
  evaluate(stopped: Stopped): Value;
  /** These two read at once and keep nothing, so they suit a condition or a graph. */
  test(stopped: Stopped): boolean;
  number(stopped: Stopped): number;
}

/** The message of a log point, as in `x is {hero.x}`. */
export interface Template {
  text: string;
  locals: number[];
  /** It never throws: the cause of an error stands in angle brackets. */
  format(stopped: Stopped): string;
}

export function compileExpression(text: string, debugInfo: DebugInfo, scope?: Scope): Expression {
  const names = new Names(debugInfo, scope);
  const evaluate = compile(parse(text), names);
  const name = text.trim();
  return {
    text,
    locals: [...names.locals],
    evaluate: (stopped) => valueOfDatum(evaluate(stopped), stopped.memory, name, name),
    test: (stopped) => isTrue(evaluate(stopped), stopped.memory, name),
    number: (stopped) => Number(numberOfOperand(evaluate(stopped), stopped.memory, name).value),
  };
}

export function compileTemplate(text: string, debugInfo: DebugInfo, scope?: Scope): Template {
  const names = new Names(debugInfo, scope);
  const parts = splitTemplate(text).map((part) => {
    if (typeof part === "string") return () => part;
    const evaluate = compile(parse(part.expression), names);
    return (stopped: Stopped) => {
      try {
        const datum = evaluate(stopped);
        const view = see(datum, stopped.memory, part.expression.trim());
        const summary = summarize(datum, stopped.memory);
        // A string is part of the message, so it needs no quotes.
        return view.kind === "text" ? summary.replace(/^"(.*)"(…?)$/, "$1$2") : summary;
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        return `<${error.message}>`;
      }
    };
  });
  return { text, locals: [...names.locals], format: (stopped) => parts.map((part) => part(stopped)).join("") };
}

/** What is wrong with an expression whatever its names mean, if anything is. */
export function syntaxErrorIn(text: string): string | undefined {
  try {
    parse(text);
    return undefined;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return error.message;
  }
}
