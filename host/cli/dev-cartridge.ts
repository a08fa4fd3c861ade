// `cartwheel dev CART.wasm`: the debugger for a game that another toolchain builds.
import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { foldersUpToProject, isShared } from "../sources/project.js";
import { locateSources, readSources } from "../sources/sources.js";
import { runCommand } from "../toolchain/command.js";
import type { Problem } from "../toolchain/problems.js";
import { ProjectWatcher } from "../toolchain/project-watcher.js";
import { type Stamps, stampOf, statIfAny, untilChanged } from "../toolchain/stamps.js";
import { CartError } from "../wasm/cart-error.js";
import { MAX_CART_SIZE } from "../wasm/limits.js";
import { prepare } from "../wasm/prepare.js";
import { readSourceMap } from "./cartridge.js";
import { type DebugServer, type ServedBuild, serveDebugger } from "./debug-server.js";
import { readInput } from "./files.js";
import { nameOfCartridge } from "./game-name.js";
import { printable, UsageError, warn } from "./output.js";
import type { ServerFlags } from "./serving.js";

interface Attempt {
  build?: ServedBuild;
  problems: Problem[];
  /** Those of the build's sources that were found. */
  paths?: string[];
}

/** One build, and a wait for whatever calls for the next. */
interface Round extends Attempt {
  untilStale(): Promise<void>;
}

/** The sources are looked for around each of `places` in turn. */
async function readBuild(path: string, places: string[]): Promise<Attempt> {
  try {
    const bytes = await readInput(path, MAX_CART_SIZE);
    prepare(bytes);
    const place = places.find((each) => locateSources(each, bytes).size > 0) ?? path;
    const [sourceMap, sources] = await Promise.all([readSourceMap({ path }), readSources(place, bytes)]);
    console.log(printable(`${path}: ${bytes.length} bytes`));
    const build = { name: nameOfCartridge(path), bytes, sourceMap, sources };
    return { build, problems: [], paths: [...locateSources(place, bytes).values()] };
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof CartError)) throw error;
    return { problems: [{ message: error instanceof CartError ? `${path}: ${error.message}` : error.message }] };
  }
}

const showOutput = (text: string): void =>
  void process.stderr.write(printable(stripVTControlCharacters(text).replace(/\r\n?/g, "\n")));

function buildingWith(command: string, path: string): () => Promise<Round> {
  // The command may put its cartridge outside the project that it is run in.
  const places = isShared(realpathSync(".")) ? [path] : [path, basename(path)];
  const watcher = new ProjectWatcher(
    places.flatMap((place) => foldersUpToProject(place).slice(-1)),
    warn,
  );
  return async () => {
    const outcome = await watcher.during(async (): Promise<Attempt> => {
      console.error(printable(`$ ${command}`));
      const problems = await runCommand(command, showOutput);
      return problems.length > 0 ? { problems } : readBuild(path, places);
    });
    if (outcome.paths) watcher.follow(outcome.paths);
    return { ...outcome, untilStale: () => watcher.untilSaved() };
  };
}

const followingFile = (path: string) => async (): Promise<Round> => {
  const stamps: Stamps = new Map();
  for (const each of [path, `${path}.map`]) stamps.set(each, stampOf(await statIfAny(each)));
  return { ...(await readBuild(path, [path])), untilStale: () => untilChanged(stamps) };
};

/** With no `command`, something else builds the cartridge, and the page follows the file. */
export async function devCartridge(path: string, command: string | undefined, flags: ServerFlags): Promise<void> {
  const nextRound = command === undefined ? followingFile(path) : buildingWith(command, path);
  let server: DebugServer | undefined;
  try {
    for (;;) {
      const { build, problems, untilStale } = await nextRound();
      // The command has printed its own errors already.
      const reason = problems.length > 0 && !problems[0].file ? `: ${problems[0].message}` : "";
      if (!build) console.error(printable(`cartwheel: the build failed${reason}`));
      if (!server) server = await serveDebugger(build, flags, basename(path));
      else if (build) server.rebuilt(build);
      if (!build) server.failed(problems);
      await untilStale();
    }
  } finally {
    await server?.close();
  }
}
