// Builds a cartridge that measures itself. Each probe is a global, which starts every frame at 0 and in which greater
// is further. The host hears of a probe after the frame, and only if its value differs from the one that it heard last.
import { CartError } from "../wasm/cart-error.js";
import { type Code, i32, op } from "../wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../wasm/format.js";
import type { Body } from "../wasm/module.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared, PreparedExports } from "../wasm/prepared.js";
import type { Rewrite } from "../wasm/rewrite.js";
import { type Block, findBlocks } from "./blocks.js";
import { copyOperands, distanceCode, findComparisons } from "./comparisons.js";

/**
 * `runs` counts the runs of a block, and `matches` the equalities that held in it. `closeness` is for one comparison:
 * `CLOSEST` less the least distance between its operands. A block with several has one more, for them all together.
 */
export type ProbeKind = "runs" | "matches" | "closeness";
export const CLOSEST = 0xffffffff;

export interface ProbedBuild {
  prepared: Prepared;
  blocks: Block[];
  /** The first are the `runs` of each block, so a block and its counter have the same index. */
  probes: { kind: ProbeKind; block: number }[];
}

export interface ProbedExports extends PreparedExports {
  /** Calls the import `probeValue(index, value)` for each probe that has changed and is not 0, and resets them all. */
  reportProbes(): void;
  /** Makes the next report leave out no probe for being unchanged. */
  forgetProbes(): void;
}

/** A block's comparisons are measured only this often in a frame, so that a loop over pixels stays fast. */
const MEASURED_RUNS = 200;
/** An engine allows a million globals, and a probe takes two. Past this, blocks are only counted. */
const MAX_PROBES = 100_000;
const MAX_BLOCKS = 400_000;

export const NO_VALUES = { params: [], results: [] };
const get = (global: number): Code => op(Op.globalGet, global);
const set = (global: number): Code => op(Op.globalSet, global);
const add = (global: number, amount: Code): Code => [...get(global), ...amount, Op.i32Add, ...set(global)];

/** Sets a global to a local, if that is greater. */
function raise(global: number, local: number): Code {
  const both = [...op(Op.localGet, local), ...get(global)];
  return [...both, ...both, Op.i32GtU, Op.select, ...set(global)];
}

class Instrumenter {
  readonly probes: ProbedBuild["probes"] = [];
  readonly #rewrite: Rewrite;
  readonly #blocks: Block[];
  /** By probe: the global of its value, and that of the value last reported. */
  readonly #globals: [value: number, reported: number][] = [];
  readonly #probesOf = new Map<Body, number[]>();
  readonly #scratch = new Map<string, number[]>();

  constructor(rewrite: Rewrite, blocks: Block[]) {
    this.#rewrite = rewrite;
    this.#blocks = blocks;
    for (const [index, { start }] of blocks.entries()) rewrite.before(start, add(this.#add("runs", index), i32(1)));
    for (const index of blocks.keys()) if (this.probes.length < MAX_PROBES) this.#measureComparisons(index);
    this.#exportReports();
  }

  /** Returns the global that holds the new probe's value. */
  #add(kind: ProbeKind, block: number): number {
    const { body } = this.#blocks[block];
    if (!this.#probesOf.has(body)) this.#probesOf.set(body, []);
    this.#probesOf.get(body)?.push(this.probes.push({ kind, block }) - 1);
    const value = this.#rewrite.addGlobal();
    this.#globals.push([value, this.#rewrite.addGlobal()]);
    return value;
  }

  /** Four locals of a type, which all the probes of a function share. */
  #locals(body: Body, type: number): number[] {
    const key = `${body.index} ${type}`;
    const locals = this.#scratch.get(key) ?? [0, 1, 2, 3].map(() => this.#rewrite.addLocal(body, type));
    this.#scratch.set(key, locals);
    return locals;
  }

  #measureComparisons(index: number): void {
    const block = this.#blocks[index];
    const isRare = [...get(this.#globals[index][0]), ...i32(MEASURED_RUNS), Op.i32LtU];
    const comparisons = findComparisons(this.#rewrite.module.bytes, block);
    let matches: number | undefined;
    for (const comparison of comparisons) {
      const [, , scratch, sum] = this.#locals(block.body, Type.i32);
      const { copy, operands } = copyOperands(comparison, this.#locals(block.body, comparison.type));
      const measured = comparison.measures.flatMap((measure) => [
        ...[...i32(CLOSEST | 0), ...distanceCode(comparison.type, measure, operands, scratch), Op.i32Sub],
        ...[...op(Op.localSet, scratch), ...raise(this.#add("closeness", index), scratch)],
      ]);
      if (comparison.isEquality) {
        matches ??= this.#add("matches", index);
        measured.push(...add(matches, [...operands, comparison.type === Type.i32 ? Op.i32Eq : Op.i64Eq]));
      }
      // An optimiser puts the tests of `x && y` in one block, and only their sum shows that both are near.
      if (comparisons.length > 1) {
        measured.push(...(comparison === comparisons[0] ? i32(1) : op(Op.localGet, sum)));
        measured.push(...i32(CLOSEST | 0), ...op(Op.localGet, scratch), Op.i32Sub, Op.i32Clz, Op.i32Add);
        measured.push(...op(Op.localSet, sum));
        if (comparison === comparisons.at(-1)) measured.push(...raise(this.#add("closeness", index), sum));
      }
      this.#rewrite.before(comparison.offset, [...copy, ...isRare, Op.if, EMPTY_BLOCK, ...measured, Op.end]);
    }
  }

  #exportReports(): void {
    const rewrite = this.#rewrite;
    const onProbe = rewrite.addImport("env", "probeValue", { params: [Type.i32, Type.i32], results: [] });
    const [index, value, reported] = [0, 1, 2].map((local) => op(Op.localGet, local));
    const reportOne = rewrite.addFunction({ params: [Type.i32, Type.i32, Type.i32], results: [Type.i32] }, [
      ...[...value, Op.i32Eqz, Op.if, EMPTY_BLOCK, ...reported, Op.return, Op.end],
      ...[...value, ...reported, Op.i32Ne, Op.if, EMPTY_BLOCK, ...index, ...value, ...op(Op.call, onProbe), Op.end],
      ...value,
    ]);
    // Most functions do not run in a given frame, and the counter of a function's entry says so for all its probes.
    const reportAll = [...this.#probesOf.values()].flatMap((probes) => {
      const code = probes.flatMap((probe) => {
        const [now, last] = this.#globals[probe];
        return [i32(probe), get(now), get(last), op(Op.call, reportOne), set(last), i32(0), set(now)].flat();
      });
      const report = op(Op.call, rewrite.addFunction(NO_VALUES, code));
      return [...get(this.#globals[probes[0]][0]), Op.if, EMPTY_BLOCK, ...report, Op.end];
    });
    rewrite.addExport("reportProbes", NO_VALUES, reportAll);
    const forget = this.#globals.flatMap(([, last]) => [...i32(0), ...set(last)]);
    rewrite.addExport("forgetProbes", NO_VALUES, forget);
  }
}

/** The build imports one function more than the cartridge, so each function's index is greater by this. */
export const ADDED_IMPORTS = 1;

export function buildWithProbes(bytes: Uint8Array): ProbedBuild {
  let blocks: Block[] = [];
  let probes: ProbedBuild["probes"] = [];
  const instrument = (rewrite: Rewrite): void => {
    blocks = findBlocks(rewrite.module);
    if (blocks.length > MAX_BLOCKS) {
      throw new CartError("invalid", `it has ${blocks.length} blocks of code, over a search's limit of ${MAX_BLOCKS}`);
    }
    probes = new Instrumenter(rewrite, blocks).probes;
  };
  return { prepared: prepare(bytes, { instrument }), blocks, probes };
}
