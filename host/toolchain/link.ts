// Lets a game's editor and tests find this package with no install, as `npm link` would.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";

function link(path: string, target: string, type: "junction" | "file"): void {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  // What can still be there is a link to an installation that has gone.
  rmSync(path, { force: true });
  symlinkSync(target, path, type);
}

/** Does nothing where the package is installed already, in the folder or above it. */
export function linkPackage(folder: string): void {
  const searched = createRequire(resolve(folder, "package.json")).resolve.paths("cartwheel") ?? [];
  const isAbove = (path: string) => resolve(folder, "x").startsWith(dirname(path));
  if (searched.some((path) => isAbove(path) && existsSync(join(path, "cartwheel")))) return;
  link(join(folder, "node_modules/cartwheel"), PACKAGE_ROOT, "junction");
  // Windows runs no script through a link, and finds the command on the PATH.
  if (process.platform === "win32") return;
  const { bin } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  link(join(folder, "node_modules/.bin/cartwheel"), join("../cartwheel", bin.cartwheel), "file");
}
