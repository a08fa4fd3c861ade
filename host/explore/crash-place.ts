// Tells one crash from another without replaying it, from the stack that the engine puts in its error.
import type { DebugInfo } from "../symbols/debug-info.js";
import { Op } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Body } from "../wasm/module.js";
import { ADDED_IMPORTS } from "./probes.js";

/** Deep enough for the calls between a line of Rust and its panic. */
export const STACK_FRAMES = 32;

/** Whether a function never returns, as a language's panic and a failed assertion do not. */
function neverReturns(bytes: Uint8Array, body: Body): boolean {
  let [depth, last] = [0, 0];
  for (const code = new Instructions(bytes, body.code); code.position < body.end - 1; ) {
    last = code.next();
    if (last === Op.block || last === Op.loop || last === Op.if || last === Op.try) depth++;
    else if (last === Op.end || last === Op.delegate) depth--;
    else if (last === Op.return || last === Op.returnCall || last === Op.returnCallIndirect) return false;
    else if ((last === Op.br || last === Op.brIf) && code.index === depth) return false;
    else if (last === Op.brTable && code.labels.includes(depth)) return false;
  }
  return last === Op.unreachable;
}

/** The functions in which a crash is the caller's: those that never return, and a library's. */
export function findLibraryFunctions(debugInfo: DebugInfo): Set<number> {
  const { bytes, bodies } = debugInfo.module;
  const isLibrary = (body: Body): boolean => neverReturns(bytes, body) || !!debugInfo.entryOf(body).source?.library;
  return new Set(bodies.filter(isLibrary).map(({ index }) => index));
}

/** An offset in the build with probes. It is good only for comparing with another. */
export function placeInStack(stack: string, libraryFunctions: Set<number>, functionCount: number): string {
  const frames = [...stack.matchAll(/wasm:\/\/wasm\/([^:]*):wasm-function\[(\d+)\]:(0x[\da-f]+)/g)];
  // A bad argument stops in the video core, which is another module. The cartridge is the one that the console called.
  const own = frames
    .filter(([, module]) => module === frames.at(-1)?.[1])
    .map(([, , index, offset]) => ({ index: Number(index) - ADDED_IMPORTS, offset }))
    .filter(({ index }) => index < functionCount);
  return (own.find(({ index }) => !libraryFunctions.has(index)) ?? own[0])?.offset ?? "";
}
