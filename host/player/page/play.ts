// Plays a cartridge on the page. It records the game, and loads the debugger when that is asked for.
import { takeKeptRecording } from "../../debugger/kept.js";
import type { Cartridge } from "../../timeline/cartridge.js";
import { Timeline } from "../../timeline/timeline.js";
import type { LoadedCartridge } from "../cartridge.js";
import { Clip } from "../clip.js";
import type { BrowserDevices } from "../devices.js";
import { startPlayer } from "../player.js";
import type { PlayableGame, Session } from "../session.js";
import { CATALOGUE } from "./catalogue.js";

/** A cartridge with neither a source map nor sources beside it can still be debugged. */
async function fetchBeside(cartridge: URL, suffix: string): Promise<Response | undefined> {
  const url = new URL(cartridge);
  url.pathname += suffix;
  const response = await fetch(url).catch(() => undefined);
  return response?.status === 200 ? response : undefined;
}

export function play({ name, bytes, prepared, url }: LoadedCartridge, leave: () => void, signal: AbortSignal): void {
  const description = CATALOGUE.get(prepared.id);
  const cartridge: Cartridge = { name, bytes, prepared };
  const game: PlayableGame = {
    name: description?.title ?? name,
    hash: prepared.hash,
    id: prepared.id,
    boot: (options) => Timeline.open(cartridge, options),
  };
  let link = takeKeptRecording(prepared.hash);

  async function debug(devices: BrowserDevices, session: Session): Promise<void> {
    // Neither is needed until now, so neither slows the start of play.
    const [{ openDebugger }, sourceMap] = await Promise.all([
      import("../../debugger/open.js"),
      cartridge.sourceMap ?? (url && fetchBeside(url, ".map").then((response) => response?.text())),
    ]);
    cartridge.sourceMap = sourceMap;
    // Some hosts answer any unknown address with a page.
    if (url && !sourceMap)
      cartridge.sources ??= await (await fetchBeside(url, ".sources"))?.json().catch(() => undefined);
    await openDebugger(session.machine() as Timeline, { devices, session, link, signal });
    link = undefined;
  }

  document.title = `${game.name} · Cartwheel`;
  startPlayer(document.body, game, {
    signal,
    clip: new Clip(),
    hints: description?.hints,
    warnings: prepared.warnings,
    startsInDebugger: link !== undefined || location.hash.startsWith("#replay="),
    leave,
    debug,
  });
}
