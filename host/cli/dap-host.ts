// Gives the editor's adapter its files, its builds and its page, as the other commands get theirs.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import type { AdapterHost, Launched, PageSite, ServedPage } from "../debugger/adapter/host.js";
import type { LaunchSettings } from "../debugger/adapter/settings.js";
import { checkCartridge, forAnyCartridge, type Replay } from "../replay/replay.js";
import { startServer } from "../server/server.js";
import { readSources } from "../sources/sources.js";
import { loadCartridge } from "../timeline/cartridge.js";
import { Builder } from "../toolchain/builder.js";
import { describeProblem } from "../toolchain/problems.js";
import { finishBuild, guardBuild, openGame } from "./building.js";
import { bundledGames, naming, readCartridge, readSourceMap } from "./cartridge.js";
import { pageRoutes } from "./debug-server.js";
import { UsageError } from "./output.js";
import { readReplay } from "./replaying.js";
import { DEFAULT_PORT } from "./serving.js";

/** Resolves to the compiler's warnings. */
async function build(cart: string, signal: AbortSignal): Promise<string[]> {
  if (basename(cart) !== "cart.wasm") {
    throw new UsageError(`"build" writes cart.wasm in the game's folder, so "cart" must be that file, not "${cart}"`);
  }
  const folder = dirname(cart);
  openGame(folder);
  guardBuild(folder);
  const builder = new Builder({ folder, mode: "live" });
  const cancelled = once(signal, "abort").then(() => Promise.reject(signal.reason));
  const outcome = await Promise.race([builder.build(), cancelled]).finally(() => builder.close());
  const problems = outcome.problems.map(describeProblem);
  if (!outcome.build) throw new UsageError(["the build failed:", ...problems].join("\n\n"));
  await finishBuild(folder, true, outcome);
  return problems.map((problem) => `the compiler warns: ${problem}`);
}

async function replayOn(hash: string, path: string, anyBuild?: boolean): Promise<Replay> {
  const replay = await readReplay(path);
  try {
    checkCartridge(replay, hash);
    return replay;
  } catch (error) {
    if (anyBuild) return forAnyCartridge(replay);
    throw new UsageError(`"${path}": ${(error as Error).message}. Set "anyBuild": true to play its inputs anyway`);
  }
}

async function load(settings: LaunchSettings, signal: AbortSignal): Promise<Launched> {
  const full = (path: string): string => resolve(settings.cwd ?? ".", path);
  const warnings = settings.build ? await build(full(settings.cart), signal) : [];
  const isBundled = !existsSync(full(settings.cart)) && bundledGames().includes(settings.cart.toLowerCase());
  const cart = isBundled ? settings.cart : full(settings.cart);
  const { name, path, bytes } = await readCartridge(cart);
  const [sourceMap, sources] = await Promise.all([readSourceMap({ path }), readSources(path, bytes)]);
  const cartridge = await naming(cart, () => loadCartridge({ name, bytes, sourceMap, sources }));
  const replay = settings.replay && (await replayOn(cartridge.prepared.hash, full(settings.replay), settings.anyBuild));
  return { cartridge, path, replay: replay || undefined, warnings };
}

function servePage({ launched, upgrade }: PageSite, port = DEFAULT_PORT): Promise<ServedPage> {
  const { routes } = pageRoutes({
    served() {
      const { cartridge, path } = launched();
      return { name: cartridge.name, file: basename(path), rebuilds: false, hasEditor: true, problems: [] };
    },
    bytes: () => launched().cartridge.bytes,
    sourceMap: () => launched().cartridge.sourceMap,
    sources: () => launched().cartridge.sources,
  });
  return startServer({ page: "debugger", routes, upgrade }, port, "127.0.0.1").catch((error: Error) => {
    throw new UsageError(`cannot serve the page on port ${port}: ${error.message}`);
  });
}

export const adapterHost: AdapterHost = {
  load,
  servePage,
  openBrowser: async (url) => (await import("open")).default(url),
};
