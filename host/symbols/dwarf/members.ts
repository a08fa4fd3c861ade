// The fields of a struct, and the cases of an enum that carries data.
import type { DataType, Field, Variant } from "../program.js";
import { At, Form, Tag } from "./codes.js";
import type { Entry } from "./entry.js";
import { littleEndian, SectionReader } from "./sections.js";

type TypeOf = (entry?: Entry) => DataType;

/** `DW_OP_plus_uconst`, with which older compilers give a member's offset. */
const PLUS_CONSTANT = 0x23;

/** Undefined for a virtual base class, whose place is known only at run time. */
function offsetOf(member: Entry): number | undefined {
  const { value = 0 } = member.attribute(At.memberLocation) ?? {};
  if (!(value instanceof Uint8Array)) return Number(value);
  return value[0] === PLUS_CONSTANT ? new SectionReader(value, 1).number() : undefined;
}

/** The first bit of a bit field, counted from the lowest of its struct. */
function firstBit(member: Entry, offset: number, count: number, type: DataType): number {
  // The older attribute counts down from the top of a whole unit of storage, and is negative in a packed struct.
  const fromTop = member.attribute(At.bitOffset)?.value;
  if (fromTop === undefined) return member.number(At.dataBitOffset) ?? offset * 8;
  const above = typeof fromTop === "bigint" ? Number(BigInt.asIntN(64, fromTop)) : Number(fromTop);
  return (offset + (member.number(At.byteSize) ?? type.size)) * 8 - above - count;
}

/** Undefined if it is not within `size` bytes. A base class, like a member with no name, has an empty one. */
function fieldOf(member: Entry, size: number, typeOf: TypeOf): Field | undefined {
  const offset = offsetOf(member);
  if (offset === undefined) return undefined;
  const field = { name: member.name ?? "", type: typeOf(member.type), offset };
  const count = member.number(At.bitSize);
  if (count === undefined) return offset >= 0 && offset + field.type.size <= size ? field : undefined;
  const first = firstBit(member, offset, count, field.type);
  const fits = first >= 0 && count > 0 && count <= 128 && first + count <= size * 8;
  return fits ? { ...field, offset: Math.floor(first / 8), bits: { start: first % 8, count } } : undefined;
}

/** It leaves out static members, which are globals, and C++'s pointer to the table of virtual functions. */
export function fieldsOf(struct: Entry, size: number, typeOf: TypeOf): Field[] {
  const isField = (entry: Entry): boolean =>
    entry.tag === Tag.inheritance ||
    (entry.tag === Tag.member && !entry.has(At.declaration) && !entry.name?.startsWith("_vptr"));
  return struct.children.filter(isField).flatMap((member) => fieldOf(member, size, typeOf) ?? []);
}

/** An attribute's number, as a value of `type` would hold it. */
export function constantOf(entry: Entry, name: number, type: { size: number; isSigned: boolean }): bigint | undefined {
  const { form, value } = entry.attribute(name) ?? {};
  if (value === undefined) return undefined;
  const number = value instanceof Uint8Array ? littleEndian(value.subarray(0, 16)) : BigInt(value);
  const bits = Math.min(type.size, 16) * 8;
  if (!type.isSigned) return BigInt.asUintN(bits, number);
  // LLVM writes a negative number in as few bytes as hold it.
  const written = form === Form.data1 ? 8 : form === Form.data2 ? 16 : form === Form.data4 ? 32 : bits;
  return BigInt.asIntN(Math.min(bits, written), number);
}

export const isSigned = (type: DataType): boolean =>
  type.kind === "enum" ? type.isSigned : type.kind === "number" && type.encoding === "signed";

/** The fields of a case whose data is `field`: those of its struct, or else itself. */
function opened(field: Field): Field[] {
  if (field.type.kind !== "struct") return [field];
  return field.type.fields.map((inner) => ({ ...inner, offset: field.offset + inner.offset }));
}

/** Rust's enums. Where the tag is a niche in one case's own data, that case has no tag value. */
export function variantsOf(part: Entry, size: number, typeOf: TypeOf): { tag?: Field; variants: Variant[] } {
  const discriminant = part.reference(At.discriminant);
  const tag = discriminant && fieldOf(discriminant, size, typeOf);
  const variants = part.children.flatMap((variant) => {
    const [data] = variant.tag === Tag.variant ? fieldsOf(variant, size, typeOf) : [];
    if (!data) return [];
    const value = tag && constantOf(variant, At.discriminantValue, { ...tag.type, isSigned: isSigned(tag.type) });
    const fields = opened(data);
    part.unit.sections.charge(fields.length);
    return { name: data.name, tag: value, fields };
  });
  return { tag, variants };
}
