// `cartwheel inspect`: the debugger's answers about one frame, for a terminal or a script.
import { type Command, InvalidArgumentError, Option } from "commander";
import { MEMORY_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import type { MomentState } from "../inspect/answers.js";
import { inspectorOf } from "../inspect/inspector.js";
import { topPainter } from "../inspect/painting.js";
import { describeStackOverflow } from "../inspect/stack-overflow.js";
import { formatValue, NUMBER_TYPES, readValue, sizeOfType } from "../inspect/values.js";
import { registerAt } from "../machine/registers.js";
import { MAX_FRAMES } from "../replay/replay.js";
import { ExpressionError, syntaxErrorIn } from "../symbols/expressions/expression.js";
import type { Value } from "../symbols/values/value.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { BOOT, type Moment } from "../timeline/moment.js";
import type { WorkOptions } from "../timeline/pace.js";
import { Timeline } from "../timeline/timeline.js";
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
  print?: string[];
  all?: boolean;
  json?: boolean;
}

const parseFrame = (text: string): number => (text.trim() === `${BOOT}` ? BOOT : wholeNumber(0, MAX_FRAMES - 1)(text));

function parsePixel(text: string): { x: number; y: number } {
  const [x, y] = /^\s*(\d+)\s*[, ]\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (x < SCREEN_SIZE && y < SCREEN_SIZE) return { x, y };
  throw new InvalidArgumentError(`Give X,Y with each from 0 to ${SCREEN_SIZE - 1}, as in 80,40.`);
}

function addExpression(text: string, earlier: string[] = []): string[] {
  const error = syntaxErrorIn(text);
  if (error) throw new InvalidArgumentError(error);
  return [...earlier, text];
}

function printedValue(state: MomentState, expression: string): Value {
  try {
    return state.evaluate(expression);
  } catch (error) {
    throw error instanceof ExpressionError ? new UsageError(`cannot print "${expression}": ${error.message}`) : error;
  }
}

async function ask(
  timeline: Timeline,
  { frame, pixel, address, type, print }: InspectFlags,
  options: WorkOptions,
): Promise<Inspection> {
  await timeline.seek(frame, options);
  if (timeline.frame < frame) throw timeline.error;
  const inspector = inspectorOf(timeline);
  const { memory, traces, cost, error } = await inspector.state(frame, options);
  const { calls, complete, functions } = await inspector.detail(frame, options);
  const found: Inspection = { frame, cost, calls, complete, functions, traces };
  if (pixel) found.pixel = { ...pixel, ...(await inspector.pixel(frame, pixel.x, pixel.y, options)) };
  if (address !== undefined) {
    found.address = {
      address,
      register: registerAt(address)?.name,
      type,
      value: formatValue(readValue(memory, address, type), type),
      lastChange: await inspector.lastChange({ address, type }, frame, options),
      nextChange: await inspector.nextChange({ address, type }, frame, options),
      searchedTo: timeline.recording.last,
    };
  }
  if (print) {
    const state = await inspector.stateAt({ frame }, options);
    found.values = Object.fromEntries(print.map((expression) => [expression, printedValue(state, expression)]));
  }
  if (error)
    found.error = { kind: error.kind, message: error.message, location: await inspector.crashLocation(options) };
  found.stackOverflow = await inspector.stackOverflow(options);
  return found;
}

async function describe(timeline: Timeline, found: Inspection, listsAll = false): Promise<string> {
  const stackAt = async (moment?: Moment) => (moment ? (await inspectorOf(timeline).stateAt(moment)).stack : []);
  const pixelStack = await stackAt(found.pixel && topPainter(found.pixel)?.moment);
  const crashStack = await stackAt(found.error && { frame: found.frame });
  return printable(describeInspection(found, { listsAll, pixelStack, crashStack }));
}

async function inspect(cart: string, flags: InspectFlags): Promise<void> {
  if ((flags.address ?? 0) + sizeOfType(flags.type) > MEMORY_SIZE) {
    throw new UsageError(`a ${flags.type} at address ${flags.address} runs past the end of memory`);
  }
  const cartridge = await readCartridge(cart);
  const replay = await replayFor([cartridge], flags);
  const inputs = inputsFor(replay, Math.max(replay.inputs.length, flags.frame + 1));
  const sourceMap = await readSourceMap(cartridge);
  const timeline = await Timeline.open(loadCartridge({ ...cartridge, sourceMap }), { replay: { ...replay, inputs } });
  if (flags.frame < timeline.recording.start + Number(replay.state !== undefined)) {
    throw new UsageError(`this replay begins at a loaded state, so its first frame is ${timeline.recording.start + 1}`);
  }
  for (const warning of inspectorOf(timeline).warnings) warn(warning);
  const found = await withProgress("Inspecting", (onProgress) => ask(timeline, flags, { onProgress }));
  if (found.stackOverflow) warn(describeStackOverflow(found.stackOverflow));
  console.log(flags.json ? JSON.stringify(found) : await describe(timeline, found, flags.all));
  if (found.error) throw timeline.recording.crash?.error;
}

export function addInspect(program: Command): void {
  const command = program
    .command("inspect")
    .description("list a frame's calls, a pixel's painters, an address's changes, or values")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .requiredOption("--frame <number>", "the frame, counting from 0; -1 is the boot", parseFrame);
  addReplayFlags(command)
    .option("--pixel <x,y>", "list the calls that painted this pixel", parsePixel)
    .option("--address <address>", "show its value, and its last and next change", wholeNumber(0, MEMORY_SIZE - 1))
    .addOption(new Option("--type <type>", "what the address holds").choices(NUMBER_TYPES).default("u8"))
    .option(
      "--print <expression>",
      "show a value, such as hero.x, as the frame ends; it may be repeated",
      addExpression,
    )
    .option("--all", "list each call, without grouping those that repeat")
    .option("--json", "print all of it as JSON")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel inspect snake --frame 0\n  cartwheel inspect cart.wasm --replay bug.replay --frame 21 --pixel 101,39\n  cartwheel inspect cart.wasm --frame 60 --print hero.x --print 'bats[2]'",
    )
    .action(inspect);
}
