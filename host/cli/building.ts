// What `build` and `dev` share: finding the game, and saving and reporting each build.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Argument } from "commander";
import { guardOutputs } from "../files/guard.js";
import { type Content, writeFiles } from "../files/write.js";
import type { Outcome } from "../toolchain/builder.js";
import { linkPackage } from "../toolchain/link.js";
import { describeProblem, type Problem } from "../toolchain/problems.js";
import { projectKind } from "../toolchain/project-kind.js";
import { printable, UsageError, warn } from "./output.js";

export const folderArgument = (): Argument =>
  new Argument("[dir]", "the game's folder, which holds index.ts or a WASM-4 project's asconfig.json").default(".");

export function openGame(folder: string): void {
  if (!existsSync(folder)) throw new UsageError(`there is no folder "${folder}": \`cartwheel new\` starts a game`);
  const kind = projectKind(folder);
  if (!kind) {
    const lacks = "it has no index.ts, nor the asconfig.json of a WASM-4 project";
    throw new UsageError(`"${folder}" is not a game's folder: ${lacks}. \`cartwheel new\` starts a game`);
  }
  // A game that was cloned, or whose Cartwheel has moved, has lost its link.
  if (kind === "sdk" && existsSync(join(folder, "tsconfig.json"))) linkOrWarn(folder);
}

export function linkOrWarn(folder: string): void {
  try {
    linkPackage(folder);
  } catch (error) {
    warn(`the game's editor types and tests need Cartwheel in its node_modules: ${(error as Error).message}`);
  }
}

/** Refuses to write the build over one of its own `sources`, or where it cannot go. */
export function guardBuild(folder: string, sources: string[] = []): void {
  guardOutputs(
    [
      { path: join(folder, "cart.wasm"), role: "the cartridge" },
      { path: join(folder, "cart.wasm.map"), role: "the source map" },
    ],
    sources.map((path) => ({ path, role: "a source of the game" })),
  );
}

/** With a path that leads from the current folder, so that a terminal can open it. */
function locate(folder: string, problem: Problem): string {
  const path = join(folder, problem.file ?? "");
  return describeProblem(problem.file && existsSync(path) ? { ...problem, file: path } : problem);
}

export async function finishBuild(folder: string, debug: boolean, outcome: Outcome): Promise<void> {
  const { build, problems, stamps } = outcome;
  const path = join(folder, "cart.wasm");
  if (!build) {
    for (const problem of problems) console.error(`${printable(locate(folder, problem))}\n`);
    console.error(printable(`cartwheel: the build failed${existsSync(path) ? `, so ${path} is as it was` : ""}`));
    return;
  }
  for (const problem of problems) warn(locate(folder, problem));
  guardBuild(folder, [...stamps.keys()].filter(existsSync));
  await writeFiles(new Map<string, Content>().set(`${path}.map`, build.sourceMap).set(path, build.bytes));
  const size = `${build.bytes.length} bytes${debug ? " (debug build)" : ""}`;
  const memory = `, ${build.freeMemory} bytes of memory left${build.usesHeap ? " for the heap" : ""}`;
  console.log(printable(`${path}: ${size}${build.freeMemory === undefined ? "" : memory}`));
}
