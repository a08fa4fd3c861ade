// The debug sections of a module, and a reader of them that trusts nothing.
import { Section } from "../../wasm/format.js";
import type { Module, Span } from "../../wasm/module.js";

/** Thrown for debug information that cannot be right. The message completes "it is damaged: …". */
export class Damage extends Error {}

/** Rust's generic names run to many thousands of bytes, which no panel could show. */
const MAX_TEXT_LENGTH = 1024;
/** Real cartridges use under 3. */
const WORK_PER_BYTE = 12;
const LEAST_WORK = 2 ** 18;

const utf8 = new TextDecoder();

export class SectionReader {
  constructor(
    readonly bytes: Uint8Array,
    public position: number,
    readonly end = bytes.length,
  ) {
    if (!(position >= 0 && position <= end && end <= bytes.length)) throw new Damage("it points outside a section");
  }

  get isAtEnd(): boolean {
    return this.position >= this.end;
  }

  /** Returns where it was. */
  skip(count: number): number {
    if (!(count >= 0 && count <= this.end - this.position)) throw new Damage("it ends too early");
    this.position += count;
    return this.position - count;
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  block(count: number): Uint8Array {
    return this.bytes.subarray(this.skip(count), this.position);
  }

  /** Splits off the next `count` bytes. */
  part(count: number): SectionReader {
    return new SectionReader(this.bytes, this.skip(count), this.position);
  }

  /** An unsigned number of up to 4 bytes. */
  fixed(size: number): number {
    let value = 0;
    for (let first = this.skip(size), at = first + size - 1; at >= first; at--) value = value * 256 + this.bytes[at];
    return value;
  }

  /** LEB128, which is exact up to 2^53. */
  number(isSigned = false): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return isSigned && byte & 0x40 ? value - scale * 128 : value;
    }
    throw new Damage("a number has no end");
  }

  /** LEB128, of up to 128 bits. */
  bigNumber(isSigned = false): bigint {
    let value = 0n;
    for (let bits = 0; bits < 133; bits += 7) {
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << BigInt(bits);
      if (byte < 0x80) return isSigned ? BigInt.asIntN(bits + 7, value) : value;
    }
    throw new Damage("a number has no end");
  }

  /** Moves past a text that ends in a zero. */
  skipText(): void {
    while (this.byte() !== 0);
  }

  /** The text that begins here, cut short if it is very long. The reader does not move. */
  peekText(): string {
    const rest = this.bytes.subarray(this.position, Math.min(this.end, this.position + MAX_TEXT_LENGTH));
    const length = rest.indexOf(0);
    return utf8.decode(length < 0 ? rest : rest.subarray(0, length));
  }

  text(): string {
    const text = this.peekText();
    this.skipText();
    return text;
  }
}

export const littleEndian = (bytes: Uint8Array): bigint =>
  bytes.reduceRight((value, byte) => (value << 8n) | BigInt(byte), 0n);

export class Sections {
  /** The code section, as offsets in the file. DWARF's addresses of code count from its start. */
  readonly code: Span;
  readonly #contents = new Map<string, Uint8Array>();
  #workLeft = LEAST_WORK;

  constructor({ bytes, sections, customSections }: Module) {
    this.code = sections.get(Section.code) ?? { start: 0, end: 0 };
    for (const [name, { start, end }] of customSections) {
      if (!name.startsWith(".debug_")) continue;
      this.#contents.set(name.slice(".debug_".length), bytes.subarray(start, end));
      this.#workLeft += (end - start) * WORK_PER_BYTE;
    }
  }

  /** `name` is without its `.debug_`. A section that is absent is empty. */
  read(name: string, position = 0): SectionReader {
    return new SectionReader(this.#contents.get(name) ?? new Uint8Array(), position);
  }

  /**
   * Any number of entries can point to one long list or table, so that a small file takes hours to read. Whatever
   * follows such a pointer keeps its result and pays here, by the byte, from a sum in proportion to the sections' size.
   */
  charge(work: number): void {
    this.#workLeft -= work;
    if (this.#workLeft < 0) throw new Damage("it repeats itself far more than a compiler's does");
  }
}
