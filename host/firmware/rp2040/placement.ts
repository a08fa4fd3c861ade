// Tells rp2040.mk what it needs to know of a cartridge to share it out between RAM and flash.
import { instantiate } from "../../machine/instantiate.js";
import { FRAME_FUEL } from "../../machine/limits.js";
import { randomPlay } from "../../replay/random-play.js";
import { CartError } from "../../wasm/cart-error.js";
import { i32, op } from "../../wasm/encode.js";
import { Op, Type } from "../../wasm/format.js";
import type { Module } from "../../wasm/module.js";
import { prepare } from "../../wasm/prepare.js";
import type { Rewrite } from "../../wasm/rewrite.js";

const FRAMES = 1200;
/** A function is rare if fewer than this share of the frames call it. */
const RARE_SHARE = 0.02;

function instrument(rewrite: Rewrite): void {
  const report = op(Op.call, rewrite.addImport("env", "probeCall", { params: [Type.i32], results: [] }));
  for (const { code, index } of rewrite.module.bodies) rewrite.before(code, [...i32(index), ...report]);
}

/** Plays seeded input for about a second at most, and returns the names that wasm2c gives the rare functions. */
async function findRareFunctions({ bytes, bodies, importedFunctions }: Module): Promise<string[]> {
  const isCalled = new Uint8Array(importedFunctions + bodies.length);
  const framesCalled = new Uint32Array(isCalled.length);
  const probeCall = (index: number): void => {
    isCalled[index] = 1;
  };
  let [frames, fuel] = [0, 0];
  try {
    const wrapImports = <Env>(env: Env): Env => ({ ...env, probeCall });
    const machine = await instantiate(prepare(bytes, { instrument }), { onTrace() {}, wrapImports });
    for (const input of randomPlay(FRAMES)) {
      isCalled.fill(0);
      machine.step(input);
      for (const { index } of bodies) framesCalled[index] += isCalled[index];
      frames++;
      fuel += machine.cost.code + machine.cost.drawing;
      if (fuel > FRAME_FUEL) break;
    }
  } catch (error) {
    // The frames before a crash still say which functions are common.
    if (!(error instanceof CartError)) throw error;
  }
  return bodies
    .filter(({ index }) => framesCalled[index] < RARE_SHARE * frames)
    .map(({ index }) => `w2c_cart_f${index}`);
}

export async function placementSettings(module: Module): Promise<string> {
  // A cartridge with passive data may copy from it in any frame, and not only as it boots.
  const readsData = module.opcodes.has(Op.memoryInit);
  const rare = await findRareFunctions(module);
  return `GAME_READS_DATA = ${Number(readsData)}\nGAME_RARE_FUNCTIONS = ${rare.join(" ")}\n`;
}
