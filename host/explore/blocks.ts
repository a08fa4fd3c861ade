// Cuts a module's code into blocks: runs of instructions that are entered only at the first.
import { Op } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Body, Module, Span } from "../wasm/module.js";

export interface Block extends Span {
  body: Body;
  instructions: number;
  /** Whether it is the head of a loop. The block before it is then the way in. */
  isLoop: boolean;
}

/** What follows one of these may run more or less often than what precedes it. */
const ENDS_BLOCK = new Set<number>([Op.loop, Op.if, Op.brIf, Op.else, Op.catch, Op.catchAll]);
/** Nothing reaches the code between one of these and the next label. */
const LEAVES = new Set<number>([
  ...[Op.unreachable, Op.br, Op.brTable, Op.return, Op.returnCall, Op.returnCallIndirect, Op.throw, Op.rethrow],
]);
const OPENS = new Set<number>([Op.block, Op.loop, Op.if, Op.try]);
/** These do nothing, so no block begins with one. */
const MARKERS = new Set<number>([Op.nop, Op.block, Op.else, Op.end, Op.catch, Op.catchAll, Op.delegate]);

function blocksOf(bytes: Uint8Array, body: Body): Block[] {
  let block: Block | undefined = { body, start: body.code, end: body.code, instructions: 0, isLoop: false };
  const blocks = [block];
  const open: number[] = [];
  let isDead = false;
  for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
    const opcode = code.next();
    if (!MARKERS.has(opcode) && !isDead) {
      if (!block) blocks.push({ body, start: code.start, end: code.start, instructions: 0, isLoop: false });
      block = blocks[blocks.length - 1];
      block.instructions++;
    }
    if (block) block.end = code.position;
    if (OPENS.has(opcode)) open.push(opcode);
    // No branch leads to the end of a loop, so the code runs straight on there.
    const isLabel = (opcode === Op.end || opcode === Op.delegate) && open.pop() !== Op.loop;
    if (LEAVES.has(opcode)) [block, isDead] = [undefined, true];
    else if (opcode === Op.loop && !isDead) {
      block = { body, start: code.position, end: code.position, instructions: 0, isLoop: true };
      blocks.push(block);
    } else if (isLabel || ENDS_BLOCK.has(opcode)) [block, isDead] = [undefined, false];
  }
  return blocks;
}

/** In order of offset. Each function has one at its entry. */
export const findBlocks = ({ bytes, bodies }: Module): Block[] => bodies.flatMap((body) => blocksOf(bytes, body));
