// `cartwheel sprite`: shows what a build makes of a PNG file.
import { parse } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { convertSprite, parsePalette, type SpriteData } from "../toolchain/assets/blit-data.js";
import { MAX_FILE_SIZE } from "../toolchain/assets/files.js";
import { AssetError } from "../toolchain/assets/importer.js";
import { convertAsWasm4 } from "../toolchain/assets/wasm4-sprite.js";
import { readInput } from "./files.js";
import { UsageError } from "./output.js";

const BYTES_A_LINE = 16;

function paletteFlag(text: string): string[] {
  try {
    return parsePalette(text);
  } catch (error) {
    throw new InvalidArgumentError((error as AssetError).message);
  }
}

/** AssemblyScript constants, named after the file. */
function asSource(file: string, { width, height, bpp, bytes }: SpriteData): string {
  const words = parse(file)
    .name.normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toUpperCase()
    .match(/[A-Z\d]+/g) ?? ["SPRITE"];
  const name = words.join("_").replace(/^\d/, "SPRITE_$&");
  const hex = bytes.map((byte) => `0x${byte.toString(16).padStart(2, "0")},`);
  const lines = [];
  for (let at = 0; at < hex.length; at += BYTES_A_LINE) lines.push(`  ${hex.slice(at, at + BYTES_A_LINE).join(" ")}`);
  return `export const ${name}_WIDTH = ${width};
export const ${name}_HEIGHT = ${height};
export const ${name}_FLAGS = ${bpp - 1}; // BLIT_${bpp}BPP
export const ${name}_PIXELS = memory.data<u8>([
${lines.join("\n")}
]);`;
}

export function addSprite(program: Command): void {
  program
    .command("sprite")
    .description("convert a PNG file to sprite data")
    .argument("<png>", "a picture of at most four colours, transparency included")
    .option("--palette <colours>", "the colours for values 0 to 3, each RRGGBB or transparent", paletteFlag)
    .addOption(new Option("--wasm4", "give the bytes that WASM-4's `w4 png2src` gives").conflicts("palette"))
    .option("--json", "print { width, height, bpp, bytes }, not AssemblyScript")
    .addHelpText(
      "after",
      "\nExamples:\n  cartwheel sprite hero.png\n  cartwheel sprite hero.png --palette transparent,071821,86c06c --json",
    )
    .action(async (file: string, { palette, wasm4, json }: { palette?: string[]; wasm4?: boolean; json?: boolean }) => {
      const png = await readInput(file, MAX_FILE_SIZE);
      try {
        const sprite = wasm4 ? convertAsWasm4(png) : convertSprite(png, palette);
        console.log(json ? JSON.stringify(sprite) : asSource(file, sprite));
      } catch (error) {
        throw error instanceof AssetError ? new UsageError(`"${file}": ${error.message}`) : error;
      }
    });
}
