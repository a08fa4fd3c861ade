// How long a wasm function keeps an argument. An optimiser reuses its local for other values, and does not say so.
import { Op } from "../wasm/format.js";
import { Instructions } from "../wasm/instructions.js";
import type { Body, Module } from "../wasm/module.js";

/** The last offset that a function can reach without having set a local. It is undefined if it never sets it. */
export function unsetUntil({ bytes }: Module, body: Body, local: number): number | undefined {
  /** For each block that is open, where it begins if it is a loop. */
  const open: (number | undefined)[] = [];
  for (const code = new Instructions(bytes, body.code); code.position < body.end; ) {
    const op = code.next();
    if (op === Op.block || op === Op.loop || op === Op.if || op === Op.try)
      open.push(op === Op.loop ? code.start : undefined);
    else if (op === Op.end) open.pop();
    else if ((op === Op.localSet || op === Op.localTee) && code.index === local)
      return open.find((start) => start !== undefined) ?? code.start;
  }
  return undefined;
}
