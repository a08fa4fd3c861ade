// Speeds up the loops with which a cartridge copies or fills memory a byte at a time. Compilers that aim for size, Zig's
// above all, write memcpy and memset that way, and with its bounds checks each byte takes a Cortex-M0 a dozen cycles.
//
// Before such a loop goes code that does all but its last passes with one `memory.copy` or `memory.fill`, and moves its
// counters on. The loop itself stays, and does the rest. It does everything if the range is short, overlaps its source
// from above or leaves memory, so results and traps are unchanged. Fuel is not, so this is for boards that use none.
import { MEMORY_SIZE } from "../../../assembly/abi.js";
import { type Code, i32, op } from "../../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Rewrite } from "../../wasm/rewrite.js";
import { type ByteLoop, recognizeByteLoop } from "./recognize.js";
import { Sum } from "./sum.js";

/** A call does not pay for fewer bytes than this. */
const FEW = 8;

function shortcut({ passes, to, source, isCopy, steps }: ByteLoop, countLocal: number): Code {
  const count = op(Op.localGet, countLocal);
  const skipIfAbove = (value: Code, limit: Code): Code => [...value, ...limit, Op.i32GtU, ...op(Op.brIf, 0)];
  const lastStart = [...i32(MEMORY_SIZE), ...count, Op.i32Sub];
  const advance = ([local, step]: [number, number]): Code => [
    ...Sum.ofLocal(local).plus(Sum.ofLocal(countLocal), step).code,
    ...op(Op.localSet, local),
  ];
  return [
    [Op.block, EMPTY_BLOCK],
    // One whole pass is left to the loop, which sets the locals that are not counters.
    [...passes.plus(new Sum(-1)).code, ...op(Op.localSet, countLocal)],
    skipIfAbove([...count, ...i32(FEW), Op.i32Sub], i32(MEMORY_SIZE - FEW)),
    skipIfAbove(to.code, lastStart),
    isCopy ? [...skipIfAbove(source.code, lastStart), ...skipIfAbove(count, to.plus(source, -1).code)] : [],
    [...to.code, ...source.code, ...count, ...(isCopy ? op(Op.memoryCopy, 0, 0) : op(Op.memoryFill, 0))],
    ...[...steps].map(advance),
    [Op.end],
  ].flat();
}

export function shortenByteLoops(rewrite: Rewrite): void {
  const { bodies, bytes } = rewrite.module;
  for (const body of bodies) {
    let countLocal: number | undefined;
    for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
      const loop = code.next() === Op.loop && recognizeByteLoop(bytes, code.position);
      if (!loop) continue;
      countLocal ??= rewrite.addLocal(body, Type.i32);
      rewrite.before(code.start, shortcut(loop, countLocal));
    }
  }
}
