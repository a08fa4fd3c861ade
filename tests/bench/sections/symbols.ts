// How long a Rust debug build takes to open, beside LLVM's reading of the same debug information.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { isInstalled } from "../../setup/tools.js";
import { buildGame } from "../../support/languages.js";
import { runScript } from "../../support/script.js";
import { median, table, times } from "../report.js";

function timeOnce(path) {
  const { status, stdout, stderr } = runScript("tests/bench/first-question.ts", [path]);
  if (status !== 0) throw new Error(stderr);
  const begun = performance.now();
  execFileSync("llvm-dwarfdump", ["--statistics", path], { stdio: "ignore" });
  return [...JSON.parse(stdout), performance.now() - begun];
}

export default function measure({ rounds }) {
  if (!isInstalled("rust") || !isInstalled("llvm")) return undefined;
  const path = buildGame("rust");
  const runs = Array.from({ length: rounds }, () => timeOnce(path));
  const [open, step, peer] = runs[0].map((_, column) => median(runs.map((run) => run[column])));
  return table(
    ["Cartridge", "Size, MB", "Open, ms", "First breakpoint and step, ms", "`llvm-dwarfdump`, ms", "Ratio of opening"],
    [["Rust, debug", statSync(path).size / 1e6, open, step, peer, times(open / peer)]],
  );
}
