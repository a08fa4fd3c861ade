// `cartwheel play`: serves the web player.
import type { Command } from "commander";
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

export function addPlay(program: Command): void {
  addServerFlags(program.command("play"))
    .description("play in a browser")
    .argument("[cart...]", "cartridge files or bundled games; with none, all the bundled games")
    .addHelpText("after", "\nExamples:\n  cartwheel play\n  cartwheel play my-game/cart.wasm --host 0.0.0.0")
    .action(async (carts: string[], flags: ServerFlags) => {
      const cartridges: CartridgeFile[] = [];
      for (const cart of carts.length > 0 ? carts : bundledGames()) cartridges.push(await readChecked(cart));
      const routes = {
        ...cartridgeRoutes(cartridges),
        "/cartwheel-player.js": respondWith("text/javascript; charset=utf-8", () => readScript("cartwheel-player")),
      };
      await serve({ page: "player", routes }, flags);
    });
}
