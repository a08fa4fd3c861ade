// Makes a cartridge into a self-contained C project for a board, and builds it.
//
// `buildFirmware` translates the cartridge and the cores with wasm2c, adds the wiring and the board's folders from
// native/, runs `make`, and resolves to the path of the result. The project then builds with `make` alone. boards.ts
// lists the boards. Nothing here runs the result: emulator.ts does so in QEMU, and rp2040/ in rp2040js.
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import audioCore from "#core/audio";
import panelCore from "#core/panel";
import videoCore from "#core/video";
import { planFolder } from "../files/folder.js";
import { writeFiles } from "../files/write.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { CartError } from "../wasm/cart-error.js";
import { featuresOf } from "../wasm/features.js";
import { readModule } from "../wasm/module.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import { BOARDS, type BoardName, type FirmwareBoard } from "./boards.js";
import { shortenByteLoops } from "./byte-loops/shorten.js";
import { constantsHeader, gameHeader } from "./headers.js";
import { tableRoom, tableWarnings } from "./tables.js";
import { requireTools, runTool } from "./tools.js";
import { translate } from "./translate.js";

const SOURCES = join(PACKAGE_ROOT, "native");
/** Where RAM begins on every Cortex-M. */
const RAM_START = 0x20000000;

export interface TitledCartridge {
  name: string;
  bytes: Uint8Array;
}

export interface BuildOptions {
  /** For benchmarks: a module with the video core's exports, to use in its place. */
  video?: Uint8Array;
  /** How many compilers run at once. */
  jobs?: number;
  onWarning?: (message: string) => void;
}

/** The title as a name that is safe in a Makefile and in any file system. */
function plainName(title: string): string {
  const words = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = words?.join("_").slice(0, 64) ?? "";
  // RetroArch names a save after its core, so titles in other scripts must not all become one name.
  return /[a-z]/.test(name) || name === title
    ? name
    : `game_${createHash("sha256").update(title).digest("hex").slice(0, 8)}`;
}

async function readSources(folder: string, prefix = ""): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const name of await readdir(join(SOURCES, folder))) {
    files[prefix + name] = await readFile(join(SOURCES, folder, name), "utf8");
  }
  return files;
}

async function generate(
  game: TitledCartridge,
  board: FirmwareBoard,
  prepared: Prepared,
  { video = videoCore, onWarning }: BuildOptions,
): Promise<Record<string, string>> {
  const module = readModule(game.bytes);
  const refused = featuresOf(module).filter((feature) => !feature.inFirmware);
  if (refused.length > 0) {
    throw new CartError(
      "invalid",
      `firmware cannot run a cartridge that uses ${refused.map(({ name }) => name).join(" or ")}`,
    );
  }
  for (const warning of [...prepared.warnings, ...tableWarnings(module)]) onWarning?.(warning);
  const modules = await Promise.all([
    translate({
      name: "cart",
      bytes: prepared.bytes,
      memory: "console_memory",
      checked: true,
      tableRoom: tableRoom(module),
    }),
    translate({ name: "video", bytes: video, memory: "console_memory", checked: false }),
    translate({ name: "audio", bytes: audioCore, memory: "audio_memory", checked: false }),
    translate({ name: "panel", bytes: panelCore, memory: "panel_memory", checked: false }),
  ]);
  return Object.assign({}, ...modules, {
    "constants.h": constantsHeader(),
    "game.h": gameHeader(game.name, prepared),
    "game.mk": `GAME = ${plainName(game.name)}\n${(await board.settings?.(module)) ?? ""}`,
  });
}

/** Returns the path of the firmware. Building in a folder that has been built in compiles only what changed. */
export async function buildFirmware(
  game: TitledCartridge,
  name: BoardName,
  folder: string,
  options: BuildOptions = {},
): Promise<string> {
  const board: FirmwareBoard = BOARDS[name];
  const { "wiring/Makefile": Makefile, ...wiring } = await readSources("wiring", "wiring/");
  // The C compiler is the better judge of what is fast.
  const metering = board.timesHangs && { metered: false, instrument: shortenByteLoops };
  const prepared = prepare(game.bytes, { optimizes: false, ...metering });
  const extras = board.files?.(plainName(game.name), game.name, !prepared.snapshotRefusal);
  const files: Record<string, string> = { Makefile, ...wiring, ...extras };
  for (const library of board.libraries ?? []) Object.assign(files, await readSources(library, `${library}/`));
  for (const sources of [...board.shares, `boards/${name}`]) Object.assign(files, await readSources(sources));
  for (const [file, content] of Object.entries(await generate(game, board, prepared, options)))
    files[`generated/${file}`] = content;

  const target = await board.target(plainName(game.name));
  const { changes, kept } = planFolder(folder, files, { manifest: ".cartwheel-export", products: [target, "build"] });
  await writeFiles(changes);
  if (kept.length > 0) options.onWarning?.(`kept your changes to ${kept.join(", ")}`);

  await requireTools(board.tools);
  await runTool("make", ["-s", `-j${options.jobs ?? availableParallelism()}`], folder, "the firmware does not build");
  return join(folder, target);
}

/** The bytes that an Arm firmware takes, the stack included. A UF2 is measured by the ELF file that it was made from. */
export async function measureFirmware(path: string): Promise<{ flash: number; ram: number }> {
  const elf = path.endsWith(".uf2") ? join(dirname(path), "build", "firmware.elf") : path;
  const table = await runTool("arm-none-eabi-size", ["-A", "--", elf], ".", "cannot measure the firmware");
  const sizes = { flash: 0, ram: 0 };
  for (const [, section, size, address] of table.matchAll(/^\.(\S+) +(\d+) +(\d+)$/gm)) {
    if (/^(debug|comment|ARM.attributes)/.test(section)) continue;
    if (section !== "stack" && section !== "bss") sizes.flash += Number(size);
    if (Number(address) >= RAM_START) sizes.ram += Number(size);
  }
  return sizes;
}
