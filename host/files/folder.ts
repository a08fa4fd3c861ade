// Works out how to export into a folder without losing a user's work. A manifest there says what the last export wrote.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Changes } from "./write.js";
import { WriteError, writing } from "./write-error.js";

/** A manifest has a line for each file, as `sha256sum` writes them. What a build makes has BUILT in place of a hash. */
const MANIFEST_LINE = /^(\w+) {2}((?:\w[\w-]*\/)*\w[\w.-]*)$/gm;
const BUILT = "built";

export interface FolderOptions {
  /** The manifest's own name. */
  manifest: string;
  /** The names that a build will write there afterwards. */
  products?: string[];
  /** The files that an earlier export is known to have written, if it left no manifest. */
  unlisted?: string[];
}

export interface FolderPlan {
  /** For `writeFiles`. A file that is already right is left out, so that `make` does no needless work. */
  changes: Changes;
  /** The files that the user has edited, and that this export has no need to change. */
  kept: string[];
}

/** Git on Windows changes the line ends of a text that is committed, which is no edit of the user's. */
function hashOf(content: string | Uint8Array): string {
  const bytes = Buffer.from(content);
  const text = bytes.toString("latin1");
  return createHash("sha256")
    .update(bytes.includes(0) ? text : text.replaceAll("\r\n", "\n"), "latin1")
    .digest("hex");
}

/** Throws a `WriteError` if one of `files` would replace something that the last export did not write. */
export function planFolder(
  folder: string,
  files: Record<string, string | Uint8Array>,
  { manifest, products = [], unlisted = [] }: FolderOptions,
): FolderPlan {
  const pathOf = (name: string) => join(folder, name);
  const read = (name: string) =>
    existsSync(pathOf(name)) ? writing(pathOf(name), () => readFileSync(pathOf(name))) : undefined;

  const listing = read(manifest)?.toString();
  const before = new Map([...(listing ?? "").matchAll(MANIFEST_LINE)].map(([, hash, name]) => [name, hash]));
  if (listing === undefined) for (const name of unlisted) before.set(name, hashOf(read(name) ?? ""));
  const after = new Map(Object.entries(files).map(([name, content]) => [name, hashOf(content)]));

  const plan: FolderPlan = { changes: new Map(), kept: [] };
  const inTheWay = products.filter((name) => !before.has(name) && existsSync(pathOf(name)));
  for (const name of new Set([...after.keys(), ...before.keys()])) {
    if (before.get(name) === BUILT) continue;
    const content = read(name);
    const present = content && hashOf(content);
    if (present === after.get(name)) continue;
    if (!present || present === before.get(name)) plan.changes.set(pathOf(name), files[name]);
    else if (after.get(name) === before.get(name)) plan.kept.push(name);
    else inTheWay.push(name);
  }
  if (inTheWay.length > 0) {
    throw new WriteError(
      `nothing was written, since that would replace what you have in "${folder}": ${inTheWay.join(", ")}. ` +
        "Move that away, or choose another folder.",
    );
  }

  for (const name of [...products, ...before.keys()]) {
    if (products.includes(name) || before.get(name) === BUILT) after.set(name, BUILT);
  }
  plan.changes.set(pathOf(manifest), [...after].map(([name, hash]) => `${hash}  ${name}\n`).join(""));
  return plan;
}
