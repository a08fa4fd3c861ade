// Plays a cartridge on the page, with all that this page adds to a player: a recording, the debugger and netplay.
import type { Cartridge } from "../../timeline/cartridge.js";
import { Timeline } from "../../timeline/timeline.js";
import { prepare } from "../../wasm/prepare.js";
import type { LoadedCartridge } from "../cartridge.js";
import { Clip } from "../clip.js";
import { GRID } from "../menu/icons.js";
import { button } from "../menu/sheet.js";
import type { Attendance } from "../netplay/attendance.js";
import { joinMatch } from "../netplay/joining.js";
import { isLoopback, type NetplaySite } from "../netplay/link.js";
import { addNetplay } from "../netplay/netplay.js";
import { createPlayer } from "../player.js";
import type { PlayableGame } from "../session.js";
import { CATALOGUE } from "./catalogue.js";
import { addDebugger } from "./debugging.js";

const SITE: NetplaySite = {
  relay: ".",
  async page() {
    const here = new URL(location.pathname, location.href);
    if (!isLoopback(here)) return here;
    const { address = here } = await fetch("address.json").then((response) => response.json());
    return new URL(address);
  },
  advice:
    "Start “cartwheel play” again with “--host 0.0.0.0” for your own network, or for the internet behind an HTTPS tunnel, with “--public-url” and its address.",
};

/** `joined` is the match that the cartridge came with. */
export function play(loaded: LoadedCartridge, leave: () => void, signal: AbortSignal, joined?: Attendance): void {
  const { name, bytes, prepared, url } = loaded;
  const description = CATALOGUE.get(prepared.id);
  const cartridge: Cartridge = { name, bytes, prepared };
  const game: PlayableGame = {
    name: description?.title ?? name,
    hash: prepared.hash,
    id: prepared.id,
    boot: (options) => Timeline.open(cartridge, options),
  };

  document.title = `${game.name} · Cartwheel`;
  const clip = new Clip();
  const player = createPlayer(document.body, game, {
    signal,
    clip,
    hints: description?.hints,
    warnings: prepared.warnings,
  });
  // A cartridge that a stranger sent may claim any game's id, so it is never played alone, with that game's save.
  const netplay = addNetplay(player, { site: SITE, cartridge, joined, onGuestLeft: leave, clip, signal });
  const openBroughtRecording = addDebugger(player, { cartridge, url, matchReplay: netplay.replay, signal });
  player.extras.push(() => !player.standIn && button("All games", GRID, leave));
  if (!joined) player.start().then(openBroughtRecording);
}

/** Joins the match in the page's address. */
export async function joinAndPlay(leave: () => void, signal: AbortSignal): Promise<void> {
  const check = (name: string, bytes: Uint8Array) => ({ name, bytes, prepared: prepare(bytes) });
  const joined = await joinMatch(SITE, check, "All games", signal);
  if (signal.aborted) return;
  if (joined) play(joined.match.game?.cartridge as LoadedCartridge, leave, signal, joined);
  else leave();
}
