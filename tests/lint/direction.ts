// Part of `npm run lint`: fails on an import that goes against the order of host/'s folders. Biome finds the circles.
// dependency-cruiser would do both, but it parses JSX only with a TypeScript older than ours.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

/**
 * Each may import from those before it. "." is the loose files of host/. The page of `cartwheel play` comes after the
 * debugger, since it joins that to the player.
 */
const ORDER = [
  ...[
    ".",
    "files",
    "wasm",
    "machine",
    "replay",
    "symbols",
    "timeline",
    "inspect",
    "sources",
    "netplay",
    "shim",
    "media",
    "terminal",
  ],
  ...[
    "player",
    "toolchain",
    "debugger",
    "player/page",
    "export",
    "firmware",
    "explore",
    "check",
    "server",
    "cli",
    "build",
  ],
  "index.ts",
];

const placeOf = (path) =>
  ORDER.findLastIndex((name) => `${path}/`.startsWith(`${name}/`) || name === posix.dirname(path));

const faults = [];
for (const entry of readdirSync("host", { recursive: true, encoding: "utf8" })) {
  const file = entry.replaceAll("\\", "/");
  if (!/\.tsx?$/.test(file)) continue;
  const own = placeOf(file);
  if (own < 0) faults.push(`host/${file} is in a folder that has no place in tests/lint/direction.ts`);
  for (const [, specifier] of readFileSync(`host/${file}`, "utf8").matchAll(/(?:from|import) ?\(?"(\.[^"]*)"/g)) {
    const target = posix.join(posix.dirname(file), specifier).replace(/\.js$/, ".ts");
    const isAgainst = target.startsWith("../") ? !target.startsWith("../assembly/") : placeOf(target) > own;
    if (isAgainst) faults.push(`host/${file} imports ${specifier}, which is against the order of the folders`);
  }
}

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
