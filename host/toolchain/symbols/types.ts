// Gives each type that the symbols mention its key, and collects the classes and enums that those keys stand for.
import {
  type Class,
  type Element,
  Enum,
  EnumValue,
  IdentifierExpression,
  NamedTypeNode,
  type Node,
  type Program,
  PropertyAccessExpression,
  PropertyPrototype,
  type Type,
  type VariableLikeElement,
} from "assemblyscript";
import type { ClassSymbol, Symbols } from "../../symbols/assemblyscript/symbols.js";
import { withoutPaths } from "../../symbols/names.js";
import { ConstantKind, Flags, Reporting } from "./compiler-enums.js";

/** Those that host/symbols/values/assemblyscript.ts can open. */
const CONTAINER =
  /^~lib\/(?:\w+|cartwheel\/sdk\/[\w/]+)\/(String|ArrayBuffer|StaticArray|Array|ArrayBufferView|Map|Set|Pool|List)$/;

/** How the source declares a value. To the compiler an enum is an `i32`, so only this can tell one. */
export interface Declared {
  type?: Node | null;
  initializer?: Node | null;
  /** Where its names are looked up. */
  within: Element;
}

/** The value that the compiler writes in place of a constant, as symbols write it. */
export function inlinedValue({ constantValueKind, constantIntegerValue, constantFloatValue }: VariableLikeElement) {
  if (constantValueKind === ConstantKind.Float) return `${constantFloatValue}`;
  return constantValueKind === ConstantKind.Integer ? `${constantIntegerValue}` : undefined;
}

export class TypeTable {
  readonly classes: Symbols["classes"] = {};
  readonly enums: Symbols["enums"] = {};
  readonly #program: Program;
  readonly #constants: Map<string, string>;
  /** By a name that no other type has. */
  readonly #keys = new Map<string, string>();
  readonly #taken = new Set<string>();

  constructor(program: Program, constants: Map<string, string>) {
    this.#program = program;
    this.#constants = constants;
  }

  keyOf(type: Type, declared?: Declared): string {
    const layout = type.getClass();
    if (layout) return this.#classKey(layout, declared);
    const named = declared && type.toString() === "i32" && this.#enumOf(declared);
    if (named) return this.enumKey(named);
    return type.isReference ? "usize" : type.toString();
  }

  enumKey(element: Enum): string {
    return this.#key(element.internalName, (key) => {
      const cases = [...(element.members?.values() ?? [])].flatMap((member) => {
        const value = member instanceof EnumValue && (inlinedValue(member) ?? this.#constants.get(member.internalName));
        return value ? [[member.name, Number(value)]] : [];
      });
      this.enums[key] = Object.fromEntries(cases);
    });
  }

  #key(fullName: string, describe: (key: string) => void): string {
    const known = this.#keys.get(fullName);
    if (known) return known;
    const name = withoutPaths(fullName);
    let key = name;
    for (let count = 2; this.#taken.has(key); count++) key = `${name}@${count}`;
    this.#keys.set(fullName, key);
    this.#taken.add(key);
    describe(key);
    return key;
  }

  #enumOf({ type, initializer, within }: Declared): Enum | undefined {
    const owner = initializer instanceof PropertyAccessExpression ? initializer.expression : undefined;
    const element =
      type instanceof NamedTypeNode
        ? this.#program.resolver.resolveTypeName(type.name, null, within, Reporting.Swallow)
        : !type && owner instanceof IdentifierExpression && within.lookup(owner.text);
    return element instanceof Enum && element.is(Flags.Compiled) ? element : undefined;
  }

  #classKey(layout: Class, declared?: Declared): string {
    let container: Class | null = layout;
    while (container && !CONTAINER.test(container.prototype.internalName)) container = container.base;
    const isTypedArray = container?.name === "ArrayBufferView" && container !== layout;
    const held = isTypedArray ? [layout.getArrayValueType()] : (container?.typeArguments ?? []);

    // `Mood[]` is another type than `i32[]` here, though not to the compiler.
    const written =
      container === layout && declared?.type instanceof NamedTypeNode ? declared.type.typeArguments : null;
    const enums = held.map(
      (_, index) => declared && written && this.#enumOf({ type: written[index], within: declared.within }),
    );
    const heldNames = held.map((type, index) => enums[index]?.internalName ?? type.toString());
    const name = enums.some(Boolean) ? `${layout.prototype.internalName}<${heldNames}>` : layout.internalName;

    return this.#key(name, (key) => {
      const symbol: ClassSymbol = { size: layout.nextMemoryOffset, fields: [] };
      this.classes[key] = symbol;
      for (const member of layout.members?.values() ?? []) {
        const field = member instanceof PropertyPrototype ? member.instance : null;
        if (!field?.isField) continue;
        const { fieldDeclaration, parent } = field.prototype;
        const type = this.keyOf(field.type, { type: fieldDeclaration?.type, within: parent });
        symbol.fields.push({ name: field.name, type, offset: field.memoryOffset });
      }
      if (container) {
        symbol.container = container.prototype.name;
        symbol.typeArguments = held.map((type, index) =>
          enums[index] ? this.enumKey(enums[index]) : this.keyOf(type),
        );
      }
      // An unmanaged object has no header to tell its class.
      if (!layout.type.isManaged) return;
      symbol.id = layout.id;
      const subclasses = [...(layout.extenders ?? []), ...(layout.implementers ?? [])].filter(
        (one) => !one.isInterface && one.type.isManaged,
      );
      if (subclasses.length > 0) symbol.subclasses = subclasses.map((subclass) => this.#classKey(subclass));
    });
  }
}
