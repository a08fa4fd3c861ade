// A `Value` is a variable, or any part of one, as a debugger shows it: a node of a tree that opens on demand.
//
// Get one from `valueOfVariable` or from an expression. It reads its `Stopped` only when it is asked, so give it a
// memory that will not change. Nothing here throws, whatever that memory holds: a value that cannot be read says why.
// datum.ts has the model beneath, and views.ts chooses how each type is seen.
import type { DataType, Stopped, Variable } from "../program.js";
import { type Datum, type Missing, partOf, Unreadable } from "./datum.js";
import { type Json, toJson } from "./json.js";
import { spanOf, watchType } from "./numbers.js";
import { summarize } from "./summary.js";
import { quote } from "./text.js";
import { type Unwrapped, unwrap, viewOf } from "./views.js";

/** How many children are given unless the caller says. */
export const PAGE_SIZE = 100;

/** `type` is how a `Watch` reads it, if it is one number. */
export type ValuePlace = { address: number; size: number; type?: string } | { global: number };

export interface Value {
  /** `x`, `[2]` or `"key"`, or the text of an expression. */
  name: string;
  /** It gives this value in the same scope, as in `bats[2].x`. */
  expression: string;
  type: string;
  /** One line: `{x: 3, y: 4}`, `"hello"`, `Some(7)`, `optimised away`. */
  summary: string;
  /** If it is set, `summary` says why there is no value. */
  missing?: Missing;
  /** Of a number, a bool, a character, an enum or a pointer. */
  number?: number;
  /** A wasm local has none, and nor has what an expression worked out. */
  place?: ValuePlace;
  childCount: number;
  /** Whether the children are elements or entries rather than fields. */
  isIndexed: boolean;
  children(start?: number, count?: number): Value[];
  toJSON(): Json;
}

interface Children {
  count: number;
  isIndexed?: boolean;
  at(index: number): [name: string, expression: string, datum: Datum];
}

const CHILDLESS: Children = { count: 0, at: () => undefined as never };

/** Brackets an expression, unless `.x` or `[0]` after it would apply to all of it. */
const asOperand = (expression: string): string =>
  /^[\p{L}\p{N}_$.:#]*$/u.test(expression.replace(/"(\\.|[^"\\])*"|\[[^[\]]*\]|\([^()]*\)|->/g, ""))
    ? expression
    : `(${expression})`;

/** What a key is written as between brackets, if it can be written. */
function keyLiteral(key: Datum, memory: Uint8Array): string | undefined {
  const view = attempt(() => unwrap(key, memory));
  if (view instanceof Unreadable) return undefined;
  if (view.kind === "text") return view.text.length < 100 ? quote(view.text) : undefined;
  return view.kind === "number" && Number.isFinite(Number(view.value)) ? `${view.value}` : undefined;
}

function childrenOf(view: Unwrapped, expression: string, memory: Uint8Array): Children {
  const parent = asOperand(expression);
  switch (view.kind) {
    case "list":
      return { count: view.length, isIndexed: true, at: (at) => [`[${at}]`, `${parent}[${at}]`, view.at(at)] };
    case "map":
      return {
        count: view.keys.length,
        isIndexed: true,
        at(index) {
          const literal = keyLiteral(view.keys[index], memory);
          const path = literal ? `${parent}[${literal}]` : `${parent}.values[${index}]`;
          return [summarize(view.keys[index], memory), path, view.values[index]];
        },
      };
    case "record":
      return {
        count: view.fields.length,
        at(index) {
          const { name } = view.fields[index];
          const path = /^([\p{L}_$][\p{L}\p{N}_$]*|\d+)$/u.test(name) ? `.${name}` : `[${quote(name)}]`;
          return [name, parent + path, partOf(view.owner, view.fields[index])];
        },
      };
    case "pointer": {
      const { target } = view;
      const inner = target && attempt(() => unwrap(target, memory));
      if (!target || !inner || inner instanceof Unreadable) return CHILDLESS;
      // A pointer to a struct opens straight to its fields.
      if (inner.kind === "record") return childrenOf(inner, expression, memory);
      return { count: 1, at: () => [`*${parent}`, `*${parent}`, target] };
    }
    default:
      return CHILDLESS;
  }
}

function attempt<Result>(read: () => Result): Result | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

function ownPlace({ type, storage, bits }: Datum, memory: Uint8Array): ValuePlace | undefined {
  if ("bytes" in storage) return storage.global === undefined ? undefined : { global: storage.global };
  if (!("address" in storage)) return undefined;
  const skipped = Math.floor((bits?.start ?? 0) / 8);
  const [address, size] = [storage.address + skipped, spanOf(type.size, bits) - skipped];
  if (!(address >= 0 && size > 0 && address + size <= memory.length)) return undefined;
  const watched = bits ? undefined : watchType(type);
  return watched ? { address, size, type: watched } : { address, size };
}

function numberOf(view: Unwrapped, type: DataType): number | undefined {
  if (view.kind === "number") return Number(view.value);
  if (view.kind === "pointer") return view.address;
  return view.kind === "null" && type.kind === "pointer" ? 0 : undefined;
}

export function valueOfDatum(datum: Datum, memory: Uint8Array, name: string, expression: string): Value {
  const view = attempt(() => unwrap(datum, memory));
  const isReadable = !(view instanceof Unreadable);
  const children = isReadable ? childrenOf(view, expression, memory) : CHILDLESS;
  // An object is shown as of its own class, and a reference that is stored nowhere is watched by way of its target.
  const outer = isReadable && datum.type.kind === "pointer" ? viewOf(datum, memory) : undefined;
  const target = outer?.kind === "wrapper" ? outer.inner : undefined;
  const isSubclass = target && datum.type.kind === "pointer" && target.type !== datum.type.target;
  return {
    name,
    expression,
    type: (isSubclass ? target : datum).type.name,
    summary: summarize(datum, memory),
    missing: isReadable ? undefined : view.missing,
    number: isReadable ? numberOf(view, datum.type) : undefined,
    place: ownPlace(datum, memory) ?? (target && ownPlace(target, memory)),
    childCount: children.count,
    isIndexed: !!children.isIndexed,
    children: (start = 0, count = PAGE_SIZE) =>
      Array.from({ length: Math.min(count, children.count - start, memory.length) }, (_, index) => {
        const [childName, path, child] = children.at(start + index);
        return valueOfDatum(child, memory, childName, path);
      }),
    toJSON: () => toJson(datum, memory),
  };
}

export const datumOf = (variable: Variable, stopped: Stopped): Datum => ({
  type: variable.type,
  storage: variable.find(stopped),
});

export const valueOfVariable = (variable: Variable, stopped: Stopped, expression = variable.name): Value =>
  valueOfDatum(datumOf(variable, stopped), stopped.memory, expression, expression);
