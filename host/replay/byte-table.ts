// A long table with a row of bytes for each frame. A column that stays the same through a block of rows costs one
// number there, so idle gamepads and a still mouse take no room, and any row is still read or written at once.

const BLOCK_ROWS = 4096;
/** Roughly what a JavaScript engine spends on keeping an array, beyond its content. */
export const ARRAY_OVERHEAD = 200;

type Column = number | Uint8Array;

export class ByteTable {
  #blocks: Column[][] = [];
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** The bytes that it holds. */
  get size(): number {
    let size = 0;
    for (const block of this.#blocks) {
      size += ARRAY_OVERHEAD;
      for (const column of block) if (typeof column !== "number") size += BLOCK_ROWS + ARRAY_OVERHEAD;
    }
    return size;
  }

  read(index: number, row: Uint8Array): void {
    const block = this.#blocks[Math.floor(index / BLOCK_ROWS)];
    for (let at = 0; at < row.length; at++) {
      const column = block[at];
      row[at] = typeof column === "number" ? column : column[index % BLOCK_ROWS];
    }
  }

  #write(index: number, row: Uint8Array): void {
    const block = this.#blocks[Math.floor(index / BLOCK_ROWS)];
    for (let at = 0; at < row.length; at++) {
      let column = block[at];
      if (column === row[at]) continue;
      if (typeof column === "number") {
        column = new Uint8Array(BLOCK_ROWS).fill(column);
        block[at] = column;
      }
      column[index % BLOCK_ROWS] = row[at];
    }
  }

  push(row: Uint8Array): void {
    if (this.#length % BLOCK_ROWS === 0) this.#blocks.push([...row]);
    else this.#write(this.#length, row);
    this.#length++;
  }

  /** Keeps no more than the first `length` rows. */
  truncate(length: number): void {
    this.#length = Math.min(this.#length, length);
    this.#blocks.length = Math.ceil(this.#length / BLOCK_ROWS);
  }

  copy(): ByteTable {
    const copy = new ByteTable();
    copy.#length = this.#length;
    copy.#blocks = this.#blocks.map((block) =>
      block.map((column) => (typeof column === "number" ? column : column.slice())),
    );
    return copy;
  }
}
