// `cartwheel explore`: plays a game by itself, and hands over each crash.
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError } from "commander";
import { percentOf } from "../explore/coverage.js";
import { type ExploreOptions, explore } from "../explore/explore.js";
import type { Search } from "../explore/search.js";
import { counted, describeCrashCount } from "../explore/summary.js";
import { writeFiles } from "../files/write.js";
import { type Replay, ReplayError } from "../replay/replay.js";
import { type Cartridge, loadCartridge } from "../timeline/cartridge.js";
import { openRecording } from "../timeline/cursor.js";
import { wholeNumber } from "./arguments.js";
import { type CartridgeFile, readCartridge, readSourceMap } from "./cartridge.js";
import { guardReport, Report } from "./explore-report.js";
import { inputsOf } from "./files.js";
import { printable, UsageError } from "./output.js";
import { clearProgress, showProgress } from "./progress.js";
import { replayFor } from "./replaying.js";

interface ExploreFlags {
  seconds?: number;
  frames?: number;
  seed: number;
  out: string;
  jobs?: number;
  replay?: string[];
  anyBuild?: boolean;
  json?: boolean;
}

const DEFAULT_SECONDS = 30;
/** A round has no more jobs than this. */
const MAX_THREADS = 32;
/** How often a line of progress is shown, on a terminal and in a log. */
const PROGRESS_MS = process.stderr.isTTY ? 200 : 10_000;
/** How long the shrinking may take once the user has asked for an end. */
const INTERRUPTED_SHRINK_MS = 3000;

const HELP = `
Ctrl+C ends the search and keeps what it has. The exit status is 1 if there is a crash.

Examples:
  cartwheel explore cart.wasm
  cartwheel explore cart.wasm --seconds 600 --replay level-5.replay --replay boss.replay
  cartwheel explore cart.wasm --frames 1000000 --seed 7 --json`;

function parseSeconds(text: string): number {
  if (/^\s*\d*\.?\d+\s*$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("Give a number above 0.");
}

async function readStart(file: CartridgeFile, cartridge: Cartridge, path: string, anyBuild?: boolean): Promise<Replay> {
  try {
    const replay = await replayFor([file], { replay: path, anyBuild });
    // Opening it refuses a state that this cartridge cannot load.
    if (replay.state) await openRecording(cartridge, replay);
    return replay;
  } catch (error) {
    if (!(error instanceof ReplayError)) throw error;
    throw new UsageError(error.message.startsWith(`"${path}"`) ? error.message : `"${path}": ${error.message}`);
  }
}

function progressOptions({ seconds, frames }: ExploreOptions): Pick<ExploreOptions, "onProgress" | "onSearched"> {
  const show = process.stderr.isTTY ? showProgress : console.error;
  const start = performance.now();
  let due = start + PROGRESS_MS;
  return {
    onProgress(search: Search): void {
      const now = performance.now();
      if (now < due) return;
      due = now + PROGRESS_MS;
      const done = Math.max(seconds ? (now - start) / 1000 / seconds : 0, frames ? search.frames / frames : 0);
      const found = `${percentOf(search.reached)} of the code, ${describeCrashCount(search.stops.size)}`;
      show(`Exploring, ${Math.min(100, Math.floor(100 * done))}% done: ${counted(search.frames, "frame")}, ${found}`);
    },
    onSearched({ stops }: Search): void {
      if (stops.size > 0) show("Shrinking the replays. Ctrl+C cuts this short.");
    },
  };
}

/** The first Ctrl+C ends the search and leaves a moment for shrinking. A second ends that too. */
async function interruptibly<Result>(
  work: (signals: Pick<ExploreOptions, "stop" | "stopShrinking">) => Promise<Result>,
): Promise<Result> {
  const [search, shrinking] = [new AbortController(), new AbortController()];
  function interrupt(): void {
    if (search.signal.aborted) shrinking.abort();
    search.abort();
    setTimeout(() => shrinking.abort(), INTERRUPTED_SHRINK_MS).unref();
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await work({ stop: search.signal, stopShrinking: shrinking.signal });
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    clearProgress();
  }
}

async function exploreCommand(cart: string, flags: ExploreFlags): Promise<void> {
  const { frames, seed, out, replay: paths = [], jobs = Math.min(availableParallelism(), MAX_THREADS) } = flags;
  const file = await readCartridge(cart);
  const cartridge = loadCartridge({ ...file, sourceMap: await readSourceMap(file) });
  const replays: Replay[] = [];
  for (const path of paths) replays.push(await readStart(file, cartridge, path, flags.anyBuild));
  guardReport(out, [...inputsOf([file]), ...paths.flatMap((path) => inputsOf([], path))]);

  const limits = { frames, seconds: flags.seconds ?? (frames === undefined ? DEFAULT_SECONDS : undefined) };
  const exploration = await interruptibly((signals) =>
    explore(cartridge, { ...limits, ...signals, ...progressOptions(limits), seed, replays, threads: jobs }),
  );
  const report = new Report(exploration, cart, out);
  await writeFiles(report.changes(file.name));
  console.log(flags.json ? JSON.stringify(report) : printable(`${report}`));
  if (exploration.crashes.length > 0) process.exitCode = 1;
}

export function addExplore(program: Command): void {
  program
    .command("explore")
    .description("search for inputs that crash a game, and measure how much of it they reach")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .option("--seconds <count>", `how long to search (default: ${DEFAULT_SECONDS})`, parseSeconds)
    .option(
      "--frames <count>",
      "or how many frames to play in all, for the same result on every computer",
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .option("--seed <number>", "another seed gives another search", wholeNumber(0, 2 ** 32 - 1), 1)
    .option("--out <folder>", "where to write the replays, the coverage and the page", "explored")
    .option("--jobs <count>", "how many threads to use (default: one for each core)", wholeNumber(1, MAX_THREADS))
    .option("--replay <file>", "also start from anywhere in this replay; repeatable", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option("--any-build", "use the replays even if they were recorded on another build")
    .option("--json", "print { frames, seed, crashes, costliestFrame, coverage, page }")
    .addHelpText("after", HELP)
    .action(exploreCommand);
}
