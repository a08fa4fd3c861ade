// The entry point of an exported page.
import { unpackGame } from "./packed.js";
import { createPlayer } from "./player.js";

unpackGame().then((game) =>
  createPlayer(document.body, game, { signal: new AbortController().signal, warnings: game.warnings }).start(),
);
