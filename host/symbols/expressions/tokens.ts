// Splits an expression into names, literals and operators, as C, Rust, Zig and AssemblyScript write them.
import { ExpressionError } from "./error.js";

export interface Token {
  kind: "name" | "number" | "string" | "operator" | "end";
  text: string;
  start: number;
}

/** A dot begins a fraction only before a digit, so that `0..4` is a range. */
const NUMBER = /0[xX][\da-fA-F_]+\w*|\d[\d_]*(\.\d[\d_]*)?([eE][+-]?\d+)?\w*|\.\d+([eE][+-]?\d+)?\w*/y;
const PATTERNS: [Token["kind"], RegExp][] = [
  ["name", /[\p{L}_$#][\p{L}\p{N}_$]*/uy],
  ["number", NUMBER],
  ["string", /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/y],
  ["operator", />>>|[=!]==?|[<>]=|<<|>>|&&|\|\||->|::|\.\.|[-+*/%&|^~!<>?:.()[\]]/y],
];
/** After a value, `.0.1` names fields of tuples. */
const AFTER_VALUE: [Token["kind"], RegExp][] = [["operator", /\.\.?/y], ...PATTERNS];
const AFTER_DOT: [Token["kind"], RegExp][] = [["name", /\d+/y], ...PATTERNS];

function patternsAfter(last: Token | undefined) {
  if (last?.text === ".") return AFTER_DOT;
  return last?.kind === "name" || last?.text === ")" || last?.text === "]" ? AFTER_VALUE : PATTERNS;
}

function complaint(character: string): string {
  if (character === "=") return "an expression cannot assign: write == to compare";
  if (`"'`.includes(character)) return `the string has no closing ${character}`;
  return `${JSON.stringify(character)} has no meaning in an expression`;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  for (;;) {
    while (/\s/.test(text[start] ?? "")) start++;
    if (start === text.length) return [...tokens, { kind: "end", text: "", start }];
    let token: Token | undefined;
    for (const [kind, pattern] of patternsAfter(tokens.at(-1))) {
      pattern.lastIndex = start;
      const match = pattern.exec(text);
      token ??= match ? { kind, text: match[0], start } : undefined;
    }
    if (!token) throw new ExpressionError(complaint(String.fromCodePoint(text.codePointAt(start) as number)));
    tokens.push(token);
    start += token.text.length;
  }
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", 0: "\0" };

export const stringOf = ({ text }: Token): string =>
  text
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|(.))/gi, (_, byte, unit, point, other) =>
      other ? (ESCAPES[other] ?? other) : String.fromCodePoint(Number.parseInt(byte ?? unit ?? point, 16)),
    );

/** A `bigint` for an integer. A suffix, as in `1.5f`, `10u` or `255u8`, says only whether it is a float. */
export function numberOfToken({ text }: Token): number | bigint {
  const plain = text.replaceAll("_", "");
  const integer = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|\d+)(u?l{0,2}|[iu](8|16|32|64|128|size))$/i.exec(plain);
  if (integer) return BigInt(integer[1]);
  const float = /^(\d*\.?\d+(e[+-]?\d+)?)(f(32|64)?)?$/i.exec(plain);
  if (!float) throw new ExpressionError(`${text} is not a number`);
  return Number(float[1]);
}
