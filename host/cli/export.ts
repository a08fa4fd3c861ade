// `cartwheel export`: ships a game as one HTML file, as a site, as an archive for itch.io, or as firmware.
import { type Command, InvalidArgumentError, Option } from "commander";
import { guardOutputs } from "../files/guard.js";
import { writeFiles } from "../files/write.js";
import { BOARD_NAMES, type BoardName } from "../firmware/boards.js";
import { buildFirmware } from "../firmware/project.js";
import { isDebugBuild } from "../toolchain/sections.js";
import { readCartridge } from "./cartridge.js";
import { type WebFlags, webFiles } from "./export-web.js";
import { inputsOf, outputsOf, reporterFor } from "./files.js";
import { printable, UsageError, warn } from "./output.js";

interface ExportFlags extends WebFlags {
  firmware?: BoardName;
  out?: string;
}

const EXAMPLES = `
Examples:
  cartwheel export snake --html snake.html
  cartwheel export my-game/cart.wasm --site public --title "My game"
  cartwheel export snake --site public --relay wss://relay.example.com/
  cartwheel export my-game/cart.wasm --zip my-game.zip
  cartwheel export snake --firmware mps2-an386 --out snake-m4
  CC=aarch64-linux-gnu-gcc cartwheel export snake --firmware libretro --out snake-handheld`;

/** A path alone is found from the page's own address. */
function relayAddress(text: string): string {
  const address = text.trim();
  const isRelay = /^((wss?|https?):\/\/[^/]|\/|\.\.?(\/|$))/i.test(address) && URL.canParse(address, "http://page/");
  if (isRelay && !/[?#@]/.test(address)) return address;
  throw new InvalidArgumentError(
    "Give an address such as wss://relay.example.com/, or a path on the page's own site such as /relay/.",
  );
}

async function exportGame(cart: string, flags: ExportFlags): Promise<void> {
  const { firmware, out } = flags;
  if (!firmware !== !out) throw new UsageError("--firmware BOARD and --out DIR go together: give both");
  const outputs = outputsOf(flags, { html: ".html", zip: ".zip", site: "folder", out: "folder" });
  if (outputs.length === 0) {
    throw new UsageError("say what to write: --html FILE, --zip FILE, --site DIR, or --firmware BOARD --out DIR");
  }
  if (flags.relay && !(flags.html || flags.zip || flags.site))
    throw new UsageError("--relay needs --html, --zip or --site");
  const cartridge = await readCartridge(cart);
  guardOutputs(outputs, inputsOf([cartridge]));
  const report = reporterFor(outputs);
  if (isDebugBuild(cartridge.bytes)) {
    warn(
      `"${cart}" is a debug build, which is larger and slower, and which other runtimes may refuse. ` +
        "Run `cartwheel build` in the game's folder, and export again.",
    );
  }

  const written = [flags.html, flags.zip, flags.site].filter((path) => path !== undefined);
  const changes = written.length > 0 ? await webFiles(cartridge, flags, outputs) : new Map();
  // The firmware is the likeliest to fail, so it goes first, and then nothing else has changed.
  if (firmware && out) {
    const game = { name: flags.title ?? cartridge.name, bytes: cartridge.bytes };
    written.push(await buildFirmware(game, firmware, out, { onWarning: warn }));
  }
  await writeFiles(changes);
  for (const path of written) report(printable(path));
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("ship a game")
    .argument("<cart>", "a cartridge file or a bundled game")
    .option("--html <file>", "write one page that plays from a disk, with no network")
    .option("--zip <file>", "write an archive to upload to itch.io as an HTML game")
    .option("--site <dir>", "write a static site that installs as an app and plays offline")
    .option("--relay <url>", "let the page invite friends, through the relay at this address", relayAddress)
    .addOption(new Option("--firmware <board>", "write a C project for a board, and build it").choices(BOARD_NAMES))
    .option("--out <dir>", "the folder for that project")
    .option(
      "--title <text>",
      "the game's title (default: its file's name, or for a cart.wasm its package's or folder's)",
    )
    .addHelpText("after", EXAMPLES)
    .action(exportGame);
}
