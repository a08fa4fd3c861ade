// Turns the entries of types into `DataType`s. What a pointer points to is read only when someone looks.
import type { DataType } from "../program.js";
import { At, Encoding, Tag, WORD_SIZE } from "./codes.js";
import type { Entry } from "./entry.js";
import { arrayName, dimensionsOf, pathOf, typeName } from "./entry-names.js";
import { constantOf, fieldsOf, isSigned, variantsOf } from "./members.js";
import { Damage } from "./sections.js";
import { type Unit, unitOf } from "./unit.js";

const ALIASES: number[] = [Tag.typedef, Tag.const, Tag.volatile, Tag.restrict, Tag.atomic];
const STRUCTS: number[] = [Tag.structure, Tag.class, Tag.union];
const POINTERS: number[] = [Tag.pointer, Tag.reference, Tag.rvalueReference];

const ENCODINGS: Record<number, "signed" | "unsigned" | "float" | "bool" | "char" | undefined> = {
  [Encoding.address]: "unsigned",
  [Encoding.boolean]: "bool",
  [Encoding.float]: "float",
  [Encoding.signed]: "signed",
  [Encoding.signedChar]: "signed",
  [Encoding.unsigned]: "unsigned",
  [Encoding.unsignedChar]: "unsigned",
  [Encoding.utf]: "char",
};

/** How deeply types may hold or rename each other. A damaged one that holds itself ends here. */
const MAX_DEPTH = 100;

const UNKNOWN: DataType = { kind: "opaque", name: "unknown", size: 0 };

/** The type that aliases and qualifiers lead to, and whether `const` was among them. */
export function seenThrough(type: Entry | undefined): { core?: Entry; isConst: boolean } {
  let [core, isConst] = [type, false];
  for (let steps = 0; core && ALIASES.includes(core.tag); steps++, core = core.type) {
    if (steps > MAX_DEPTH) throw new Damage("a type is another name for itself");
    isConst ||= core.tag === Tag.const;
  }
  return { core, isConst };
}

const fullName = (type: Entry): string => [...pathOf(type), type.name].join("::");

export class Types {
  readonly #units: Unit[];
  readonly #known = new Map<Entry, DataType>();
  #definitions?: Map<string, Entry>;
  #depth = 0;

  /** `units` are searched for a struct that another unit only declares. */
  constructor(units: Unit[]) {
    this.#units = units;
  }

  /** No type holds itself, except through a pointer. One that is damaged is opaque. */
  readonly of = (entry?: Entry): DataType => {
    if (!entry) return { kind: "opaque", name: "void", size: 0 };
    const known = this.#known.get(entry);
    if (known || this.#depth > MAX_DEPTH) return known ?? UNKNOWN;
    this.#known.set(entry, UNKNOWN);
    this.#depth++;
    const type = unitOf(entry).attempt(() => this.#describe(entry)) ?? UNKNOWN;
    this.#depth--;
    this.#known.set(entry, type);
    return type;
  };

  #describe(entry: Entry): DataType {
    const name = typeName(entry);
    const declared = seenThrough(entry).core;
    if (!declared) return { kind: "opaque", name, size: 0 };
    const core = declared.has(At.declaration) ? this.#definitionOf(declared) : declared;
    const size = core.number(At.byteSize) ?? 0;
    if (!(size >= 0 && size < 2 ** 32)) throw new Damage("a type is larger than any memory");
    core.unit.sections.charge(core.children.length + name.length / 16);
    if (POINTERS.includes(core.tag)) return this.#pointer(core, name);
    if (core.tag === Tag.array) return this.#array(core, name);
    if (core.tag === Tag.enumeration) return this.#enum(core, name, size);
    if (STRUCTS.includes(core.tag) && !core.has(At.declaration)) return this.#struct(core, name, size);
    const encoding = core.tag === Tag.baseType ? ENCODINGS[core.number(At.encoding) ?? 0] : undefined;
    const isReadable = encoding === "float" ? [2, 4, 8, 16].includes(size) : size > 0 && size <= 16;
    if (!encoding || !isReadable) return { kind: "opaque", name, size };
    // Of an integer such as Zig's `i5`, only the name tells how many bits count.
    const bitCount = Number(/^[iu](\d+)$/.exec(core.name ?? "")?.[1]);
    const narrow = bitCount < size * 8 ? { bitCount } : {};
    return { kind: "number", name, size, encoding: core.name === "char" ? "char" : encoding, ...narrow };
  }

  #pointer(pointer: Entry, name: string): DataType {
    const target = seenThrough(pointer.type).core && pointer.type;
    const typeOf = this.of;
    return {
      kind: "pointer",
      name,
      size: WORD_SIZE,
      isReference: pointer.tag !== Tag.pointer,
      get target() {
        return target && typeOf(target);
      },
    };
  }

  #array(array: Entry, name: string): DataType {
    const dimensions = dimensionsOf(array);
    return dimensions.reduceRight<DataType>((element, length, index) => {
      const size = element.size * (length ?? 0);
      if (size >= 2 ** 32) throw new Damage("an array is larger than any memory");
      return {
        kind: "array",
        name: index > 0 ? arrayName(array, dimensions.slice(index)) : name,
        size,
        element,
        length,
      };
    }, this.of(array.type));
  }

  #enum(entry: Entry, name: string, ownSize: number): DataType {
    const underlying = entry.type && this.of(entry.type);
    const number = { size: ownSize || (underlying?.size ?? 0), isSigned: !underlying || isSigned(underlying) };
    if (number.size === 0 || number.size > 16) return { kind: "opaque", name, size: number.size };
    const cases = entry.children
      .filter(({ tag }) => tag === Tag.enumerator)
      .map((child) => ({ name: child.name ?? "", value: constantOf(child, At.constValue, number) ?? 0n }));
    return { kind: "enum", name, ...number, cases };
  }

  #struct(struct: Entry, name: string, size: number): DataType {
    const part = struct.children.find(({ tag }) => tag === Tag.variantPart);
    if (part) return { kind: "variants", name, size, ...variantsOf(part, size, this.of) };
    const fields = fieldsOf(struct, size, this.of);
    const parameters = struct.children.filter(({ tag }) => tag === Tag.typeParameter).map(({ type }) => type);
    const typeOf = this.of;
    return {
      kind: "struct",
      name,
      size,
      fields,
      // The argument of a `Vec` can be the very struct that holds it.
      get typeArguments() {
        return parameters.map((parameter) => typeOf(parameter));
      },
    };
  }

  #definitionOf(declaration: Entry): Entry {
    const isDefinition = (entry: Entry): boolean => STRUCTS.includes(entry.tag) && !entry.has(At.declaration);
    const namedIn = (unit: Unit) =>
      [...unit.entries.values()].filter(isDefinition).map((entry): [string, Entry] => [fullName(entry), entry]);
    this.#definitions ??= new Map(this.#units.flatMap((unit) => unit.attempt(() => namedIn(unit)) ?? []));
    return (declaration.name && this.#definitions.get(fullName(declaration))) || declaration;
  }
}
