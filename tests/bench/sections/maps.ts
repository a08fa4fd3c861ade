// Scrolling maps on the emulated Cortex-M4.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseReplay } from "cartwheel";
import { BUDGETS } from "../../../host/firmware/budgets.js";
import { emulate } from "../../../host/firmware/emulator.js";
import { buildFirmware } from "../../../host/firmware/project.js";
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { PACKAGE_ROOT } from "../../../host/package-root.js";
import { compileGame } from "../../../host/toolchain/compile.js";
import { TWO_LAYERS } from "../../maps/two-layers.js";
import { buildSmallGame } from "../../sdk/small-game.js";
import { lacks } from "../../setup/tools.js";
import { median, table } from "../report.js";

const BOARD = "mps2-an386";
const PLATFORMER = join(PACKAGE_ROOT, "assembly/templates/platformer");

async function rowOf(title, { bytes }, replay) {
  const totals = [];
  await inTemporaryFolder(async (folder) => {
    const firmware = await buildFirmware({ name: "map", bytes }, BOARD, folder);
    for await (const { instructions } of emulate(firmware, BOARD, [...parseReplay(replay).inputs])) {
      totals.push(instructions.total);
    }
  });
  const worst = Math.max(...totals);
  return [title, median(totals), worst, `${Math.round((100 * worst) / BUDGETS.instructions)}%`];
}

export default async function measure() {
  if (lacks("firmware")) return;
  return table(
    ["Game", "Median frame, instructions", "Worst frame", "Of the budget"],
    [
      await rowOf("Two full layers", await buildSmallGame(TWO_LAYERS), "cartwheel replay 1\n32 wait"),
      await rowOf("The platformer", await compileGame(PLATFORMER), readFileSync(join(PLATFORMER, "way-home.replay"))),
    ],
  );
}
