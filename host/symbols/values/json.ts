// A value as plain JSON, for scripts. Where there is no value to give, a string in angle brackets says why.
import type { DataType } from "../program.js";
import { addressOf, type Datum, partOf, Unreadable, type View } from "./datum.js";
import { isTuple, summarize } from "./summary.js";
import { viewOf } from "./views.js";

export type Json = number | string | boolean | null | Json[] | { [key: string]: Json };

/** Enough for an array of every byte of memory. Objects that share their parts could otherwise repeat without end. */
const MOST_VALUES = 100_000;
const DEEPEST = 64;

function numberToJson({ value, type, label }: Extract<View, { kind: "number" }>): Json {
  if (type.kind === "number" && type.encoding === "bool") return Number(value) !== 0;
  const isExact = typeof value === "bigint" ? Number.isSafeInteger(Number(value)) : Number.isFinite(value);
  return label ?? (isExact ? Number(value) : `${value}`);
}

export function toJson(root: Datum, memory: Uint8Array): Json {
  let budget = MOST_VALUES;
  /** The values that the present one lies within. */
  const path: { address?: number; type: DataType }[] = [];

  /** It stops at the first item that the budget does not cover. */
  function each<Item>(count: number, item: (index: number) => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count && budget >= 0) items.push(item(items.length));
    return items;
  }

  function ofView(view: View, datum: Datum): Json {
    switch (view.kind) {
      case "number":
        return numberToJson(view);
      case "null":
        return null;
      case "pointer":
        return view.address;
      case "wrapper":
        return convert(view.inner);
      case "text":
        budget -= view.text.length;
        return view.text;
      case "list":
        return each(view.length, (index) => convert(view.at(index)));
      case "map":
        return Object.fromEntries(
          each(view.keys.length, (index) => {
            const key = convert(view.keys[index]);
            return [typeof key === "object" ? summarize(view.keys[index], memory) : key, convert(view.values[index])];
          }),
        );
      case "record": {
        const { owner, fields, label, isCase } = view;
        if (isCase && fields.length === 0) return label as string;
        const values = each(fields.length, (index) => convert(partOf(owner, fields[index])));
        const plain = isTuple(view) ? values : Object.fromEntries(values.map((value, at) => [fields[at].name, value]));
        if (!isCase || fields[0].name === label) return plain;
        return { [label as string]: isTuple(view) && values.length === 1 ? values[0] : plain };
      }
      default:
        return `<${datum.type.name}>`;
    }
  }

  function convert(datum: Datum): Json {
    const [address, { type }] = [addressOf(datum), datum];
    if (--budget < 0 || path.length === DEEPEST) return "<cut short>";
    if (address !== undefined && path.some((outer) => outer.address === address && outer.type === type))
      return "<circular>";
    path.push({ address, type });
    try {
      return ofView(viewOf(datum, memory), datum);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return `<${error.message}>`;
    } finally {
      path.pop();
    }
  }

  return convert(root);
}
