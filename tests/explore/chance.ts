// What a search is compared with: seeded random input, on a build that only marks each block as it runs.
import { findBlocks } from "../../host/explore/blocks.js";
import { instructionShare } from "../../host/explore/coverage.js";
import { instantiate } from "../../host/machine/instantiate.js";
import { randomPlay } from "../../host/replay/random-play.js";
import { CartError } from "../../host/wasm/cart-error.js";
import { i32, op } from "../../host/wasm/encode.js";
import { EMPTY_BLOCK, Op, Type } from "../../host/wasm/format.js";
import { prepare } from "../../host/wasm/prepare.js";

/** After five minutes of a game, or a crash, it boots again with the save that the game wrote, and the next seed. */
const GAME_FRAMES = 18_000;

function buildWithMarks(bytes) {
  let blocks;
  function instrument(rewrite) {
    blocks = findBlocks(rewrite.module);
    const tell = op(Op.call, rewrite.addImport("env", "reached", { params: [Type.i32], results: [] }));
    const report = blocks.flatMap(({ start }, index) => {
      const mark = rewrite.addGlobal();
      rewrite.before(start, [...i32(1), ...op(Op.globalSet, mark)]);
      return [...op(Op.globalGet, mark), Op.if, EMPTY_BLOCK, ...i32(index), ...tell, Op.end];
    });
    rewrite.addExport("report", { params: [], results: [] }, report);
  }
  return { prepared: prepare(bytes, { instrument }), blocks };
}

/** Plays until `isOver(frames)`. Returns `{ frames, reached, crashes }`, where `reached` is a share of instructions. */
export async function playByChance(bytes, isOver) {
  const { prepared, blocks } = buildWithMarks(bytes);
  const reached = new Set();
  let [frames, crashes, disk] = [0, 0, new Uint8Array()];
  for (let seed = 1; seed === 1 || !isOver(frames); seed++) {
    let report = () => {};
    try {
      const machine = await instantiate(prepared, {
        disk,
        wrapImports: (env) => ({ ...env, reached: (block) => reached.add(block) }),
        wrapExports(exports) {
          report = exports.report;
          return exports;
        },
      });
      for (const input of randomPlay(GAME_FRAMES, seed)) {
        frames++;
        machine.step(input);
        disk = machine.disk;
        if (frames % 16 === 0 && isOver(frames)) break;
      }
    } catch (error) {
      if (!(error instanceof CartError)) throw error;
      crashes++;
    }
    report();
  }
  return { frames, crashes, reached: instructionShare(blocks, (block) => reached.has(block)) };
}
