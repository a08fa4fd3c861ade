// Finds and reads the cartridge that a command was given.
import { existsSync, readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";
import { CartError } from "../wasm/cart-error.js";
import { MAX_CART_SIZE } from "../wasm/limits.js";
import { validate } from "../wasm/validate.js";
import { readInput } from "./files.js";
import { nameOfCartridge } from "./game-name.js";
import { UsageError } from "./output.js";

const ROMS = join(PACKAGE_ROOT, "roms");

export interface CartridgeFile {
  /** What pages and firmware call the game. */
  name: string;
  /** Its source map, if it has one, is this path with `.map` added. */
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function bundledGames(): string[] {
  return readdirSync(ROMS)
    .filter((file) => file.endsWith(".wasm"))
    .map((file) => basename(file, ".wasm"));
}

/** `cart` is a path or the name of a bundled game. */
export async function readCartridge(cart: string): Promise<CartridgeFile> {
  let path = cart;
  if (!existsSync(path)) {
    const games = bundledGames();
    if (!games.includes(cart.toLowerCase())) {
      throw new UsageError(`"${cart}" is neither a file nor a bundled game (${games.join(", ")})`);
    }
    path = join(ROMS, `${cart.toLowerCase()}.wasm`);
  }
  const bytes = await readInput(path, MAX_CART_SIZE);
  await naming(cart, () => validate(bytes));
  return { name: nameOfCartridge(path), path, bytes };
}

/** Puts the cartridge's name before any refusal that `use` throws. A command with several cartridges needs it. */
export async function naming<Result>(cart: string, use: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (error) {
    throw error instanceof CartError && error.kind === "invalid" ? new UsageError(`${cart}: ${error.message}`) : error;
  }
}

export function readSourceMap({ path }: Pick<CartridgeFile, "path">): Promise<string | undefined> {
  return readFile(`${path}.map`, "utf8").catch(() => undefined);
}
