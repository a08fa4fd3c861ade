// Finds where the stack of a cartridge in C, Rust or Zig grows over the screen. WASM-4's templates put the stack just
// above the framebuffer, where it overflows in silence: nothing traps, and the picture is spoilt.
import { PROGRAM_MEMORY } from "../../assembly/abi.js";
import type { DebugInfo } from "../symbols/debug-info.js";
import { Cursor } from "../timeline/cursor.js";
import type { Pace } from "../timeline/pace.js";
import { i32, op } from "../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Body, Module } from "../wasm/module.js";
import { prepare } from "../wasm/prepare.js";
import type { Rewrite } from "../wasm/rewrite.js";
import type { StackOverflow } from "./answers.js";
import type { Investigation } from "./investigation.js";
import { readValue } from "./values.js";
import { storeOf } from "./variables.js";

/** LLVM keeps the stack aligned to this, which tells its pointer from a counter that a game lowers. */
const STACK_ALIGNMENT = 16;
/** What an unoptimised build puts between reading the pointer and lowering it. */
const SHUFFLES = new Set<number>([Op.localGet, Op.localSet, Op.localTee, Op.i32Const]);

/** An instruction that takes room on the stack, by the offset at which it ends. */
interface Allocation {
  body: Body;
  start: number;
  end: number;
}

/** The linker names the stack pointer, and puts it first among the globals. */
function findPointer({ module, globalNames, map }: DebugInfo): number | undefined {
  const isOurs = map?.symbols !== undefined;
  const [first] = module.globals;
  const isPointer = first?.mutable && first.type === Type.i32 && (globalNames.get(0) ?? "stack").includes("stack");
  return isPointer && !isOurs && module.memories.length === 0 ? 0 : undefined;
}

/** A function that calls no other lowers the pointer without storing it, so it is the lowering that is looked for. */
function findAllocations({ bodies, bytes }: Module, pointer: number): Allocation[] {
  const found: Allocation[] = [];
  for (const body of bodies) {
    let hasPointer = false;
    let size = 0;
    for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      if (opcode === Op.i32Const) size = code.index;
      if (SHUFFLES.has(opcode)) continue;
      if (hasPointer && (opcode === Op.i32Sub || opcode === Op.i32Add) && size % STACK_ALIGNMENT === 0) {
        found.push({ body, start: code.start, end: code.position });
      }
      hasPointer = opcode === Op.globalGet && code.index === pointer;
      if (hasPointer) size = 0;
    }
  }
  return found;
}

/** The host is called only when the stack is too low, so the cartridge runs at nearly its full speed. */
function addChecks(rewrite: Rewrite, allocations: Allocation[]): void {
  const report = op(Op.call, rewrite.addImport("env", "probeStack", { params: [Type.i32], results: [] }));
  for (const { body, start, end } of allocations) {
    const local = rewrite.addLocal(body, Type.i32);
    const isTooLow = [...op(Op.localTee, local), ...i32(PROGRAM_MEMORY), Op.i32LtS];
    rewrite.after(end, [...isTooLow, Op.if, EMPTY_BLOCK, ...i32(start), ...report, Op.end, ...op(Op.localGet, local)]);
  }
}

/** Runs the recording once. Asked again after it has grown, it runs only the new frames. */
export class StackWatch {
  readonly #investigation: Investigation;
  readonly #pointer?: number;
  readonly #cursor?: Cursor;
  #searches: Promise<unknown> = Promise.resolve();
  #overflow?: { frame: number; offset: number };
  /** The pointer after the boot. It is 0 once the global has proved to be something else. */
  #top?: number;

  constructor(investigation: Investigation) {
    const { debugInfo, cartridge, recording } = investigation;
    this.#investigation = investigation;
    this.#pointer = findPointer(debugInfo);
    const allocations = this.#pointer === undefined ? [] : findAllocations(debugInfo.module, this.#pointer);
    if (allocations.length === 0) return;
    const probeStack = (offset: number): void => {
      this.#overflow ??= { frame: cursor.frame, offset };
    };
    const cursor = new Cursor(recording, {
      prepared: prepare(cartridge.bytes, { instrument: (rewrite) => addChecks(rewrite, allocations) }),
      wrapImports: (env) => ({ ...env, probeStack }),
    });
    this.#cursor = cursor;
  }

  find(pace?: Pace): Promise<StackOverflow | undefined> {
    const search = this.#searches.then(() => this.#cursor && this.#search(this.#cursor, pace));
    this.#searches = search.catch(() => {});
    return search;
  }

  async #search(cursor: Cursor, pace?: Pace): Promise<StackOverflow | undefined> {
    const { recording, debugInfo } = this.#investigation;
    const { start, last } = recording;
    if (!cursor.isValid) await cursor.reach(start);
    this.#top ??= this.#readPointer(cursor);
    const isOver = (): boolean => this.#overflow !== undefined || !((this.#top ?? 0) > PROGRAM_MEMORY);
    if (!isOver()) await cursor.runTo(last, () => isOver() || pace?.((cursor.frame - start) / (last - start)));
    // A stack is empty again at the end of each frame that does not crash.
    if (!cursor.error && this.#readPointer(cursor) !== this.#top) this.#top = 0;
    if (!this.#overflow || this.#top <= PROGRAM_MEMORY) return undefined;
    const { frame, offset } = this.#overflow;
    return { frame, site: debugInfo.locate([offset]).site, room: this.#top - PROGRAM_MEMORY };
  }

  #readPointer(cursor: Cursor): number {
    const { globals } = storeOf(cursor);
    // It is the first global, and so the first that is saved.
    return globals ? Number(readValue(globals, 0, "i32")) : 0;
  }
}

/** One sentence, for a warning. */
export function describeStackOverflow({ frame, site, room }: StackOverflow): string {
  const when = frame < 0 ? "while booting" : `on frame ${frame}`;
  const place = site.source ? `${site.function} (${site.source.file}:${site.source.line})` : site.function;
  return `the stack grows over the screen ${when}, in ${place}: it has only ${room} bytes. Link with a larger stack size, or keep large arrays static`;
}
