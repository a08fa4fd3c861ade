// What our games send to a panel and to a terminal, in real play.
import { readFileSync } from "node:fs";
import { boot } from "cartwheel";
import { createPresenter, openSharpMemory, openSt7789 } from "cartwheel/shim";
import { layoutFor } from "../../../host/terminal/layout.js";
import { Painter } from "../../../host/terminal/painter.js";
import { GAMES, keptDemo } from "../../games/support/demo.js";
import { table } from "../report.js";
import { ROMS } from "../roms.js";

const now = () => 0;

const st7789 = (scale) => async (send) => {
  const panel = await openSt7789({ command: () => send(1), data: (_, length) => send(length), wait() {} });
  return createPresenter(panel, { now, scale });
};

const terminal = (columns, rows) => (send) => {
  const painter = new Painter(layoutFor(columns, rows), true);
  return (memory) => send(Buffer.byteLength(painter.paint(memory)));
};

/** Each makes a `present` that reports its bytes to `send`. */
const DISPLAYS = {
  "ST7789, centred": st7789(false),
  "ST7789, scaled to 240": st7789(true),
  "Sharp, centred": (send) => createPresenter(openSharpMemory({ transfer: (_, length) => send(length) }), { now }),
  "Terminal, 80x41": terminal(80, 41),
  "Terminal, 160x81": terminal(160, 81),
};

async function meanBytes({ name, path }, open) {
  let bytes = 0;
  const present = await open((length) => {
    bytes += length;
  });
  const machine = await boot(readFileSync(path));
  for (const input of keptDemo(name)) {
    machine.step(input);
    present(machine.memory);
  }
  return bytes / machine.frame;
}

export default async function measure() {
  const games = ROMS.filter(({ name }) => GAMES.includes(name));
  const rows = [];
  for (const [display, open] of Object.entries(DISPLAYS)) {
    rows.push([display, ...(await Promise.all(games.map((game) => meanBytes(game, open))))]);
  }
  return table(["Mean bytes a frame", ...games.map(({ name }) => name)], rows);
}
