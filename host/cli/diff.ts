// `cartwheel diff`: the first frame on which two builds differ under the same inputs.

import { join } from "node:path";
import type { Command } from "commander";
import { guardOutputs, type NamedPath } from "../files/guard.js";
import { writeFiles } from "../files/write.js";
import type { Difference } from "../inspect/answers.js";
import { firstDifference } from "../inspect/difference.js";
import { encodePng } from "../media/png.js";
import { forAnyCartridge } from "../replay/replay.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { BOOT } from "../timeline/moment.js";
import { Timeline } from "../timeline/timeline.js";
import { scaleOption } from "./arguments.js";
import { naming, readCartridge } from "./cartridge.js";
import { inputsOf, outputsOf } from "./files.js";
import { printable, UsageError } from "./output.js";
import { withProgress } from "./progress.js";
import { addReplayFlags, framesOption, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";

interface DiffFlags extends ReplayFlags {
  frames?: number;
  screenshots?: string;
  scale?: number;
  json?: boolean;
}

function describe({ frame, what, pixels, sides }: Difference, names: string[]): string {
  const headline = `They first differ ${frame === BOOT ? "as they boot" : `on frame ${frame}`}`;
  if (what === "sound") return `${headline}, in their tones.`;
  if (what === "picture") {
    return `${headline}, in ${pixels === 0 ? "a colour that no pixel shows" : `${pixels} ${pixels === 1 ? "pixel" : "pixels"}`}.`;
  }
  return [`${headline}:`, ...sides.map(({ error }, side) => `  ${names[side]}: ${error?.message ?? "runs"}`)].join(
    "\n",
  );
}

/** The frame is in their names, so that the pictures of an earlier comparison cannot pass for these. */
async function writeScreenshots(
  { frame, sides }: Difference,
  folder: string,
  inputs: NamedPath[],
  scale?: number,
): Promise<string[]> {
  const moment = frame === BOOT ? "boot" : `frame-${frame}`;
  const paths = ["first", "second"].map((side) => join(folder, `${moment}-${side}.png`));
  guardOutputs(
    paths.map((path) => ({ path, role: "the other picture" })),
    inputs,
  );
  await writeFiles(new Map(paths.map((path, side) => [path, encodePng(sides[side].memory, scale)])));
  return paths;
}

async function diff(one: string, other: string, flags: DiffFlags): Promise<void> {
  const { screenshots: folder, scale } = flags;
  if (scale !== undefined && folder === undefined)
    throw new UsageError("--scale enlarges the pictures of --screenshots DIR: give that too");
  const names = [one, other];
  const cartridges = [await readCartridge(one), await readCartridge(other)];
  const recorded = forAnyCartridge(await replayFor(cartridges, flags));
  const inputs = inputsOf(cartridges, flags.replay);
  guardOutputs(outputsOf(flags, { screenshots: "folder" }), inputs);
  const replay = { ...recorded, inputs: inputsFor(recorded, flags.frames) };
  const timelines = await Promise.all(
    cartridges.map((file, side) => naming(names[side], () => Timeline.open(loadCartridge(file), { replay }))),
  );
  const [a, b] = timelines.map(({ recording }) => recording);
  const difference = await withProgress("Comparing", (onProgress) => firstDifference(a, b, { onProgress }));

  if (difference) {
    const { frame, what, pixels, sides } = difference;
    const errors = sides.map(({ error }) => error?.message ?? null);
    const screenshots = folder === undefined ? undefined : await writeScreenshots(difference, folder, inputs, scale);
    const found = { same: false, frame, what, pixels, errors, screenshots };
    const lines = [describe(difference, names), ...(screenshots ?? [])];
    console.log(flags.json ? JSON.stringify(found) : printable(lines.join("\n")));
    process.exitCode = 1;
    return;
  }
  const frames = Math.max(a.crash?.frame ?? a.last + 1, 0);
  console.log(flags.json ? JSON.stringify({ same: true, frames }) : `They are the same for ${frames} frames.`);
  // Both crash alike, so the rest of the replay was never compared.
  if (a.crash) throw a.crash.error;
}

export function addDiff(program: Command): void {
  const command = program
    .command("diff")
    .description("find the first frame on which two builds look, sound or crash differently")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .argument("<other-cart>", "the build to compare it with");
  addReplayFlags(command)
    .addOption(framesOption())
    .option("--screenshots <dir>", "write the two pictures of the frame that differs, as PNG files in this folder")
    .addOption(scaleOption())
    .option("--json", "print { same, frames }, or { same, frame, what, pixels, errors, screenshots }")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel diff old.wasm cart.wasm --replay level-1.replay\n  cartwheel diff old.wasm cart.wasm --screenshots changed --scale 4",
    )
    .action(diff);
}
