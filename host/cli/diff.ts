// `cartwheel diff`: the first frame on which two builds differ under the same inputs.
import type { Command } from "commander";
import type { Difference } from "../inspect/answers.js";
import { firstDifference } from "../inspect/difference.js";
import { forAnyCartridge } from "../replay/replay.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { BOOT } from "../timeline/moment.js";
import { Timeline } from "../timeline/timeline.js";
import { readCartridge } from "./cartridge.js";
import { printable } from "./output.js";
import { withProgress } from "./progress.js";
import { addReplayFlags, framesOption, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";

interface DiffFlags extends ReplayFlags {
  frames?: number;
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

async function diff(one: string, other: string, flags: DiffFlags): Promise<void> {
  const cartridges = [await readCartridge(one), await readCartridge(other)];
  const recorded = forAnyCartridge(await replayFor(cartridges, flags));
  const replay = { ...recorded, inputs: inputsFor(recorded, flags.frames) };
  const timelines = await Promise.all(cartridges.map((file) => Timeline.open(loadCartridge(file), { replay })));
  const [a, b] = timelines.map(({ recording }) => recording);
  const difference = await withProgress("Comparing", (onProgress) => firstDifference(a, b, { onProgress }));

  if (difference) {
    const { frame, what, pixels, sides } = difference;
    const errors = sides.map(({ error }) => error?.message ?? null);
    const found = { same: false, frame, what, pixels, errors };
    console.log(flags.json ? JSON.stringify(found) : printable(describe(difference, [one, other])));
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
    .option("--json", "print { same, frames }, or { same, frame, what, pixels, errors }")
    .addHelpText("after", "\nExample:\n  cartwheel diff old.wasm cart.wasm --replay level-1.replay")
    .action(diff);
}
