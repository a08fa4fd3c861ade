// Follows one pass of a loop with sums in place of numbers, to see whether it copies or fills memory a byte at a time.
import { EMPTY_BLOCK, Op } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import { Sum } from "./sum.js";

export interface ByteLoop {
  /** How many times it goes round before its test ends it. */
  passes: Sum;
  to: Sum;
  /** Where a copy reads, or the byte that a fill writes. */
  source: Sum;
  isCopy: boolean;
  /** What each pass adds to the locals that count. Any other that it changes, it sets before it reads. */
  steps: Map<number, number>;
}

/** A sum itself, whether that is zero, whether it is not, or the byte at that address. */
type Value = { kind: "sum" | "isZero" | "isNotZero" | "byte"; sum: Sum };

interface Pass {
  locals: Map<number, Value>;
  /** The locals that it reads before it sets them. */
  inputs: Set<number>;
  /** It goes round if none of these is zero. */
  tests: Sum[];
  stores: [to: Sum, value: Value][];
  loads: number;
}

const BINARY_KINDS = new Map<number, Value["kind"]>([
  [Op.i32Add, "sum"],
  [Op.i32Sub, "sum"],
  [Op.i32Eq, "isZero"],
  [Op.i32Ne, "isNotZero"],
]);

/** The reader gives the digits of an `i32.const`, seven bits for each byte, without extending their sign. */
function constantOf({ index, start, position }: Instructions): number {
  const unusedBits = Math.max(0, 32 - 7 * (position - start - 1));
  return (index << unusedBits) >> unusedBits;
}

/** Follows the code to its first branch back to the loop. It gives up at anything that it does not know. */
function followPass(code: Instructions): Pass | undefined {
  const pass: Pass = { locals: new Map(), inputs: new Set(), tests: [], stores: [], loads: 0 };
  const stack: Value[] = [];
  for (let loopLabel = 0; ; ) {
    const opcode = code.next();
    const { index } = code;
    if (opcode === Op.br) return index === loopLabel ? pass : undefined;
    if (opcode === Op.i32Const) {
      stack.push({ kind: "sum", sum: new Sum(constantOf(code)) });
      continue;
    }
    if (opcode === Op.localGet) {
      if (!pass.locals.has(index)) pass.inputs.add(index);
      stack.push(pass.locals.get(index) ?? { kind: "sum", sum: Sum.ofLocal(index) });
      continue;
    }

    const top = stack.pop();
    if (!top) return;
    const { kind, sum } = top;
    const isTrueUnlessZero = kind === "sum" || kind === "isNotZero";
    const binaryKind = BINARY_KINDS.get(opcode);
    if (opcode === Op.localSet || opcode === Op.localTee) {
      pass.locals.set(index, top);
      if (opcode === Op.localTee) stack.push(top);
    } else if (binaryKind) {
      const left = stack.pop();
      if (left?.kind !== "sum" || kind !== "sum") return;
      stack.push({ kind: binaryKind, sum: left.sum.plus(sum, opcode === Op.i32Add ? 1 : -1) });
    } else if (opcode === Op.i32Eqz && kind !== "byte") {
      stack.push({ kind: isTrueUnlessZero ? "isZero" : "isNotZero", sum });
    } else if (opcode === Op.i32Load8U && kind === "sum" && index === 0) {
      pass.loads++;
      stack.push({ kind: "byte", sum });
    } else if (opcode === Op.i32Store8 && index === 0) {
      const to = stack.pop();
      if (to?.kind !== "sum") return;
      pass.stores.push([to.sum, top]);
    } else if (opcode === Op.if && code.bytes[code.start + 1] === EMPTY_BLOCK && isTrueUnlessZero) {
      pass.tests.push(sum);
      loopLabel++;
    } else if (opcode === Op.brIf && (index === loopLabel ? isTrueUnlessZero : kind === "isZero")) {
      pass.tests.push(sum);
      if (index === loopLabel) return pass;
    } else return;
  }
}

/** `start` is the offset of the first instruction in the loop. */
export function recognizeByteLoop(bytes: Uint8Array, start: number): ByteLoop | undefined {
  const pass = followPass(new Instructions(bytes, start));
  if (pass?.tests.length !== 1 || pass.stores.length !== 1) return;

  const steps = new Map<number, number>();
  for (const [local, { kind, sum }] of pass.locals) {
    if (!pass.inputs.has(local)) continue;
    const change = sum.plus(Sum.ofLocal(local), -1);
    if (kind !== "sum" || change.factors.size > 0) return;
    if (change.constant !== 0) steps.set(local, change.constant);
  }

  const [[test], [[to, { kind, sum: source }]]] = [pass.tests, pass.stores];
  const isCopy = kind === "byte" && pass.loads === 1 && source.step(steps) === 1;
  const isFill = kind === "sum" && pass.loads === 0 && source.step(steps) === 0;
  if (!(isCopy || isFill) || to.step(steps) !== 1 || Math.abs(test.step(steps)) !== 1) return;
  return { passes: new Sum(0).plus(test, -test.step(steps)), to, source, isCopy, steps };
}
