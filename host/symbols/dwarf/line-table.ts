// Runs a unit's line program, which gives the line of each instruction.
import type { Span } from "../../wasm/module.js";
import { WORD_SIZE } from "./codes.js";
import type { LineHeader } from "./line-header.js";
import { spanOf } from "./lists.js";
import { Damage, type Sections } from "./sections.js";

/** It holds from its offset in the file until the next row's. Line 0 is code that the compiler made up. */
export interface LineRow {
  offset: number;
  /** An index into the header's `paths`. */
  file: number;
  line: number;
  column: number;
  isStatement: boolean;
}

/** The rows of one wasm function, in order and with one to an offset. */
export interface LineSequence extends Span {
  rows: LineRow[];
  /** Before this offset, the function is still making its frame and storing its arguments. */
  prologueEnd: number;
}

const Opcode = {
  extended: 0,
  copy: 1,
  advanceAddress: 2,
  advanceLine: 3,
  setFile: 4,
  setColumn: 5,
  negateStatement: 6,
  addConstantAddress: 8,
  addFixedAddress: 9,
  setPrologueEnd: 10,
} as const;

const Extended = { endSequence: 1, setAddress: 2 } as const;

const LAST_OPCODE = 255;

/** Leaves out the functions that the linker dropped. */
export function readSequences(sections: Sections, header: LineHeader): LineSequence[] {
  sections.charge(header.program.end - header.program.position);
  const sequences: LineSequence[] = [];
  while (!header.program.isAtEnd) {
    const sequence = readSequence(sections, header);
    if (sequence) sequences.push(sequence);
  }
  return sequences;
}

function readSequence(sections: Sections, header: LineHeader): LineSequence | undefined {
  const { program, addressStep, lineBase, lineRange, operandCounts } = header;
  const { code } = sections;
  const firstSpecial = operandCounts.length + 1;
  const addressAdvance = (opcode: number): number => Math.floor((opcode - firstSpecial) / lineRange) * addressStep;
  const rows: LineRow[] = [];
  let [address, file, line, column, isStatement] = [0, 1, 1, 0, header.startsAsStatement];
  let first: number | undefined;
  let prologueEnd: number | undefined;
  let endsPrologue = false;

  const addRow = (): void => {
    first ??= address;
    const offset = code.start + address;
    const last = rows.at(-1);
    if (offset > code.end || (last && offset < last.offset)) return;
    const replaced = last?.offset === offset ? rows.pop() : undefined;
    if (line < 0) throw new Damage("a line has a negative number");
    rows.push({ offset, file, line, column, isStatement: isStatement || !!replaced?.isStatement });
    if (endsPrologue) prologueEnd ??= offset;
  };

  for (;;) {
    const opcode = program.byte();
    if (opcode >= firstSpecial) {
      address += addressAdvance(opcode);
      line += lineBase + ((opcode - firstSpecial) % lineRange);
      addRow();
    } else if (opcode === Opcode.extended) {
      const operands = program.part(program.number());
      const extended = operands.byte();
      if (extended === Extended.endSequence) break;
      if (extended === Extended.setAddress) address = operands.fixed(WORD_SIZE);
    } else if (opcode === Opcode.copy) addRow();
    else if (opcode === Opcode.advanceAddress) address += program.number() * addressStep;
    else if (opcode === Opcode.advanceLine) line = (line + program.number(true)) | 0;
    else if (opcode === Opcode.setFile) file = program.number();
    else if (opcode === Opcode.setColumn) column = program.number();
    else if (opcode === Opcode.negateStatement) isStatement = !isStatement;
    else if (opcode === Opcode.addConstantAddress) address += addressAdvance(LAST_OPCODE);
    else if (opcode === Opcode.addFixedAddress) address += program.fixed(2);
    else if (opcode === Opcode.setPrologueEnd) endsPrologue = true;
    else for (let count = operandCounts[opcode - 1]; count > 0; count--) program.number();
  }
  const span = spanOf(sections, first ?? 0, address);
  return span && { ...span, rows, prologueEnd: prologueEnd ?? span.start };
}
