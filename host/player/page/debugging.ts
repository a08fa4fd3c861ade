// Adds the debugger to a player: its keys, its button, and opening it on a crash. Its code loads when it is asked for.
import { takeKeptRecording } from "../../debugger/kept.js";
import type { Replay } from "../../replay/replay.js";
import type { Cartridge } from "../../timeline/cartridge.js";
import { Timeline } from "../../timeline/timeline.js";
import { BUG } from "../menu/icons.js";
import { button } from "../menu/sheet.js";
import type { Player } from "../player.js";

const DEBUGGER_KEYS = ["Backquote", "F8"];

export interface DebuggingOptions {
  cartridge: Cartridge;
  /** Where the cartridge came from, unless it was a file. */
  url?: URL;
  /** The match that is on, which the debugger then opens in place of the player's own game. */
  matchReplay(): Replay | undefined;
  signal: AbortSignal;
}

/** A cartridge with neither a source map nor sources beside it can still be debugged. */
async function fetchBeside(cartridge: URL, suffix: string): Promise<Response | undefined> {
  const url = new URL(cartridge);
  url.pathname += suffix;
  const response = await fetch(url).catch(() => undefined);
  return response?.status === 200 ? response : undefined;
}

/** Returns the function that opens the debugger if the page's address, or a reload, has brought a recording. */
export function addDebugger(player: Player, { cartridge, url, matchReplay, signal }: DebuggingOptions): () => void {
  const { devices, view, session, sheet } = player;
  const kept = takeKeptRecording(cartridge.prepared.hash);
  /** Set from the closing of the debugger until a frame has run, so that a crash does not lead straight back in. */
  let wasOpen = false;

  async function debug(link?: string): Promise<void> {
    // Neither is needed until now, so neither slows the start of play.
    const [{ openDebugger }, sourceMap] = await Promise.all([
      import("../../debugger/open.js"),
      cartridge.sourceMap ?? (url && fetchBeside(url, ".map").then((response) => response?.text())),
    ]);
    cartridge.sourceMap = sourceMap;
    // Some hosts answer any unknown address with a page.
    if (url && !sourceMap)
      cartridge.sources ??= await (await fetchBeside(url, ".sources"))?.json().catch(() => undefined);
    const replay = matchReplay();
    if (replay) {
      // The match goes on behind, and nothing that is done to this copy reaches it or a save.
      const timeline = await Timeline.open(cartridge, { replay });
      await timeline.seek(Infinity, { signal });
      await openDebugger(timeline, { devices, session: { step: (input) => timeline.step(input) }, signal });
    } else {
      await openDebugger(session.machine() as Timeline, { devices, session, link, signal });
      await session.resume();
    }
  }

  async function open(link?: string): Promise<void> {
    if (player.isCovered) return;
    devices.setActive(false);
    view.root.inert = player.isCovered = true;
    player.updateActivity();
    await debug(link).catch((error) => view.notify(`Cannot open the debugger: ${error.message}`));
    view.root.inert = player.isCovered = false;
    wasOpen = true;
    // If the game has crashed where the debugger left it, the next frame says so again.
    sheet.close();
  }

  player.extras.push(() => button("Debugger", BUG, open));
  player.onCrash = () => wasOpen || open();
  player.onFrames = () => {
    wasOpen = false;
  };
  player.onKey = (code) => {
    const isOurs = DEBUGGER_KEYS.includes(code);
    if (isOurs) open();
    return isOurs;
  };
  return () => (kept !== undefined || location.hash.startsWith("#replay=")) && open(kept);
}
