// Our games on the emulated PicoSystem, in real play.
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { GAMES, keptDemo } from "../../games/support/demo.js";
import { romOf } from "../../games/support/game.js";
import { lacks } from "../../setup/tools.js";
import { randomInputs } from "../../support/random.js";
import { countCycles, FRAME_BUDGET } from "../frame-cycles.js";
import { median, table } from "../report.js";

export default async function measure() {
  if (lacks("firmware")) return;
  const rows = [];
  await inTemporaryFolder(async (folder) => {
    for (const name of GAMES) {
      const inputs = [...keptDemo(name), ...randomInputs(300)];
      const { cycles } = await countCycles({ name, bytes: romOf(name) }, inputs, folder);
      const worst = Math.max(...cycles);
      rows.push([name, median(cycles), worst, `${Math.round((100 * worst) / FRAME_BUDGET)}%`]);
    }
  });
  return table(["Game", "Median frame, cycles", "Worst frame", "Worst frame's share of the chip"], rows);
}
