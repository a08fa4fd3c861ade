// Installs the system packages that the tests need where it can, and names the suites that will be left out.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline/promises";
import { isInstalled, TOOLS } from "./tools.js";

const missing = () => Object.keys(TOOLS).filter((group) => !isInstalled(group));
const isRoot = process.getuid?.() === 0;

async function agrees(packages) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`Some tests need ${packages.join(", ")}. Install them with sudo? [y/N] `);
  terminal.close();
  return /^y/i.test(answer.trim());
}

function apt(...args) {
  const command = [...(isRoot ? [] : ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
  spawnSync(command[0], command.slice(1), { stdio: ["inherit", "ignore", "inherit"] });
}

const packages = [...new Set(missing().flatMap((group) => TOOLS[group].packages))];
const hasApt = spawnSync("apt-get", ["--version"]).status === 0;
if (packages.length > 0 && hasApt && (isRoot || (await agrees(packages)))) {
  console.log(`Installing ${packages.join(", ")}`);
  apt("update");
  apt("install", "-y", "--no-install-recommends", ...packages);
}

for (const group of missing()) {
  const outcome = process.env.CI ? "cannot run" : "will be left out";
  console.error(`The ${group} suites ${outcome}. Install these, or your system's equivalents, and test again:`);
  console.error(`  apt-get install ${TOOLS[group].packages.join(" ")}`);
  if (process.env.CI) process.exitCode = 1;
}
