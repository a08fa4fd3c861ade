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
import { describeSite } from "./crash.js";
import type { Investigation } from "./investigation.js";
import { Turns } from "./turns.js";
import { readValue } from "./values.js";
import { storeOf } from "./variables.js";

/** The linker puts the stack pointer first among the globals. */
const POINTER = 0;
/** LLVM keeps the stack aligned to this, which tells its pointer from a counter that a game lowers. */
const STACK_ALIGNMENT = 16;

/** An instruction that takes room on the stack. */
interface Allocation {
  body: Body;
  start: number;
  end: number;
}

/** Whether its first global can be a stack pointer. Our own games have none, and a name can rule it out. */
function mayHaveStack({ module, globalNames, map }: DebugInfo): boolean {
  const global = module.globals.at(POINTER);
  const isNamedSo = (globalNames.get(POINTER) ?? "stack").includes("stack");
  return !!global?.mutable && global.type === Type.i32 && isNamedSo && !map?.symbols && module.memories.length === 0;
}

/** What is known of a value: that it is the stack pointer, that it is a constant, or nothing. */
type Known = "pointer" | number | undefined;

/**
 * A function that calls no other lowers the pointer without storing it, so it is the lowering that is looked for: a
 * constant taken from the pointer, or a negative one added. An unoptimised build first passes both through locals.
 */
function findAllocations({ bodies, bytes }: Module): Allocation[] {
  const found: Allocation[] = [];
  for (const body of bodies) {
    const operands: Known[] = [];
    const locals = new Map<number, Known>();
    for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      if (opcode === Op.globalGet) operands.push(code.index === POINTER ? "pointer" : undefined);
      else if (opcode === Op.i32Const) operands.push(code.index);
      else if (opcode === Op.localGet) operands.push(locals.get(code.index));
      else if (opcode === Op.localSet) locals.set(code.index, operands.pop());
      else if (opcode === Op.localTee) locals.set(code.index, operands.at(-1));
      else {
        const [base, size] = operands.splice(0).slice(-2);
        const isSum = opcode === Op.i32Sub || opcode === Op.i32Add;
        if (isSum && base === "pointer" && typeof size === "number" && size % STACK_ALIGNMENT === 0) {
          found.push({ body, start: code.start, end: code.position });
        }
        locals.clear();
      }
    }
  }
  return found;
}

/** The host is called only when the stack is too low, so the cartridge runs at nearly its full speed. */
function addChecks(rewrite: Rewrite): void {
  const report = op(Op.call, rewrite.addImport("env", "probeStack", { params: [Type.i32], results: [] }));
  for (const { body, start, end } of findAllocations(rewrite.module)) {
    const local = rewrite.addLocal(body, Type.i32);
    const isTooLow = [...op(Op.localTee, local), ...i32(PROGRAM_MEMORY), Op.i32LtS];
    rewrite.after(end, [...isTooLow, Op.if, EMPTY_BLOCK, ...i32(start), ...report, Op.end, ...op(Op.localGet, local)]);
  }
}

/** Runs the recording once. Asked again after it has grown, it runs only the new frames. */
export class StackWatch {
  readonly #investigation: Investigation;
  readonly #cursor?: Cursor;
  readonly #turns = new Turns();
  #overflow?: { frame: number; offset: number };
  /** The pointer after the boot. It is 0 once the global has proved to be something else. */
  #top?: number;

  constructor(investigation: Investigation) {
    const { debugInfo, cartridge, recording } = investigation;
    this.#investigation = investigation;
    if (!mayHaveStack(debugInfo) || findAllocations(debugInfo.module).length === 0) return;
    const probeStack = (offset: number): void => {
      this.#overflow ??= { frame: cursor.frame, offset };
    };
    const cursor = new Cursor(recording, {
      prepared: prepare(cartridge.bytes, { instrument: addChecks }),
      wrapImports: (env) => ({ ...env, probeStack }),
    });
    this.#cursor = cursor;
  }

  find(pace?: Pace): Promise<StackOverflow | undefined> {
    return this.#turns.take(async () => this.#cursor && this.#search(this.#cursor, pace));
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
  return `the stack grows over the screen ${when}, in ${describeSite(site)}: it has only ${room} bytes. Link with a larger stack size, or keep large arrays static`;
}
