// Splits the message of a log point into its words and its expressions.
import { ExpressionError } from "./error.js";
import { MAX_LENGTH } from "./parse.js";

/** A doubled brace stands for itself. An expression ends at the first brace that is not in a string. */
const PART = /\{\{|\}\}|\{((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^"'{}])*)\}|[^{}]+|./gs;

export function splitTemplate(text: string): (string | { expression: string })[] {
  if (text.length > MAX_LENGTH) throw new ExpressionError(`a message has at most ${MAX_LENGTH} characters`);
  return Array.from(text.matchAll(PART), ([part, expression]) => {
    if (part === "{") throw new ExpressionError("a { has no closing }. Write {{ for the brace itself");
    if (expression !== undefined) return { expression };
    return part === "{{" || part === "}}" ? part[0] : part;
  });
}
