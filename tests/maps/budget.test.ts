// The worst two layers of 8×8 tiles, scrolling, as firmware on the emulated Cortex-M4.
import { expect, test } from "vitest";
import { BUDGETS } from "../../host/firmware/budgets.js";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { grid, layer, scatter, speckles, tileset, tmx, writeFiles } from "./map-files.js";

const folder = scratchFolder();

test.skipIf(lacks("firmware"))("a full screen of two layers, with holes in every tile, fits the budget", () => {
  const full = (name) =>
    layer(
      { name },
      grid(32, 32, (x, y) => 1 + scatter(16, x, y, name.length)),
    );
  writeFiles(folder, {
    "tiles.png": speckles(32, 32),
    "level.tmx": tmx({ width: 32, height: 32 }, tileset({ firstgid: 1 }, "tiles.png"), full("back"), full("front")),
    "index.ts": `import { drawMap, setCamera } from "cartwheel/sdk";
      import level from "./level.tmx";
      let frame = 0;
      export function update(): void {
        setCamera(++frame, 3 * frame);
        drawMap(level);
      }`,
  });
  const run = (...args) => cartwheel(args, { cwd: folder });
  expect(run("build")).toMatchObject({ status: 0, stderr: "" });
  const report = JSON.parse(run("run", "cart.wasm", "--frames", "8", "--board", "mps2-an386", "--json").stdout);
  expect(report.instructionsPerFrame.worst).toBeLessThan(BUDGETS.instructions);
  expect(report.flash).toBeLessThan(BUDGETS.flash);
  expect(report.ram).toBeLessThan(BUDGETS.ram);
});
