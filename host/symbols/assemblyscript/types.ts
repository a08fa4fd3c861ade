// The types that symbols name, as `DataType`s.
import type { DataType } from "../program.js";
import type { Struct } from "../values/fields.js";
import { NUMBERS, readNumber } from "../values/numbers.js";
import type { ClassSymbol, Symbols } from "./symbols.js";

const POINTER_SIZE = 4;
/** How far before an object its header holds the id of its class. */
const ID_OFFSET = 8;

const shownName = (key: string): string => key.replace(/@\d+/g, "");

export class SymbolTypes {
  readonly #symbols: Symbols;
  readonly #made = new Map<string, DataType>(NUMBERS);

  constructor(symbols: Symbols) {
    this.#symbols = symbols;
  }

  named(key: string): DataType {
    const type = this.#made.get(key) ?? this.#make(key);
    this.#made.set(key, type);
    return type;
  }

  #make(key: string): DataType {
    const { classes, enums } = this.#symbols;
    const name = shownName(key);
    if (Object.hasOwn(enums, key)) {
      const cases = Object.entries(enums[key]).map(([label, value]) => ({ name: label, value: BigInt(value) }));
      return { kind: "enum", name, size: 4, isSigned: true, cases };
    }
    if (!Object.hasOwn(classes, key)) return { kind: "pointer", name, size: POINTER_SIZE };
    return { kind: "pointer", name, size: POINTER_SIZE, isReference: true, target: this.#object(name, classes[key]) };
  }

  /** Classes refer to each other in circles, so what one holds is made only when it is asked for. */
  #object(name: string, { size, fields, container, typeArguments, subclasses }: ClassSymbol): Struct {
    const named = (key: string) => this.named(key);
    let made: Struct["fields"] | undefined;
    return {
      kind: "struct",
      name,
      size,
      container,
      get fields() {
        made ??= fields.map((field) => ({ ...field, type: named(field.type) }));
        return made;
      },
      get typeArguments() {
        return (typeArguments ?? []).map(named);
      },
      classAt: subclasses ? (memory, address) => this.#subclassAt(subclasses, memory, address) : undefined,
    };
  }

  #subclassAt(subclasses: string[], memory: Uint8Array, address: number): DataType | undefined {
    const id = readNumber(memory, address - ID_OFFSET, 4, "unsigned");
    const key = subclasses.find((subclass) => id !== undefined && this.#symbols.classes[subclass]?.id === id);
    const reference = key === undefined ? undefined : this.named(key);
    return reference?.kind === "pointer" ? reference.target : undefined;
  }
}
