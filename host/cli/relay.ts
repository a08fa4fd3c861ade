// `cartwheel relay`: runs the relay alone, for exported games.
import { type Command, Option } from "commander";
import { DEFAULT_MAX_ROOMS } from "../netplay/transport.js";
import { respondWith } from "../server/server.js";
import { wholeNumber } from "./arguments.js";
import { addListenFlags, type ServerFlags, serve } from "./serving.js";

/** `play` may move up from 4160 by twenty ports. */
const RELAY_PORT = 4200;

export function addRelay(program: Command): void {
  addListenFlags(program.command("relay"), RELAY_PORT)
    .description("pass on the messages of games that are played together")
    .option("--max-rooms <count>", "how many matches to hold at once", wholeNumber(1, 1_000_000), DEFAULT_MAX_ROOMS)
    // It opens no browser, but a script may start every server with the same flags.
    .addOption(new Option("--no-open").hideHelp())
    .addHelpText("after", "\nExamples:\n  cartwheel relay\n  cartwheel relay --port 4201 --max-rooms 200")
    .action(async (flags: ServerFlags & { maxRooms: number }) => {
      const { createRelay } = await import("../server/relay.js");
      const routes = { "/": respondWith("text/plain", () => "This is a Cartwheel relay.\n") };
      await serve({ routes, relay: createRelay(flags), needsItsPort: true }, { ...flags, open: false });
    });
}
