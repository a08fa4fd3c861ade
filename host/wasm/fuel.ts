// Makes a module pay fuel as it runs, and trap when the counter goes below zero.
import type { FuelPlan, LoopCost } from "./costs.js";
import { type Code, i32, op } from "./encode.js";
import { EMPTY_BLOCK, Op, Type } from "./format.js";
import { CYCLES_PER_UNIT } from "./prices.js";
import type { Rewrite } from "./rewrite.js";

const TRAP_IF_NEGATIVE = [...i32(0), Op.i32LtS, Op.if, EMPTY_BLOCK, Op.unreachable, Op.end];
/** The same with no branch: it reads address 0 or, for a negative number, one that no memory has. */
const FAULT_IF_NEGATIVE = [...i32(31), Op.i32ShrS, ...op(Op.i32Load, 0, 0), Op.drop];
/** V8 makes worse code of a loop this long, in cycles, when it has another way out. A shorter one prefers the branch. */
const LONG_LOOP = 64;

/** The counter is never negative before a payment, so no price up to this one can wrap it. */
const price = (cycles: number): Code => i32(Math.min(Math.ceil(cycles / CYCLES_PER_UNIT), 0x7fffffff));

/** Returns the global that holds the fuel. */
export function addFuel(rewrite: Rewrite, functions: readonly FuelPlan[], optimizes: boolean): number {
  const fuel = rewrite.addGlobal();
  const [get, set] = [op(Op.globalGet, fuel), op(Op.globalSet, fuel)];
  const pay = (amount: Code): Code => get.concat(amount, Op.i32Sub, set, get, TRAP_IF_NEGATIVE);
  // A memory of the cartridge's own may be empty.
  const mayFault = optimizes && rewrite.module.memories.length === 0;
  const checkIn = ({ cost }: LoopCost): Code => (mayFault && cost >= LONG_LOOP ? FAULT_IF_NEGATIVE : TRAP_IF_NEGATIVE);

  for (const { body, cost, isMetered, loops, branchPayments, bulk } of functions) {
    if (isMetered) rewrite.before(body.code, pay(price(cost)));

    // A loop in which only loops pay counts in a local, so that no turn waits for the store of the turn before.
    // It writes through to the global, which is then right however the loop is left.
    const local = loops.some((loop) => loop.isLeaf) ? rewrite.addLocal(body, Type.i32) : 0;
    const [getLocal, teeLocal] = [op(Op.localGet, local), op(Op.localTee, local)];
    const payIn = (loop: LoopCost | undefined, amount: Code): Code =>
      loop?.isLeaf ? getLocal.concat(amount, Op.i32Sub, teeLocal, set, getLocal, checkIn(loop)) : pay(amount);
    for (const loop of loops) {
      if (loop.isLeaf && !loop.parent?.isLeaf) rewrite.before(loop.start, get.concat(op(Op.localSet, local)));
      if (loop.cost > 0) rewrite.after(loop.end, payIn(loop, price(loop.cost)));
    }
    for (const { offset, loop, cost } of branchPayments) rewrite.before(offset, payIn(loop, price(cost)));

    // A bulk instruction pays afterwards, so that a wild length is reported as the bad access that it is.
    const length = bulk.length > 0 ? rewrite.addLocal(body, Type.i32) : 0;
    for (const { start, end, exponent } of bulk) {
      const scale = exponent < 0 ? [...i32(-exponent), Op.i32ShrU] : [...i32(exponent), Op.i32Shl];
      rewrite.before(start, op(Op.localTee, length));
      rewrite.after(end, pay([...op(Op.localGet, length), ...scale]));
    }
  }
  return fuel;
}
