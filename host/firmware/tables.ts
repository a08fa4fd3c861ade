// Firmware has no heap, so each table is an array with a fixed amount of room to grow.
import { Op } from "../wasm/format.js";
import type { Module } from "../wasm/module.js";

const TABLE_ROOM = 256;

/** How many entries each of the cartridge's tables may gain. */
export const tableRoom = ({ opcodes }: Module): number => (opcodes.has(Op.tableGrow) ? TABLE_ROOM : 0);

/** A warning for a cartridge that may grow a table further than firmware lets it. */
export function tableWarnings(module: Module): string[] {
  const mayOutgrow = module.tables.some(({ min, max = Number.POSITIVE_INFINITY }) => max - min > TABLE_ROOM);
  if (!mayOutgrow || tableRoom(module) === 0) return [];
  return [
    `the cartridge uses table.grow: in firmware a table gains at most ${TABLE_ROOM} entries, and growing it further ` +
      "gives -1 where other hosts succeed (TABLE_ROOM in generated/cart.c sets the limit)",
  ];
}
