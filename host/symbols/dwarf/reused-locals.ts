// LLVM may say that an argument stays in the wasm local that it arrived in, and yet put another value there.
import { lastWhere } from "../../arrays.js";
import type { Module } from "../../wasm/module.js";
import { unsetUntil } from "../unset-until.js";
import type { Piece } from "./expression.js";

export class ReusedLocals {
  readonly #module: Module;
  /** By function and local. */
  readonly #untils = new Map<string, number>();

  constructor(module: Module) {
    this.#module = module;
  }

  /** Empties the pieces, of a location that has held since the offset `since`, that may be stale at `offset`. */
  intact(pieces: Piece[], since: number, offset: number): Piece[] {
    const { bodies } = this.#module;
    const body = bodies[lastWhere(bodies, ({ start }) => start <= offset)];
    if (!body || since > body.code) return pieces;
    const isReused = (local: number): boolean => {
      if (local >= body.signature.params.length) return false;
      const key = `${body.index} ${local}`;
      const until = this.#untils.get(key) ?? unsetUntil(this.#module, body, local) ?? Infinity;
      this.#untils.set(key, until);
      return offset > until;
    };
    return pieces.map((piece) =>
      piece.operations.some((each) => each.is === "local" && isReused(each.index))
        ? { ...piece, operations: [] }
        : piece,
    );
  }
}
