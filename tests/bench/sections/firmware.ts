// Our games on the emulated Cortex-M4, in real play.
import { emulate } from "../../../host/firmware/emulator.js";
import { buildFirmware, measureFirmware } from "../../../host/firmware/project.js";
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { GAMES, keptDemo } from "../../games/support/demo.js";
import { romOf } from "../../games/support/game.js";
import { lacks } from "../../setup/tools.js";
import { randomInputs } from "../../support/random.js";
import { median, table } from "../report.js";

const BOARD = "mps2-an386";

async function rowOf(name, folder) {
  const firmware = await buildFirmware({ name, bytes: romOf(name) }, BOARD, folder);
  const { flash, ram } = await measureFirmware(firmware);
  const totals = [];
  for await (const { instructions } of emulate(firmware, BOARD, [...keptDemo(name), ...randomInputs(3000)])) {
    totals.push(instructions.total);
  }
  return [name, flash, ram, median(totals), Math.max(...totals)];
}

export default async function measure() {
  if (lacks("firmware")) return;
  const rows = [];
  await inTemporaryFolder(async (folder) => {
    for (const name of GAMES) rows.push(await rowOf(name, folder));
  });
  return table(["Game", "Flash, bytes", "RAM, bytes", "Median frame, instructions", "Worst frame"], rows);
}
