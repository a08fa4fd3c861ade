// The files that the compiler sees: the game's own, this package's under `cartwheel/`, and a module for each PNG.
// No name holds a path of the machine, so a game builds to the same bytes in any folder.
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import asc from "assemblyscript/asc";
import { BLIT_1BPP, BLIT_2BPP, MEMORY_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { ArtError, MAX_PNG_SIZE } from "./assets/png.js";
import { convertSprite } from "./assets/sprite.js";
import type { Problem } from "./problems.js";
import { type Stamps, stampOf, statIfAny } from "./stamps.js";

/** The name that a person sees for one of the compiler's. */
export const sourceName = (path: string): string =>
  path.replace(/^~lib\/(?=cartwheel\/)/, "").replace(/(?<=\.png)\.ts$/i, "");

/** Lays a picture out as the `Sprite` of assembly/sdk/art.ts. */
function spriteModule(png: Uint8Array): string {
  const { width, height, bpp, bytes } = convertSprite(png);
  if (bytes.length > MEMORY_SIZE - PROGRAM_MEMORY || Math.max(width, height) > 0xffff) {
    throw new ArtError(`the picture is ${width} by ${height}, which is too large for a cartridge's memory`);
  }
  const header = [width & 255, width >> 8, height & 255, height >> 8, bpp === 2 ? BLIT_2BPP : BLIT_1BPP];
  return `import { Sprite } from "cartwheel/sdk/art";
@lazy const sprite = changetype<Sprite>(memory.data<u8>([${header},${bytes}]));
export default sprite;`;
}

/** Reads for the compiler, which asks for many files that do not exist. */
export class Sources {
  readonly #folder: string;
  readonly problems: Problem[] = [];
  /** Each path of the game's that was asked for, found or not. A change to any other cannot change the build. */
  readonly stamps: Stamps = new Map();

  readonly #texts = new Map<string, string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The text of a source that the compiler has read, by the compiler's name for it. */
  textOf(name: string): string | null {
    return this.#texts.get(name) ?? asc.libraryFiles[name.slice("~lib/".length, -".ts".length)] ?? null;
  }

  async read(name: string): Promise<string | null> {
    const ours = /(?:^|[\\/])(?:node_modules|~lib)[\\/]cartwheel[\\/](?!.*node_modules)(.*)/.exec(name)?.[1];
    const file = name.replace(/(?<=\.png)\.ts$/i, "");
    const path = ours ? join(PACKAGE_ROOT, "assembly", ours) : resolve(this.#folder, file);
    const found = await statIfAny(path);
    if (!ours) this.stamps.set(path, stampOf(found));
    if (!found?.isFile()) return null;
    try {
      if (found.size > MAX_PNG_SIZE) throw new Error(`the file is over the limit of ${MAX_PNG_SIZE / 2 ** 20} MiB`);
      const bytes = await readFile(path);
      const text = file === name ? new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") : spriteModule(bytes);
      this.#texts.set(name.replaceAll("\\", "/").replace(/.*node_modules\//, "~lib/"), text);
      return text;
    } catch (error) {
      this.problems.push({ file, message: (error as Error).message });
      return "";
    }
  }
}
