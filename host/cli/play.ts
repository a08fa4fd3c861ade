// `cartwheel play`: serves the web player, and a relay for its matches.
import { type Command, InvalidArgumentError } from "commander";
import { readScript } from "../export/page.js";
import { cartridgeRoutes } from "../server/cartridges.js";
import { respondWith } from "../server/server.js";
import { prepare } from "../wasm/prepare.js";
import { bundledGames, type CartridgeFile, naming, readCartridge } from "./cartridge.js";
import { warn } from "./output.js";
import { addServerFlags, type ServerFlags, serve } from "./serving.js";

/** A file that is no cartridge is refused here, before a browser opens. */
async function readChecked(cart: string): Promise<CartridgeFile> {
  const cartridge = await readCartridge(cart);
  const { warnings } = await naming(cart, () => prepare(cartridge.bytes));
  for (const warning of warnings) warn(`${cart}: ${warning}`);
  return cartridge;
}

function publicUrl(text: string): URL {
  const address = text.includes("://") ? text.trim() : `https://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InvalidArgumentError("Give an address such as https://example.com/.");
  // The page finds its files and its relay from its folder.
  return new URL(url.pathname.replace(/\/*$/, "/"), url.origin);
}

const EXAMPLES = `
Examples:
  cartwheel play
  cartwheel play my-game/cart.wasm --host 0.0.0.0
  cartwheel play snake --public-url https://my-tunnel.example.com`;

export function addPlay(program: Command): void {
  addServerFlags(program.command("play"))
    .description("play in a browser")
    .argument("[cart...]", "cartridge files or bundled games; with none, all the bundled games")
    .option("--public-url <url>", "the address of a tunnel or proxy that leads here, for invitations", publicUrl)
    .addHelpText("after", EXAMPLES)
    .action(async (carts: string[], flags: ServerFlags & { publicUrl?: URL }) => {
      const cartridges: CartridgeFile[] = [];
      for (const cart of carts.length > 0 ? carts : bundledGames()) cartridges.push(await readChecked(cart));
      let address = flags.publicUrl?.href;
      const routes = {
        ...cartridgeRoutes(cartridges),
        "/cartwheel-player.js": respondWith("text/javascript; charset=utf-8", () => readScript("cartwheel-player")),
        // A page that was opened at localhost cannot know by what address others reach it.
        "/address.json": respondWith("application/json", () => JSON.stringify({ address })),
      };
      const { createRelay } = await import("../server/relay.js");
      if (address) console.error(`Anyone who can open ${address} can read these cartridges and their sources.`);
      const site = { page: "player", routes, relay: createRelay(), publicName: flags.publicUrl?.hostname };
      const { networkUrls } = await serve(site, flags);
      address ??= networkUrls[0];
    });
}
