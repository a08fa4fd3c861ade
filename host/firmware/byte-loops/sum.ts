import { type Code, i32, op } from "../../wasm/encode.js";
import { Op } from "../../wasm/format.js";

/** An i32 within a loop: a constant, plus multiples of what some locals held when the pass began. */
export class Sum {
  constructor(
    readonly constant: number,
    /** By local. None is 0. */
    readonly factors: ReadonlyMap<number, number> = new Map(),
  ) {}

  static ofLocal(local: number): Sum {
    return new Sum(0, new Map([[local, 1]]));
  }

  plus(other: Sum, times = 1): Sum {
    const factors = new Map(this.factors);
    for (const [local, factor] of other.factors) {
      const total = ((factors.get(local) ?? 0) + Math.imul(factor, times)) | 0;
      if (total === 0) factors.delete(local);
      else factors.set(local, total);
    }
    return new Sum((this.constant + Math.imul(other.constant, times)) | 0, factors);
  }

  /** How much it grows in a pass in which locals grow by `steps`. */
  step(steps: ReadonlyMap<number, number>): number {
    let total = 0;
    for (const [local, factor] of this.factors) total = (total + Math.imul(factor, steps.get(local) ?? 0)) | 0;
    return total;
  }

  /** Pushes its value. */
  get code(): Code {
    const terms = [...this.factors].map(([local, factor]) => [...op(Op.localGet, local), ...i32(factor), Op.i32Mul]);
    return [...i32(this.constant), ...terms.flatMap((term) => [...term, Op.i32Add])];
  }
}
