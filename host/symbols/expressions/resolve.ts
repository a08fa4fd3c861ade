// Settles what a chain of names such as `a::b.c` means. `a` is a variable if it can be, and if not, it may be a class,
// an enum, a module or a file.
import type { Stopped, Variable } from "../program.js";
import type { Datum } from "../values/datum.js";
import { datumOf } from "../values/value.js";
import { member } from "./access.js";
import type { Names } from "./names.js";
import { bool, pointer } from "./operand.js";
import type { Syntax } from "./parse.js";

export type Evaluate = (stopped: Stopped) => Datum;

const KEYWORDS = new Map([
  ["true", bool(true)],
  ["false", bool(false)],
  ...["null", "NULL", "nullptr"].map((name) => [name, pointer(0)] as const),
]);

export const always =
  (datum: Datum): Evaluate =>
  () =>
    datum;

/** `text` is the object's. */
export const field =
  (object: Evaluate, name: string, text: string): Evaluate =>
  (stopped) =>
    member(object(stopped), name, stopped.memory, text);

const reading =
  (variable: Variable): Evaluate =>
  (stopped) =>
    datumOf(variable, stopped);

/** The names of a chain, if it is nothing but names. */
export function pathOf(syntax: Syntax): string[] | undefined {
  if (syntax.kind === "name") return syntax.path;
  const owner = syntax.kind === "member" && pathOf(syntax.object);
  return owner ? [...owner, syntax.name] : undefined;
}

export function resolve(syntax: Syntax, names: Names): Evaluate | undefined {
  if (syntax.kind === "member") {
    const object = resolve(syntax.object, names);
    if (object) return field(object, syntax.name, syntax.object.text);
  }
  const path = pathOf(syntax) as string[];
  const plain = path.length === 1 ? path[0] : "";
  if (!(syntax.kind === "name" && syntax.isCase)) {
    const local = plain && names.local(plain);
    if (local) return reading(local);
    if (names.isMember(plain)) return field(reading(names.local("this") as Variable), plain, "this");
    const global = names.global(path);
    if (global) return reading(global);
  }
  const datum = KEYWORDS.get(plain) ?? names.enumCase(path);
  return datum && always(datum);
}

/** Throws for the first name of a chain that means nothing. */
export function refuse(syntax: Syntax, names: Names): never {
  const lastName = (chain: Syntax) => pathOf(chain)?.at(-1) as string;
  let first = syntax;
  while (first.kind === "member" && !names.isOwner(lastName(first.object))) first = first.object;
  throw names.unknown(lastName(first), first.text);
}
