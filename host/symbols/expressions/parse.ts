// Turns the text of an expression into a tree. Parser libraries read JavaScript, which has no `->`, `::`, `*p` or `t.0`.
import { ExpressionError } from "./error.js";
import { numberOfToken, stringOf, type Token, tokenize } from "./tokens.js";

export const MAX_LENGTH = 1000;
const MAX_NESTING = 50;

type Form =
  | { kind: "number"; value: number | bigint }
  | { kind: "string"; value: string; isCharacter: boolean }
  /** `a::b::c`. Zig's `.flying` is a case of whichever enum has it. */
  | { kind: "name"; path: string[]; isCase?: boolean }
  | { kind: "member"; object: Syntax; name: string }
  | { kind: "index"; object: Syntax; index: Syntax; end?: Syntax }
  | { kind: "call"; callee: Syntax; argument?: Syntax }
  | { kind: "unary"; operator: string; operand: Syntax }
  | { kind: "binary"; operator: string; left: Syntax; right: Syntax }
  | { kind: "choice"; condition: Syntax; yes: Syntax; no: Syntax };

/** `text` is its part of the expression, by which an error names it. */
export type Syntax = Form & { text: string };

/** Loosest first. Bit operators bind tighter than comparisons, as in Rust and Zig, so `keys & 1 != 0` means what it says. */
const LEVELS = ["||", "&&", "== != < <= > >=", "|", "^", "&", "<< >> >>>", "+ -", "* / %"].map((row) => row.split(" "));
const SYNONYMS = new Map(Object.entries({ or: "||", and: "&&", "===": "==", "!==": "!=" }));
const PREFIXES = ["-", "+", "!", "~", "*", "&"];

/** Throws an `ExpressionError`. */
export function parse(text: string): Syntax {
  if (text.length > MAX_LENGTH) throw new ExpressionError(`an expression has at most ${MAX_LENGTH} characters`);
  if (!text.trim()) throw new ExpressionError("the expression is empty");
  return new Parser(text).whole();
}

class Parser {
  readonly #text: string;
  readonly #tokens: Token[];
  #position = 0;
  #nesting = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = tokenize(text);
  }

  whole(): Syntax {
    const syntax = this.#choice();
    if (this.#next.kind !== "end") throw this.#expected("an operator");
    return syntax;
  }

  get #next(): Token {
    return this.#tokens[this.#position];
  }

  #take(text: string): boolean {
    const isThere = this.#next.text === text;
    if (isThere) this.#position++;
    return isThere;
  }

  #expected(what: string): ExpressionError {
    const { kind, text } = this.#next;
    return new ExpressionError(kind === "end" ? `${what} is missing at the end` : `${what} is missing before ${text}`);
  }

  #close(bracket: string): void {
    if (!this.#take(bracket)) throw this.#expected(`a ${bracket}`);
  }

  #name(): string {
    if (this.#next.kind !== "name") throw this.#expected("a name");
    return this.#tokens[this.#position++].text;
  }

  #from(start: number, form: Form): Syntax {
    return { ...form, text: this.#text.slice(start, this.#next.start).trim() };
  }

  #nested(read: () => Syntax): Syntax {
    if (++this.#nesting > MAX_NESTING) throw new ExpressionError(`an expression nests at most ${MAX_NESTING} deep`);
    const syntax = read();
    this.#nesting--;
    return syntax;
  }

  #inner(): Syntax {
    return this.#nested(() => this.#choice());
  }

  #choice(): Syntax {
    const { start } = this.#next;
    const condition = this.#binary(0);
    if (!this.#take("?")) return condition;
    const yes = this.#inner();
    this.#close(":");
    return this.#from(start, { kind: "choice", condition, yes, no: this.#inner() });
  }

  #binary(level: number): Syntax {
    if (level === LEVELS.length) return this.#unary();
    const { start } = this.#next;
    let left = this.#binary(level + 1);
    for (;;) {
      const operator = SYNONYMS.get(this.#next.text) ?? this.#next.text;
      if (!LEVELS[level].includes(operator)) return left;
      this.#position++;
      left = this.#from(start, { kind: "binary", operator, left, right: this.#binary(level + 1) });
    }
  }

  #unary(): Syntax {
    const { start, text: operator } = this.#next;
    if (!PREFIXES.includes(operator)) return this.#postfix();
    this.#position++;
    return this.#from(start, { kind: "unary", operator, operand: this.#nested(() => this.#unary()) });
  }

  #postfix(): Syntax {
    const { start } = this.#next;
    for (let object = this.#primary(); ; ) {
      let form: Form;
      if (this.#take(".") || this.#take("->")) {
        // Zig follows a pointer with `.*`, and opens an optional with `.?`.
        if (this.#take("*")) form = { kind: "unary", operator: "*", operand: object };
        else form = this.#take("?") ? object : { kind: "member", object, name: this.#name() };
      } else if (this.#take("!")) {
        // AssemblyScript says so that a reference is not null.
        form = object;
      } else if (this.#take("[")) {
        form = { kind: "index", object, index: this.#inner(), end: this.#take("..") ? this.#inner() : undefined };
        this.#close("]");
      } else if (this.#take("(")) {
        form = { kind: "call", callee: object, argument: this.#next.text === ")" ? undefined : this.#inner() };
        this.#close(")");
      } else {
        return object;
      }
      object = this.#from(start, form);
    }
  }

  #primary(): Syntax {
    const token = this.#next;
    const { start, kind, text } = token;
    if (this.#take("(")) {
      const syntax = this.#inner();
      this.#close(")");
      return syntax;
    }
    if (this.#take(".")) return this.#from(start, { kind: "name", path: [this.#name()], isCase: true });
    if (kind === "operator" || kind === "end") throw this.#expected("a value");
    this.#position++;
    if (kind === "number") return this.#from(start, { kind: "number", value: numberOfToken(token) });
    const path = [kind === "string" ? stringOf(token) : text];
    while (this.#take("::")) path.push(this.#name());
    if (kind === "name" || path.length > 1) return this.#from(start, { kind: "name", path });
    const isCharacter = text[0] === "'" && [...path[0]].length === 1;
    return this.#from(start, { kind: "string", value: path[0], isCharacter });
  }
}
