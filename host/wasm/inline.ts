// Copies small functions into their callers. Many cartridges call one for each pixel, and not every engine does this
// itself. Only functions that pay no fuel are copied, so a frame costs the same with or without it.
import type { FuelPlan } from "./costs.js";
import { missingValue, op, unsigned } from "./encode.js";
import { EMPTY_BLOCK, Op, Type } from "./format.js";
import { Instructions } from "./instructions.js";
import type { Body } from "./module.js";
import type { Rewrite } from "./rewrite.js";

/** In bytes of code. */
const LARGEST_COPY = 256;
const MOST_GROWTH = 48 * 1024;
/** A function with more locals takes no copies, which keeps it far from every engine's limit. */
const MOST_LOCALS = 200;

const NUMBER_TYPES = new Set<number>([Type.i32, Type.i64, Type.f32, Type.f64]);
const OPENS_BLOCK = new Set<number>([Op.block, Op.loop, Op.if]);
const NOT_COPIED = new Set<number>([Op.try, Op.returnCall, Op.returnCallIndirect, Op.refFunc, Op.memoryGrow]);

/** What stands in for a call. In `code`, the negative number ~n is the index of the nth of `locals`. */
interface Copy {
  code: number[];
  locals: number[];
}

/** `functions` come callees first. */
export function inlineSmallFunctions(rewrite: Rewrite, functions: readonly FuelPlan[]): void {
  const copies = new Map<number, Copy | undefined>();
  for (const { body, pays } of functions) {
    if (!pays && body.end - body.start <= LARGEST_COPY) copies.set(body.index, copyOf(rewrite, body, copies));
  }

  const { bytes, bodies, functionUses } = rewrite.module;
  const recursive = mayRecurse(functions, rewrite.module.importedFunctions);
  let growth = 0;
  let next = 0;
  for (const body of bodies) {
    const firstLocals = new Map<Copy, number>();
    let localCount = body.localCount;
    for (; next < functionUses.length && functionUses[next].start < body.end; next++) {
      const use = functionUses[next];
      const copy = use.start > body.code && bytes[use.start - 1] === Op.call && copies.get(use.index);
      if (!copy || recursive.has(body.index) || localCount > MOST_LOCALS || growth > MOST_GROWTH) continue;
      if (!firstLocals.has(copy)) {
        firstLocals.set(copy, copy.locals.map((type) => rewrite.addLocal(body, type))[0]);
        localCount += copy.locals.length;
      }
      const first = firstLocals.get(copy) ?? 0;
      const code: number[] = [];
      for (const byte of copy.code) {
        if (byte < 0) code.push(...unsigned(first + ~byte));
        else code.push(byte);
      }
      rewrite.replaceCall(use, code);
      growth += code.length;
    }
  }
}

/** Those on a cycle of calls, and any between two cycles. Copies would make their frames larger, and overflow sooner. */
function mayRecurse(functions: readonly FuelPlan[], importedFunctions: number): Set<number> {
  const [seen, aboveCycle, belowCycle] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (const { body } of functions) {
    for (const callee of body.calls) {
      const closesCycle = callee >= importedFunctions && !seen.has(callee);
      if (closesCycle) belowCycle.add(callee);
      if (closesCycle || aboveCycle.has(callee)) aboveCycle.add(body.index);
    }
    seen.add(body.index);
  }
  for (const { body } of [...functions].reverse()) {
    if (belowCycle.has(body.index)) for (const callee of body.calls) belowCycle.add(callee);
  }
  return new Set([...aboveCycle].filter((index) => belowCycle.has(index)));
}

function copyOf(rewrite: Rewrite, body: Body, copies: Map<number, Copy | undefined>): Copy | undefined {
  const { params, results } = body.signature;
  if (results.length > 1 || body.localCount > LARGEST_COPY / 8) return undefined;
  const { bytes } = rewrite.module;
  const reader = new Instructions(bytes, body.start);
  const declared = reader.list(() => Array<number>(reader.number()).fill(reader.type())).flat();
  const locals = [...params, ...declared];
  if (![...locals, ...results].every((type) => NUMBER_TYPES.has(type))) return undefined;

  const code: number[] = [];
  for (let local = params.length - 1; local >= 0; local--) code.push(Op.localSet, ~local);
  for (let local = params.length; local < locals.length; local++)
    code.push(...zeroOf(locals[local]), Op.localSet, ~local);
  code.push(Op.block, results[0] ?? EMPTY_BLOCK);
  for (let depth = 0; depth >= 0; ) {
    const opcode = reader.next();
    if (NOT_COPIED.has(opcode) || code.length > LARGEST_COPY) return undefined;
    if (OPENS_BLOCK.has(opcode)) depth++;
    else if (opcode === Op.end) depth--;

    const callee = opcode === Op.call && copies.get(reader.index);
    if (callee) {
      code.push(...callee.code.map((byte) => (byte < 0 ? byte - locals.length : byte)));
      locals.push(...callee.locals);
    } else if (opcode === Op.call) code.push(...rewrite.call(reader.index));
    else if (opcode === Op.return) code.push(...op(Op.br, depth));
    else if (opcode >= Op.localGet && opcode <= Op.localTee) code.push(opcode, ~reader.index);
    else for (let at = reader.start; at < reader.position; at++) code.push(bytes[at]);
  }
  return { code, locals };
}

/** A local begins at zero on each call. */
function zeroOf(type: number): number[] {
  const [constant, ...value] = missingValue(type);
  return [constant, ...value.fill(0)];
}
