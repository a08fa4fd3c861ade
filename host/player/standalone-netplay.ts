// The entry point of a page that was exported with `--relay`. It plays only its own cartridge, whatever it is sent.
import { listen } from "./dom.js";
import { joinMatch } from "./netplay/joining.js";
import { isInvitation, type NetplaySite } from "./netplay/link.js";
import { addNetplay } from "./netplay/netplay.js";
import { unpackGame } from "./packed.js";
import { createPlayer } from "./player.js";

const ADVICE = "To play with others, put the game and its relay on the web, and invite them from there.";

unpackGame().then(async (game) => {
  const { signal } = new AbortController();
  const cartridge = { name: game.name, prepared: game };
  const site: NetplaySite = { relay: game.relay as string, page: async () => new URL(location.href), advice: ADVICE };
  // A link that is pasted over this page's address loads nothing by itself.
  listen(window, "hashchange", () => location.reload());
  const joined = isInvitation(location) ? await joinMatch(site, cartridge, "Play alone", signal) : undefined;
  const player = createPlayer(document.body, game, { signal, warnings: game.warnings });
  addNetplay(player, { site, cartridge, joined, onGuestLeft: player.start, signal });
  if (!joined) player.start();
});
