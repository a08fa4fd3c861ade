// Gives a host the cartridge's state that lies outside memory, or says why a snapshot cannot hold it.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { i32, op } from "./encode.js";
import { entryPoints } from "./entries.js";
import { Op, Type } from "./format.js";
import { Instructions } from "./instructions.js";
import type { Body, Module } from "./module.js";
import type { Prepared, SavedGlobal, ValueType } from "./prepared.js";
import type { Rewrite } from "./rewrite.js";

const STORED_TYPES: Record<number, { type: ValueType; size: number; load: number; store: number } | undefined> = {
  [Type.i32]: { type: "i32", size: 4, load: Op.i32Load, store: Op.i32Store },
  [Type.i64]: { type: "i64", size: 8, load: Op.i64Load, store: Op.i64Store },
  [Type.f32]: { type: "f32", size: 4, load: Op.f32Load, store: Op.f32Store },
  [Type.f64]: { type: "f64", size: 8, load: Op.f64Load, store: Op.f64Store },
  [Type.v128]: { type: "v128", size: 16, load: Op.v128Load, store: Op.v128Store },
};

const TABLE_WRITES = [Op.tableSet, Op.tableGrow, Op.tableFill, Op.tableCopy, Op.tableInit];

/** Exports the mutable globals by way of memory, which keeps every bit: JavaScript's numbers would not. */
export function exportState(rewrite: Rewrite): Pick<Prepared, "globals" | "globalsSize" | "snapshotRefusal"> {
  const { module } = rewrite;
  const globals: SavedGlobal[] = [];
  const save: number[] = [];
  const load: number[] = [];
  let globalsSize = 0;
  let snapshotRefusal = findUnsavedState(module);
  // The globals pass through whichever memory the module has, and an empty one has no room for them.
  const [ownMemory] = module.memories;
  if (ownMemory) rewrite.addMemoryExport("ownMemory");
  for (const [index, { type, mutable }] of module.globals.entries()) {
    const stored = STORED_TYPES[type];
    if (!mutable || !stored || ownMemory?.min === 0) continue;
    if (globalsSize + stored.size > MEMORY_SIZE) {
      snapshotRefusal = "its globals take more than 64 KiB";
      break;
    }
    globals.push({ index, type: stored.type, offset: globalsSize });
    save.push(...i32(globalsSize), ...op(Op.globalGet, index), ...op(stored.store, 0, 0));
    load.push(...i32(globalsSize), ...op(stored.load, 0, 0), ...op(Op.globalSet, index));
    globalsSize += stored.size;
  }
  rewrite.addExport("saveGlobals", { params: [], results: [] }, save);
  rewrite.addExport("loadGlobals", { params: [], results: [] }, load);
  return { globals, globalsSize, snapshotRefusal };
}

/** What changes only during boot is the same in every machine, so a snapshot can leave it out. */
function findUnsavedState(module: Module): string | undefined {
  if (module.memories.length > 0) return "it has a memory of its own";
  const isReference = (index: number): boolean => !STORED_TYPES[module.globals[index].type];
  const suspects = [...TABLE_WRITES, Op.dataDrop];
  if (!suspects.some((op) => module.opcodes.has(op)) && !module.globals.some((_, i) => isReference(i)))
    return undefined;

  const opcodes = new Set<number>();
  for (const body of varyingCode(module)) {
    for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
      opcodes.add(code.next());
      if (code.op === Op.globalSet && isReference(code.index)) return "it changes a global that holds a reference";
    }
  }
  if (TABLE_WRITES.some((op) => opcodes.has(op))) return "it changes its tables";
  if (opcodes.has(Op.dataDrop) && opcodes.has(Op.memoryInit)) return "it drops data segments that it also reads";
  return undefined;
}

/** The code that can do different things in two machines: what `update` reaches, or all of it if boot reads the disk. */
function varyingCode(module: Module): Body[] {
  const entries = entryPoints(module);
  const booting = reachable(module, entries.boot);
  if (module.functionImports.some((entry, index) => entry.name === "diskr" && booting.has(index))) return module.bodies;
  const playing = reachable(module, entries.update);
  return module.bodies.filter((body) => playing.has(body.index));
}

function reachable({ bodies, importedFunctions, referenced }: Module, roots: number[]): Set<number> {
  const found = new Set(roots);
  let followedTables = false;
  for (const index of found) {
    const body: Body | undefined = bodies[index - importedFunctions];
    for (const callee of body?.calls ?? []) found.add(callee);
    if (body?.callsIndirectly && !followedTables) {
      followedTables = true;
      for (const callee of referenced) found.add(callee);
    }
  }
  return found;
}
