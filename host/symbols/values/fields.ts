// Finds the fields of a type. Libraries rearrange their containers between releases, so these look for a field by its
// name or its kind rather than at a fixed depth.
import type { DataType, Field } from "../program.js";

/** Types from damaged debug information may contain themselves. */
const DEEPEST = 8;
const MOST_FIELDS = 2000;

export type Struct = Extract<DataType, { kind: "struct" }>;

const shifted = (field: Field, by: number): Field => ({ ...field, offset: field.offset + by });

/** `Vec` for `alloc::vec::Vec<Bat>`. */
export const genericName = ({ name }: DataType): string => name.split("<")[0].split("::").at(-1) as string;

/** The fields as the source names them: those of a base class or a nameless union come up, and Rust's `__0` is `0`. */
export function visibleFields(fields: Field[]): Field[] {
  const found: Field[] = [];
  let budget = MOST_FIELDS;
  function add(field: Field, depth: number): void {
    if (budget-- <= 0) return;
    if (field.name) found.push({ ...field, name: field.name.replace(/^__(?=\d+$)/, "") });
    else if (field.type.kind === "struct" && depth < DEEPEST)
      for (const inner of field.type.fields.slice(0, Math.max(budget, 0))) add(shifted(inner, field.offset), depth + 1);
  }
  for (const field of fields) add(field, 0);
  return found;
}

export const fieldNamed = (type: DataType | undefined, name: string): Field | undefined =>
  type?.kind === "struct" ? type.fields.find((field) => field.name === name) : undefined;

/** The shallowest field that passes `test`, among those of `type` and of the structs within it. */
export function nestedField(type: DataType, test: (field: Field) => boolean): Field | undefined {
  const queue = type.kind === "struct" ? [...type.fields] : [];
  for (let next = 0; next < queue.length && queue.length < MOST_FIELDS; next++) {
    const field = queue[next];
    if (test(field)) return field;
    if (field.type.kind === "struct") for (const inner of field.type.fields) queue.push(shifted(inner, field.offset));
  }
  return undefined;
}

/** The field with this name at any depth, read as a 32-bit word, whatever wraps it. */
export function nestedWord(type: DataType, name: string): Field | undefined {
  const field = nestedField(type, (inner) => inner.name === name && inner.type.size === WORD.size);
  return field && { ...field, type: WORD };
}

const WORD: DataType = { kind: "number", name: "usize", size: 4, encoding: "unsigned" };

export const targetOf = (field: Field | undefined): DataType | undefined =>
  field?.type.kind === "pointer" ? field.type.target : undefined;
