// `cartwheel export`: ships a game as one HTML file, as a site, or as firmware.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { exportPage } from "../export/page.js";
import { BOARD_NAMES, type BoardName } from "../firmware/boards.js";
import { buildFirmware } from "../firmware/project.js";
import { instantiate } from "../machine/instantiate.js";
import { runToCover } from "../media/cover.js";
import { CartError } from "../wasm/cart-error.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import { type CartridgeFile, readCartridge } from "./cartridge.js";
import { writeOutput } from "./files.js";
import { printable, UsageError, warn } from "./output.js";

interface Flags {
  html?: string;
  site?: string;
  firmware?: BoardName;
  out?: string;
  title?: string;
}

const EXAMPLES = `
Examples:
  cartwheel export snake --html snake.html
  cartwheel export my-game/cart.wasm --site public --title "My game"
  cartwheel export snake --firmware mps2-an386 --out snake-m4
  CC=aarch64-linux-gnu-gcc cartwheel export snake --firmware libretro --out snake-handheld`;

/** Refuses a game that cannot show one frame, and returns the memory that holds its picture. */
async function tryOut(prepared: Prepared): Promise<Uint8Array> {
  const machine = await instantiate(prepared, { onTrace() {} });
  machine.step();
  try {
    runToCover(machine);
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    warn(`with no button pressed, the game ${error.message}`);
  }
  return machine.memory;
}

async function exportForWeb(cartridge: CartridgeFile, { html, site, title = cartridge.name }: Flags): Promise<void> {
  // A smaller page is worth more than speed that a browser does not need.
  const prepared = prepare(cartridge.bytes, { tunes: false });
  const cover = await tryOut(prepared);
  prepared.warnings.forEach(warn);

  if (html) {
    if (existsSync(html) && realpathSync(html) === realpathSync(cartridge.path)) {
      throw new UsageError(`"${html}" is the cartridge itself: give --html another file`);
    }
    await writeOutput(html, await exportPage(title, prepared));
    console.log(printable(html));
  }
  if (site) {
    const { exportSite } = await import("../export/site.js");
    const files = await exportSite(title, cartridge.bytes, prepared, cover);
    for (const [name, content] of Object.entries(files)) await writeOutput(join(site, name), content);
    console.log(printable(site));
  }
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("ship a game")
    .argument("<cart>", "a cartridge file or a bundled game")
    .option("--html <file>", "write one page that plays from a disk, with no network")
    .option("--site <dir>", "write a static site that installs as an app and plays offline")
    .addOption(new Option("--firmware <board>", "write a C project for a board, and build it").choices(BOARD_NAMES))
    .option("--out <dir>", "the folder for that project")
    .option("--title <text>", "the game's title (default: the cartridge's name)")
    .addHelpText("after", EXAMPLES)
    .action(async (cart: string, flags: Flags) => {
      const { html, site, firmware, out } = flags;
      if (!firmware !== !out) throw new UsageError("--firmware BOARD and --out DIR go together: give both");
      if (!html && !site && !firmware) {
        throw new UsageError("say what to write: --html FILE, --site DIR, or --firmware BOARD --out DIR");
      }
      const cartridge = await readCartridge(cart);
      if (html || site) await exportForWeb(cartridge, flags);
      if (firmware && out) {
        const game = { name: flags.title ?? cartridge.name, bytes: cartridge.bytes };
        console.log(printable(await buildFirmware(game, firmware, out, { onWarning: warn })));
      }
    });
}
