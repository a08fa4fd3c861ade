// What a search is compared with: seeded random input, on a build that only marks each block as it runs.
import { findBlocks } from "../../host/explore/blocks.js";
import { instructionShare } from "../../host/explore/coverage.js";
import { buildWithMarks } from "../../host/explore/marks.js";
import { instantiate } from "../../host/machine/instantiate.js";
import { randomPlay } from "../../host/replay/random-play.js";
import { CartError } from "../../host/wasm/cart-error.js";
import { readModule } from "../../host/wasm/module.js";

/** After five minutes of a game, or a crash, it boots again with the save that the game wrote, and the next seed. */
const GAME_FRAMES = 18_000;

/** Plays until `isOver(frames)`. Returns `{ frames, reached, crashes }`, where `reached` is a share of instructions. */
export async function playByChance(bytes, isOver) {
  const blocks = findBlocks(readModule(bytes));
  const prepared = buildWithMarks(bytes, blocks);
  const reached = new Set();
  let [frames, crashes, disk] = [0, 0, new Uint8Array()];
  for (let seed = 1; seed === 1 || !isOver(frames); seed++) {
    let report = () => {};
    try {
      const machine = await instantiate(prepared, {
        disk,
        wrapImports: (env) => ({ ...env, probeValue: (block) => reached.add(block) }),
        wrapExports(exports) {
          report = exports.reportProbes;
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
