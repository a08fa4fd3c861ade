// `cartwheel inspect`: the debugger's answers about one frame, for a terminal or a script.
import { type Command, InvalidArgumentError, Option } from "commander";
import { MEMORY_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import { BOOT } from "../inspect/answers.js";
import { formatValue, NUMBER_TYPES, readValue, sizeOfType } from "../inspect/values.js";
import { registerAt } from "../machine/registers.js";
import { MAX_FRAMES } from "../replay/replay.js";
import type { Pace } from "../timeline/pace.js";
import { openTimeline, type Timeline } from "../timeline/timeline.js";
import { wholeNumber } from "./arguments.js";
import { readCartridge, readSourceMap } from "./cartridge.js";
import { describeInspection, type Inspection } from "./inspection.js";
import { printable, UsageError, warn } from "./output.js";
import { withProgress } from "./progress.js";
import { addReplayFlags, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";

interface InspectFlags extends ReplayFlags {
  frame: number;
  pixel?: { x: number; y: number };
  address?: number;
  type: string;
  json?: boolean;
}

const parseFrame = (text: string): number => (text.trim() === `${BOOT}` ? BOOT : wholeNumber(0, MAX_FRAMES - 1)(text));

function parsePixel(text: string): { x: number; y: number } {
  const [x, y] = /^\s*(\d+)\s*[, ]\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (x < SCREEN_SIZE && y < SCREEN_SIZE) return { x, y };
  throw new InvalidArgumentError(`Give X,Y with each from 0 to ${SCREEN_SIZE - 1}, as in 80,40.`);
}

async function ask(
  timeline: Timeline,
  { frame, pixel, address, type }: InspectFlags,
  pace?: Pace,
): Promise<Inspection> {
  await timeline.seek(frame, pace);
  if (timeline.crash && timeline.crash.frame < frame) throw timeline.crash.error;
  const { memory, traces, cost, error } = await timeline.state(frame, pace);
  const { calls, complete, functions } = await timeline.detail(frame, pace);
  const found: Inspection = { frame, cost, calls, complete, functions, traces };
  if (pixel) found.pixel = { ...pixel, ...(await timeline.pixel(frame, pixel.x, pixel.y, pace)) };
  if (address !== undefined) {
    found.address = {
      address,
      register: registerAt(address)?.name,
      type,
      value: formatValue(readValue(memory, address, type), type),
      lastChange: await timeline.lastChange({ address, type }, frame, pace),
      nextChange: await timeline.nextChange({ address, type }, frame, pace),
      searchedTo: timeline.last,
    };
  }
  if (error) found.error = { kind: error.kind, message: error.message, location: await timeline.crashLocation(pace) };
  return found;
}

async function inspect(cart: string, flags: InspectFlags): Promise<void> {
  if ((flags.address ?? 0) + sizeOfType(flags.type) > MEMORY_SIZE) {
    throw new UsageError(`a ${flags.type} at address ${flags.address} runs past the end of memory`);
  }
  const cartridge = await readCartridge(cart);
  const replay = await replayFor([cartridge], flags);
  const inputs = inputsFor(replay, Math.max(replay.inputs.length, flags.frame + 1));
  const sourceMap = await readSourceMap(cartridge);
  const timeline = await openTimeline({ ...cartridge, sourceMap }, { replay: { ...replay, inputs } });
  if (flags.frame < timeline.start + Number(replay.state !== undefined)) {
    throw new UsageError(`this replay begins at a loaded state, so its first frame is ${timeline.start + 1}`);
  }
  for (const warning of timeline.warnings) warn(warning);
  const found = await withProgress("Inspecting", (pace) => ask(timeline, flags, pace));
  console.log(flags.json ? JSON.stringify(found) : printable(describeInspection(found)));
  if (found.error) throw timeline.crash?.error;
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("list a frame's calls, the painters of a pixel, or the changes of an address")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .requiredOption("--frame <number>", "the frame, counting from 0; -1 is the boot", parseFrame);
  addReplayFlags(command)
    .option("--pixel <x,y>", "list the calls that painted this pixel", parsePixel)
    .option("--address <address>", "show its value, and its last and next change", wholeNumber(0, MEMORY_SIZE - 1))
    .addOption(new Option("--type <type>", "what the address holds").choices(NUMBER_TYPES).default("u8"))
    .option("--json", "print all of it as JSON")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel inspect snake --frame 0\n  cartwheel inspect cart.wasm --replay bug.replay --frame 21 --pixel 101,39",
    )
    .action(inspect);
}
