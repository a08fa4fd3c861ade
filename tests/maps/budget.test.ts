// Two layers of tiles, as firmware on the emulated Cortex-M4.
import { expect, test } from "vitest";
import { BUDGETS } from "../../host/firmware/budgets.js";
import { lacks } from "../setup/tools.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { writeFiles } from "./map-files.js";
import { TWO_LAYERS } from "./two-layers.js";

const folder = scratchFolder();

test.skipIf(lacks("firmware"))("a full screen of two layers, with holes in every tile, fits the budget", () => {
  writeFiles(folder, TWO_LAYERS);
  const run = (...args) => cartwheel(args, { cwd: folder });
  expect(run("build")).toMatchObject({ status: 0, stderr: "" });
  const report = JSON.parse(run("run", "cart.wasm", "--frames", "8", "--board", "mps2-an386", "--json").stdout);
  expect(report.instructionsPerFrame.worst).toBeLessThan(BUDGETS.instructions);
  expect(report.flash).toBeLessThan(BUDGETS.flash);
  expect(report.ram).toBeLessThan(BUDGETS.ram);
});
