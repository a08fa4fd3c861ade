// A cursor over the bytes of a module. It expects valid input: `validate.ts` comes first.
import { CartError } from "./cart-error.js";

const utf8 = new TextDecoder();

/** For what this engine accepts and the rewriter cannot keep within its limits. */
export function unsupported(feature: string): CartError {
  return new CartError("invalid", `the cartridge uses ${feature}, which Cartwheel does not support`);
}

/** Some toolchains build for the garbage collection proposal unless they are told otherwise. */
export function garbageCollected(): CartError {
  const { message } = unsupported("garbage-collected types or typed references (wasm-gc)");
  return new CartError("invalid", `${message}. With MoonBit, build with --target wasm`);
}

export class Reader {
  constructor(
    readonly bytes: Uint8Array,
    public position: number,
  ) {}

  byte(): number {
    return this.bytes[this.position++];
  }

  /** An unsigned LEB128 number. It also passes over a signed or 64-bit one. */
  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++];
      if (shift < 32) value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value >>> 0;
    }
  }

  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  name(): string {
    const length = this.number();
    return this.textUpTo(this.position + length);
  }

  textUpTo(end: number): string {
    const start = this.position;
    this.position = end;
    return utf8.decode(this.bytes.subarray(start, end));
  }

  /** A value type, or the first byte of a block type. */
  type(): number {
    const type = this.byte();
    if (type > 0x40 && type < 0x7b && type !== 0x70 && type !== 0x6f) throw garbageCollected();
    return type;
  }
}
