// Starts a cartridge on a board, with what it had saved there.
import { asDisk, typeName } from "../machine/arguments.js";
import { instantiate } from "../machine/instantiate.js";
import type { BootOptions } from "../machine/machine.js";
import type { Prepared } from "../wasm/prepared.js";
import type { Board } from "./board.js";
import { createLoop, type Loop } from "./loop.js";

/** Rejects with a `CartError` if the cartridge fails to boot. */
export async function bootBoard(
  cartridge: Prepared,
  board: Board,
  { onTrace }: Pick<BootOptions, "onTrace"> = {},
): Promise<Loop> {
  if (typeof cartridge?.hash !== "string") {
    throw new TypeError(`bootBoard takes what prepare returns, and not ${typeName(cartridge)}`);
  }
  const lacking = (["now", "readInput", "present"] as const).filter((name) => typeof board?.[name] !== "function");
  if (lacking.length > 0)
    throw new TypeError(
      `a board needs the functions now, readInput and present, and this one lacks ${lacking.join(", ")}`,
    );
  const stored = asDisk(board.load?.());
  const machine = await instantiate(cartridge, { disk: stored, onTrace });
  // Flash wears out, so it is written only if the boot itself saved something new.
  const { disk } = machine;
  const isStored = disk.length === stored.length && disk.every((byte, i) => byte === stored[i]);
  return createLoop(machine, board, isStored ? disk : stored);
}
