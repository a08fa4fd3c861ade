// What each frame cost, to within 5%: two bytes a frame on a logarithmic scale, which is plenty for a graph.
import { ByteTable } from "../replay/byte-table.js";

/** Fuel spent in the cartridge's own code, and in drawing. */
export interface Cost {
  code: number;
  drawing: number;
}

export const NO_COST: Cost = Object.freeze({ code: 0, drawing: 0 });

const STEPS_PER_DOUBLING = 8;

const toByte = (fuel: number): number => Math.min(255, Math.round(Math.log2(1 + fuel) * STEPS_PER_DOUBLING));
const fromByte = (byte: number): number => Math.round(2 ** (byte / STEPS_PER_DOUBLING) - 1);

const row = new Uint8Array(2);

export class CostLog {
  #table = new ByteTable();

  /** The bytes that it holds. */
  get size(): number {
    return this.#table.size;
  }

  at(index: number): Cost {
    if (!(index >= 0 && index < this.#table.length)) return NO_COST;
    this.#table.read(index, row);
    return { code: fromByte(row[0]), drawing: fromByte(row[1]) };
  }

  push({ code, drawing }: Cost): void {
    row[0] = toByte(code);
    row[1] = toByte(drawing);
    this.#table.push(row);
  }

  /** A copy of the first `length` costs. */
  first(length: number): CostLog {
    const copy = new CostLog();
    copy.#table = this.#table.copy();
    copy.#table.truncate(length);
    return copy;
  }
}
