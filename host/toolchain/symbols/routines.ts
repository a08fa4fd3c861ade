// Lists each copy of a function of the source that is in the cartridge, with its arguments and locals.
//
// An unoptimised build keeps every local where the compiler put it. The optimiser keeps no account of what it moves, so
// after it only two things are sure: a constant, and an argument up to the first instruction that may overwrite it.
import type { Local, Range } from "assemblyscript";
import {
  type ArgumentSymbol,
  type CopySymbol,
  type LocalSymbol,
  positionOf,
  type RoutineSymbol,
} from "../../symbols/assemblyscript/symbols.js";
import { withoutPaths } from "../../symbols/names.js";
import { unsetUntil } from "../../symbols/unset-until.js";
import type { Body } from "../../wasm/module.js";
import { sourceName } from "../sources.js";
import type { Copy } from "./copies.js";
import type { Emitted } from "./emitted.js";
import { placeOf } from "./journal.js";
import { inlinedValue, type TypeTable } from "./types.js";

function positionAt({ source }: Range, start: number): number {
  const [, line, column] = placeOf({ source, start });
  return positionOf(line + 1, column + 1);
}

/** Adds an item to a list unless an equal one is there, and returns its index. */
function intern<Item>(list: Item[], indices: Map<string, number>, item: Item): number {
  const key = JSON.stringify(item);
  if (!indices.has(key)) indices.set(key, list.push(item) - 1);
  return indices.get(key) as number;
}

export class Routines {
  readonly routines: RoutineSymbol[] = [];
  readonly copies: CopySymbol[] = [];
  readonly #routineIndices = new Map<string, number>();
  readonly #copyIndices = new Map<Copy, number>();
  readonly #compiled: Emitted;
  readonly #final: Emitted;
  readonly #types: TypeTable;

  constructor(compiled: Emitted, final: Emitted, types: TypeTable) {
    this.#compiled = compiled;
    this.#final = final;
    this.#types = types;
  }

  /** Its index in `copies`. `body` is the wasm function that it lies in. */
  indexOf(copy: Copy, body: Body): number {
    const known = this.#copyIndices.get(copy);
    if (known !== undefined) return known;
    const symbol: CopySymbol = [intern(this.routines, this.#routineIndices, this.#routine(copy, body))];
    if (copy.caller) {
      const [, line, column] = placeOf(copy.caller.mark.range);
      symbol.push(this.indexOf(copy.caller.copy, body), line + 1, column + 1);
    }
    this.#copyIndices.set(copy, this.copies.push(symbol) - 1);
    return this.copies.length - 1;
  }

  #routine({ expansion, caller }: Copy, body: Body): RoutineSymbol {
    const { source, target, flow, locals } = expansion;
    const isOwnBody = this.#final.body(target.internalName) === body;
    const held = (local: Local) =>
      inlinedValue(local) ??
      (isOwnBody && !this.#final.isOptimised ? (this.#final.localIndex(body, local.index) ?? null) : null);

    const written = source.prototype.functionTypeNode.parameters;
    const parameters = [{ name: { text: "this" }, type: null }, ...written].flatMap(
      ({ name, type }): ArgumentSymbol[] => {
        const local = flow.scopedLocals?.get(name.text);
        if (!local) return [];
        const key = this.#types.keyOf(local.type, { type, within: source });
        const isIntact =
          this.#final.isOptimised &&
          isOwnBody &&
          !caller &&
          source === target &&
          this.#isPassed(target.internalName, body, local);
        const until = isIntact ? unsetUntil(this.#final.module, body, local.index) : undefined;
        return [until ? [name.text, key, local.index, until] : [name.text, key, isIntact ? local.index : held(local)]];
      },
    );

    // Names that could only say that they are gone are not worth their room in a library's functions.
    const isBare = this.#final.isOptimised && source.file.source.isLibrary;
    const declared = Array.from(
      isBare ? [] : locals,
      ([{ name, type, initializer, range }, { local, block }]): LocalSymbol => [
        name.text,
        this.#types.keyOf(local.type, { type, initializer, within: source }),
        held(local),
        positionAt(block, block.start),
        positionAt(range, range.end),
        positionAt(block, block.end),
      ],
    );
    return [withoutPaths(sourceName(source.internalName)), source.file.source.debugInfoIndex, parameters, declared];
  }

  /** Whether an argument still arrives where it did, and the source never changes it. */
  #isPassed(name: string, body: Body, { index }: Local): boolean {
    const before = this.#compiled.body(name);
    const isSame = `${before?.signature.params}` === `${body.signature.params}`;
    return !!before && isSame && unsetUntil(this.#compiled.module, before, index) === undefined;
  }
}
