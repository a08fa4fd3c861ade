// The header of a unit's line table: the files that it names, and how its program is encoded.
import { At, WORD_SIZE } from "./codes.js";
import { type EntryOwner, textOf } from "./entry.js";
import { readForm } from "./forms.js";
import { resolvePath } from "./paths.js";
import { Damage, type SectionReader } from "./sections.js";

export interface LineHeader {
  /** By the number that rows and entries use. Before version 5 there is no file 0. */
  paths: (string | undefined)[];
  addressStep: number;
  startsAsStatement: boolean;
  lineBase: number;
  lineRange: number;
  /** How many operands each standard opcode has, from opcode 1. Those after them are special. */
  operandCounts: Uint8Array;
  program: SectionReader;
}

/** What a column holds, in version 5's tables of folders and files. */
const Column = { path: 1, folder: 2 } as const;

interface Listed {
  path: string;
  folder: number;
}

export function readLineHeader(unit: EntryOwner): LineHeader | undefined {
  const { sections, root } = unit;
  const offset = root.number(At.lineTable);
  if (offset === undefined) return undefined;
  const section = sections.read("line", offset);
  const program = section.part(section.fixed(WORD_SIZE));
  const version = program.fixed(2);
  if (version < 2 || version > 5) throw new Damage("its line table is of no known version");
  if (version === 5) program.skip(2); // the sizes of an address and of a segment
  const reader = program.part(program.fixed(WORD_SIZE));
  const addressStep = reader.byte();
  if (version >= 4) reader.skip(1); // operations in an instruction
  const startsAsStatement = reader.byte() !== 0;
  const lineBase = (reader.byte() << 24) >> 24;
  const lineRange = reader.byte();
  if (lineRange === 0) throw new Damage("its line table has no range of lines");
  const operandCounts = reader.block(reader.byte() - 1);

  const compileFolder = root.text(At.compileFolder) ?? "";
  const folders = version === 5 ? readTable(unit, reader) : [undefined, ...readOldTable(unit, reader, false)];
  const files = version === 5 ? readTable(unit, reader) : [undefined, ...readOldTable(unit, reader, true)];
  const paths = files.map((file) => {
    if (!file) return undefined;
    // Folder 0 is the compiler's own, which may be a relative path and must not be joined to itself.
    const folder = (file.folder > 0 && folders[file.folder]?.path) || "";
    sections.charge((compileFolder.length + folder.length) / 4);
    return resolvePath(compileFolder, folder, file.path);
  });
  return { paths, addressStep, startsAsStatement, lineBase, lineRange, operandCounts, program };
}

function readOldTable({ sections }: EntryOwner, reader: SectionReader, isOfFiles: boolean): Listed[] {
  const table: Listed[] = [];
  for (let start = reader.position, path = reader.text(); path !== ""; start = reader.position, path = reader.text()) {
    const [folder] = isOfFiles ? [reader.number(), reader.number(), reader.number()] : [0]; // then its time and size
    sections.charge(16 + reader.position - start);
    table.push({ path, folder });
  }
  return table;
}

function readTable(unit: EntryOwner, reader: SectionReader): Listed[] {
  const columns = Array.from({ length: reader.byte() }, () => ({ holds: reader.number(), form: reader.number() }));
  if (!columns.some(({ holds }) => holds === Column.path)) throw new Damage("its files have no names");
  const table: Listed[] = [];
  for (let count = reader.number(); count > 0; count--) {
    const start = reader.position;
    const listed = { path: "", folder: 0 };
    for (const { holds, form } of columns) {
      const value = readForm(reader, form);
      if (holds === Column.path) listed.path = textOf(unit, { form, value }, "line");
      else if (holds === Column.folder) listed.folder = Number(value);
    }
    unit.sections.charge(16 + columns.length + listed.path.length / 4 + reader.position - start);
    table.push(listed);
  }
  return table;
}
