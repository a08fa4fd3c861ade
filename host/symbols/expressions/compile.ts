// Turns the tree of an expression into a function. Names are resolved here, once, and the function only reads.
import type { DataType, Stopped } from "../program.js";
import { computed, type Datum, listOf } from "../values/datum.js";
import { addressOfOperand, dereference, element, placeOfKey, range, typedRead } from "./access.js";
import { ExpressionError } from "./error.js";
import type { Names } from "./names.js";
import { bool, constant, float, indexOfOperand, integer, isFloat, isTrue, numberOfOperand, see } from "./operand.js";
import { operatorOf, wholeNumber } from "./operators.js";
import type { Syntax } from "./parse.js";
import { always, type Evaluate, field, pathOf, refuse, resolve } from "./resolve.js";

type Of<Kind> = Extract<Syntax, { kind: Kind }>;

const CHARACTER: DataType = { kind: "number", name: "char", size: 4, encoding: "char" };
const STRING: DataType = { kind: "opaque", name: "string", size: 0 };

function literal({ value, isCharacter }: Of<"string">): Datum {
  const units = [...value].map((character) => constant(character.codePointAt(0) as number, CHARACTER));
  return isCharacter ? units[0] : computed(STRING, { kind: "text", text: value, units: listOf(units) });
}

function indexing({ object, index, end }: Of<"index">, names: Names): Evaluate {
  const place = (syntax: Syntax) => {
    const evaluate = compile(syntax, names);
    return (stopped: Stopped) => indexOfOperand(evaluate(stopped), stopped.memory, syntax.text);
  };
  const isType = object.kind === "name" && object.path.length === 1 && !resolve(object, names);
  const type = isType && names.type(object.path[0]);
  const [from, to] = [(type || end) && place(index), end && place(end)];
  if (type && from) return (stopped) => typedRead(type, from(stopped), to?.(stopped));
  const container = compile(object, names);
  if (from && to)
    return (stopped) => range(container(stopped), from(stopped), to(stopped), stopped.memory, object.text);
  const [key, texts] = [compile(index, names), [object.text, index.text]];
  return (stopped) => element(container(stopped), key(stopped), stopped.memory, texts);
}

/** An expression runs none of the game's code, but it knows the calls by which a source reads its containers. */
function call({ callee, argument }: Of<"call">, names: Names): Evaluate {
  if (callee.text === "Some" && argument) return compile(argument, names);
  if (callee.kind === "member") {
    const { object, name } = callee;
    if (!argument && ["len", "size", "length"].includes(name)) return compile(callee, names);
    if (!argument && ["unwrap", "borrow", "get"].includes(name)) return compile(object, names);
    if (argument && ["get", "at"].includes(name))
      return indexing({ kind: "index", object, index: argument, text: callee.text }, names);
    if (argument && ["has", "includes", "contains", "contains_key"].includes(name)) {
      const [container, key, texts] = [compile(object, names), compile(argument, names), [object.text, argument.text]];
      return (stopped) => {
        const { memory } = stopped;
        return bool(placeOfKey(see(container(stopped), memory, object.text), key(stopped), memory, texts) >= 0);
      };
    }
  }
  throw new ExpressionError(`an expression cannot call ${callee.text}, since it runs none of the game's code`);
}

const UNARY: Record<string, (datum: Datum, memory: Uint8Array, text: string) => Datum> = {
  "*": dereference,
  "&": addressOfOperand,
  "!": (datum, memory, text) => bool(!isTrue(datum, memory, text)),
  "~": (datum, memory, text) => integer(~BigInt(wholeNumber(datum, memory, text))),
  "+": (datum, memory, text) => {
    const view = numberOfOperand(datum, memory, text);
    return isFloat(view) ? float(Number(view.value)) : integer(view.value);
  },
  "-": (datum, memory, text) => {
    const view = numberOfOperand(datum, memory, text);
    return isFloat(view) ? float(-Number(view.value)) : integer(-view.value);
  },
};

function condition(syntax: Syntax, names: Names): (stopped: Stopped) => boolean {
  const evaluate = compile(syntax, names);
  return (stopped) => isTrue(evaluate(stopped), stopped.memory, syntax.text);
}

function binary({ operator, left, right }: Of<"binary">, names: Names): Evaluate {
  if (operator === "&&" || operator === "||") {
    const [a, b] = [condition(left, names), condition(right, names)];
    return operator === "&&"
      ? (stopped) => bool(a(stopped) && b(stopped))
      : (stopped) => bool(a(stopped) || b(stopped));
  }
  const [a, b, apply, texts] = [
    compile(left, names),
    compile(right, names),
    operatorOf(operator),
    [left.text, right.text],
  ];
  return (stopped) => apply(a(stopped), b(stopped), stopped.memory, texts);
}

export function compile(syntax: Syntax, names: Names): Evaluate {
  switch (syntax.kind) {
    case "number":
      return always(typeof syntax.value === "bigint" ? integer(syntax.value) : float(syntax.value));
    case "string":
      return always(literal(syntax));
    case "name":
    case "member":
      if (syntax.kind === "member" && !pathOf(syntax))
        return field(compile(syntax.object, names), syntax.name, syntax.object.text);
      return resolve(syntax, names) ?? refuse(syntax, names);
    case "index":
      return indexing(syntax, names);
    case "call":
      return call(syntax, names);
    case "unary": {
      const [operand, apply, { text }] = [compile(syntax.operand, names), UNARY[syntax.operator], syntax.operand];
      return (stopped) => apply(operand(stopped), stopped.memory, text);
    }
    case "binary":
      return binary(syntax, names);
    case "choice": {
      const [test, yes, no] = [
        condition(syntax.condition, names),
        compile(syntax.yes, names),
        compile(syntax.no, names),
      ];
      return (stopped) => (test(stopped) ? yes : no)(stopped);
    }
  }
}
