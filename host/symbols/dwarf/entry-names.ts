// What functions and types are called, as each language's source would spell it.
import { demangle } from "../demangle.js";
import { At, Tag } from "./codes.js";
import type { Entry } from "./entry.js";
import { unitOf } from "./unit.js";

/** A type's name can be made of others without end, if it is damaged. */
const MAX_DEPTH = 12;

const CONTAINERS: number[] = [Tag.namespace, Tag.structure, Tag.class, Tag.union, Tag.enumeration, Tag.function];

const KEYWORDS: Record<number, string | undefined> = {
  [Tag.structure]: "struct",
  [Tag.class]: "class",
  [Tag.union]: "union",
  [Tag.enumeration]: "enum",
};

/** C itself, of 1989 to 2017, in which a struct's name needs its keyword. */
const C_LANGUAGES = [0x01, 0x02, 0x0c, 0x1d, 0x2c];

const SUFFIXES: Record<number, string | undefined> = {
  [Tag.pointer]: "*",
  [Tag.reference]: "&",
  [Tag.rvalueReference]: "&&",
  [Tag.memberPointer]: "::*",
};

/** The namespaces, types and functions around an entry's declaration, outermost first. */
export function pathOf(entry: Entry): string[] {
  const path: string[] = [];
  for (let outer = entry.holder().parent; outer; outer = outer.parent) {
    const name = CONTAINERS.includes(outer.tag) && outer.name;
    // Rust puts what is in an `impl` in a namespace such as `{impl#0}`.
    if (name && !name.startsWith("{")) path.unshift(name);
  }
  return path;
}

/** Zig has no entries for its namespaces, and puts them in the linker's name instead, as in `main.Bat.fly`. */
export const linkageName = (entry: Entry): string | undefined => entry.holder(At.linkageName).text(At.linkageName);

export function functionName(entry: Entry): string | undefined {
  const { language } = unitOf(entry);
  const { name } = entry;
  const linked = language === "c" ? undefined : linkageName(entry);
  if (language === "zig") return linked?.replace(/__anon_\d+$/, "") ?? name;
  if (language === "rust" && !linked) return name;
  const demangled = linked && demangle(linked);
  return demangled && demangled !== linked ? demangled : name && [...pathOf(entry), name].join("::");
}

/** The length of each dimension of an array, outermost first. One that is flexible or set at run time has none. */
export function dimensionsOf(array: Entry): (number | undefined)[] {
  const lengthOf = (range: Entry): number | undefined => {
    if (range.reference(At.count) || range.reference(At.upperBound)) return undefined;
    const length = range.number(At.count) ?? (range.number(At.upperBound) ?? Number.NaN) + 1;
    return length >= 0 && length < 2 ** 32 ? length : undefined;
  };
  const ranges = array.children.slice(0, MAX_DEPTH).filter(({ tag }) => tag === Tag.subrange);
  return ranges.length > 0 ? ranges.map(lengthOf) : [undefined];
}

export function arrayName(array: Entry, dimensions: (number | undefined)[], depth = 0): string {
  const element = typeName(array.type, depth + 1);
  const { language } = unitOf(array);
  if (language === "rust") return dimensions.reduceRight<string>((inner, length) => `[${inner}; ${length}]`, element);
  const brackets = dimensions.map((length) => `[${length ?? ""}]`).join("");
  // In C the outer dimensions of an array of arrays come first, between the element and the inner ones.
  return language === "zig" ? brackets + element : element.replace(/(\[\d*\])*$/, (inner) => brackets + inner);
}

export function typeName(type: Entry | undefined, depth = 0): string {
  if (!type) return "void";
  if (depth > MAX_DEPTH) return "…";
  const { language, root } = unitOf(type);
  const { name, tag } = type;
  if (name && language === "zig") return name.startsWith("@typeInfo") ? "tag" : name.replace(/\b([a-z_]\w*\.)+/gi, "");
  const keyword = KEYWORDS[tag];
  if (name && keyword && C_LANGUAGES.includes(root.number(At.language) ?? 0)) return `${keyword} ${name}`;
  if (name) return name.replace(/\b(\w+::)+/g, "").replaceAll(", Global>", ">");
  if (keyword) return keyword;
  if (tag === Tag.array) return arrayName(type, dimensionsOf(type), depth);
  if (tag === Tag.functionType) return "function";
  const inner = typeName(type.type, depth + 1);
  const suffix = SUFFIXES[tag];
  if (suffix) return language === "c" ? inner + (inner.endsWith("*") ? "" : " ") + suffix : `*${inner}`;
  return tag === Tag.const && !inner.endsWith("*") ? `const ${inner}` : inner;
}
