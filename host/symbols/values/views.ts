// Chooses how each type is seen: by a rule for one of a language's containers, or else by its kind.
import type { DataType, Variant } from "../program.js";
import { assemblyScriptViewer } from "./assemblyscript.js";
import {
  addressOf,
  checkPresent,
  checkWithin,
  type Datum,
  datumAt,
  type ListView,
  numberIn,
  partOf,
  Unreadable,
  type View,
  type Viewer,
} from "./datum.js";
import { genericName, type Struct, visibleFields } from "./fields.js";
import { hexOf } from "./numbers.js";
import { rustViewer } from "./rust.js";
import { isLetter, terminatedText, textOrList } from "./text.js";
import { zigViewer } from "./zig.js";

type Of<Kind> = Extract<DataType, { kind: Kind }>;
export type Unwrapped = Exclude<View, { kind: "wrapper" }>;

/** Wrappers in garbage may lead round in a circle. */
export const MOST_WRAPPERS = 16;
const NULL: View = { kind: "null", label: "null" };

const viewers = new WeakMap<DataType, Viewer>();

/** Throws `Unreadable`. */
export function viewOf(datum: Datum, memory: Uint8Array): View {
  if (datum.view) return datum.view;
  let viewer = viewers.get(datum.type);
  if (!viewer) {
    viewer = chooseViewer(datum.type);
    viewers.set(datum.type, viewer);
  }
  if (datum.type.size > 0) checkPresent(datum);
  return viewer(datum, memory);
}

/** The view of what a datum stands for, through any references, boxes and cells. */
export function unwrap(datum: Datum, memory: Uint8Array): Unwrapped {
  let view = viewOf(datum, memory);
  for (let count = 0; view.kind === "wrapper"; count++) {
    if (count === MOST_WRAPPERS) throw new Unreadable("not valid: it refers to itself");
    view = viewOf(view.inner, memory);
  }
  return view;
}

function chooseViewer(type: DataType): Viewer {
  switch (type.kind) {
    case "number":
      return (datum, memory) => ({ kind: "number", value: numberIn(datum, memory), type });
    case "enum":
      return enumViewer(type);
    case "pointer":
      return pointerViewer(type);
    case "array":
      return arrayViewer(type);
    case "struct":
      return assemblyScriptViewer(type) ?? rustViewer(type) ?? zigViewer(type) ?? structViewer(type);
    case "variants":
      return variantsViewer(type);
    default:
      return () => ({ kind: "opaque" });
  }
}

function enumViewer(type: Of<"enum">): Viewer {
  const names = new Map(type.cases.toReversed().map(({ name, value }) => [`${value}`, name]));
  return (datum, memory) => {
    const value = numberIn(datum, memory);
    return { kind: "number", value, type, label: names.get(`${value}`) };
  };
}

function pointerViewer(type: Of<"pointer">): Viewer {
  const { name } = type;
  const target = type.target?.kind === "opaque" ? undefined : type.target;
  const isReference = type.isReference || name.startsWith("&") || genericName(type) === "Box";
  const isText = !isReference && (isLetter(target) || /^\[\*:0\](const )?u8$/.test(name));
  return (datum, memory) => {
    const address = Number(numberIn(datum, memory));
    // AssemblyScript's `usize` is as often a count as an address.
    if (address === 0 && name !== "usize") return NULL;
    if (!target) return { kind: "pointer", address };
    if (isText) return terminatedText(memory, address, target);
    const subclass = target.kind === "struct" ? target.classAt?.(memory, address) : undefined;
    const inner = datumAt(address, subclass ?? target);
    return isReference ? { kind: "wrapper", inner } : { kind: "pointer", address, target: inner };
  };
}

function arrayViewer({ name, element, length = 0 }: Of<"array">): Viewer {
  const mayBeText = length > 0 && (isLetter(element) || /^\[\d+:0\]u8$/.test(name));
  return (datum, memory) => {
    const address = addressOf(datum);
    if (address !== undefined) checkWithin(memory, address, length * element.size);
    else if (length * element.size > memory.length) throw new Unreadable("larger than memory");
    const at = (index: number) => partOf(datum, { type: element, offset: index * element.size });
    const list: ListView = { kind: "list", length, at };
    return mayBeText ? textOrList(list, memory) : list;
  };
}

function structViewer(type: Struct): Viewer {
  const fields = visibleFields(type.fields);
  return (owner, memory) => {
    const address = addressOf(owner);
    if (address !== undefined && type.size > 0) checkWithin(memory, address, 1);
    return { kind: "record", owner, fields };
  };
}

function variantsViewer(type: Of<"variants">): Viewer {
  const isOption = genericName(type) === "Option";
  // A tag is compared as plain bits, since a compiler may call it signed and yet list its values unsigned.
  const keyOf = (tag: bigint | undefined) => (tag === undefined ? "" : `${BigInt.asUintN(tagBits, tag)}`);
  const tagBits = 8 * Math.min(Math.max(type.tag?.type.size ?? 0, 0), 16);
  const cases = new Map<string, Variant>();
  for (const variant of type.variants)
    cases.set(keyOf(variant.tag), { ...variant, fields: visibleFields(variant.fields) });
  return (owner, memory) => {
    const tag = type.tag && integerOf(numberIn(partOf(owner, type.tag), memory));
    const variant = cases.get(keyOf(tag)) ?? cases.get("");
    if (!variant) throw new Unreadable(`not valid: no case has the tag ${hexOf(Number(tag))}`);
    const { name: label, fields } = variant;
    if (!isOption) return { kind: "record", owner, fields, label, isCase: true };
    if (fields.length === 0) return { kind: "null", label };
    return { kind: "wrapper", inner: partOf(owner, fields[0]), label, isOptional: true };
  };
}

/** Damaged debug information may give a tag the type of a float. */
const integerOf = (value: number | bigint): bigint =>
  typeof value === "bigint" || Number.isInteger(value) ? BigInt(value) : -1n;
