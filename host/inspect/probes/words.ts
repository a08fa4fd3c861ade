// Hands locals and globals to the host as 32-bit words. That keeps every bit, needs no BigInt, and leaves memory alone.
import { type Code, i32, op } from "../../wasm/encode.js";
import { Op, Type } from "../../wasm/format.js";
import type { Body, Module } from "../../wasm/module.js";
import { Reader } from "../../wasm/reader.js";
import type { Rewrite } from "../../wasm/rewrite.js";

const HIGH_HALF = [Op.i64Const, 32, Op.i64ShrU, Op.i32WrapI64];

/** For each type, the code that turns a value into each of its words, lowest first. A reference has none. */
const WORDS = new Map<number, Code[]>([
  [Type.i32, [[]]],
  [Type.f32, [[Op.i32ReinterpretF32]]],
  [Type.i64, [[Op.i32WrapI64], HIGH_HALF]],
  [Type.f64, [[Op.i32WrapI64], HIGH_HALF].map((half) => [Op.i64ReinterpretF64, ...half])],
  [Type.v128, [0, 1, 2, 3].map((lane) => op(Op.i32x4ExtractLane, lane))],
]);

/** An engine allows only so many exports. */
const MAX_GLOBALS = 16384;

function localTypes({ bytes }: Module, body: Body): number[] {
  const reader = new Reader(bytes, body.start);
  const groups = reader.list(() => Array<number>(reader.number()).fill(reader.type()));
  return [...body.signature.params, ...groups.flat()];
}

/** Returns a function that gives the code to send some of a function's locals to `LocalWords.take`, which `probe` calls. */
export function localSender(module: Module, body: Body, probe: Code): (locals: Iterable<number>) => Code {
  const types = localTypes(module, body);
  return (locals) =>
    [...locals].flatMap((local) =>
      (WORDS.get(types[local]) ?? []).flatMap((toWord, word) => [
        ...i32(local),
        ...i32(word),
        ...op(Op.localGet, local),
        ...toWord,
        ...probe,
      ]),
    );
}

/** The locals that a function has sent. It reuses its arrays, since a search may send millions. */
export class LocalWords {
  readonly #locals: ({ words: Int32Array; bytes: Uint8Array[]; last: number } | undefined)[] = [];

  take(index: number, word: number, value: number): void {
    const local = this.#locals[index] ?? this.#add(index);
    local.words[word] = value;
    local.last = word;
  }

  bytesOf(index: number): Uint8Array | undefined {
    const local = this.#locals[index];
    return local?.bytes[local.last];
  }

  #add(index: number) {
    const words = new Int32Array(4);
    const bytes = [4, 8, 12, 16].map((size) => new Uint8Array(words.buffer, 0, size));
    this.#locals[index] = { words, bytes, last: 0 };
    return this.#locals[index];
  }
}

const globalWords = ({ globals }: Module): Code[][] =>
  globals.slice(0, MAX_GLOBALS).map(({ type }) => WORDS.get(type) ?? []);

/** Exports a function for each word of each global, which the host may call while the cartridge is in a probe. */
export function exportGlobalWords(rewrite: Rewrite): void {
  for (const [index, words] of globalWords(rewrite.module).entries()) {
    for (const [word, toWord] of words.entries()) {
      const code = [...op(Op.globalGet, index), ...toWord];
      rewrite.addExport(`probeGlobal ${index} ${word}`, { params: [], results: [Type.i32] }, code);
    }
  }
}

/** Returns a function that reads a global as it is now. Each global has one array, which the next read overwrites. */
export function globalReader(exports: object): (index: number) => Uint8Array | undefined {
  const getters = exports as Record<string, (() => number) | undefined>;
  const globals: { reads: (() => number)[]; words: Int32Array; bytes: Uint8Array }[] = [];
  return (index) => {
    if (!globals[index]) {
      const reads = [0, 1, 2, 3].flatMap((word) => getters[`probeGlobal ${index} ${word}`] ?? []);
      if (reads.length === 0) return undefined;
      const words = new Int32Array(reads.length);
      globals[index] = { reads, words, bytes: new Uint8Array(words.buffer) };
    }
    const { reads, words, bytes } = globals[index];
    for (let word = 0; word < reads.length; word++) words[word] = reads[word]();
    return bytes;
  };
}
