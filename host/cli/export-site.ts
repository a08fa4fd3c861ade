// Decides what `export --site` may replace in its folder: an earlier export of the same game, and nothing else.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type FolderPlan, planFolder } from "../files/folder.js";
import type { Prepared } from "../wasm/prepared.js";
import type { CartridgeFile } from "./cartridge.js";
import { UsageError } from "./output.js";

const MANIFEST = ".cartwheel-site";
/** The page of every release holds its cartridge in this element. */
const PACKED_CARTRIDGE = /<script type="application\/json" id="cartridge">(.*?)<\/script>/;

type Identity = Pick<Prepared, "id" | "hash"> & { name: string };

function gameOf(page: string): Identity | undefined {
  try {
    const game = JSON.parse(PACKED_CARTRIDGE.exec(page)?.[1] ?? "");
    return typeof game.hash === "string" && typeof game.name === "string" ? game : undefined;
  } catch {
    return undefined;
  }
}

/** Without ids, only a name ties two builds together. The first release named a game by its file, even if that was "cart". */
function isSameGame(earlier: Identity, game: Identity, { name, path }: CartridgeFile): boolean {
  if (earlier.id && game.id) return earlier.id === game.id;
  const names = [game.name, name, ...(earlier.id || game.id ? [] : [basename(path, ".wasm")])];
  return earlier.hash === game.hash || names.includes(earlier.name);
}

/** `files` are those of `exportSite`, for `game`. Throws if the folder holds another game, or a file of the user's. */
export async function planSite(
  folder: string,
  files: Record<string, string | Uint8Array>,
  game: Identity,
  cartridge: CartridgeFile,
): Promise<FolderPlan> {
  const read = (name: string) => readFile(join(folder, name)).catch(() => Buffer.of());
  const page = `${await read("index.html")}`;
  const earlier = gameOf(page);
  if (!earlier) return planFolder(folder, files, { manifest: MANIFEST });
  if (!isSameGame(earlier, game, cartridge)) {
    throw new UsageError(
      `nothing was written, since "${folder}" holds another game, "${earlier.name}". ` +
        "Choose another folder, or empty this one.",
    );
  }

  // The first release wrote no manifest, and an upload may drop one. The page then vouches for the files that belong to it.
  const isSite = page.includes('<link rel="manifest"');
  const original = createHash("sha256")
    .update(await read("cart.wasm"))
    .digest("hex");
  const isItsOwn = (name: string) =>
    name === "cart.wasm" ? original === earlier.hash : isSite || name === "index.html";
  return planFolder(folder, files, { manifest: MANIFEST, unlisted: Object.keys(files).filter(isItsOwn) });
}
