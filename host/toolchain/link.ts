// Lets a game's editor and tests find this package with no install, as `npm link` would.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve, win32 } from "node:path";
import { PACKAGE_ROOT } from "../package-root.js";

function makeIfMissing(path: string, make: (path: string) => void): void {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  // What can still be there is a link to an installation that has gone.
  rmSync(path, { force: true });
  make(path);
}

function isInstalledAbove(folder: string): boolean {
  const searched = createRequire(resolve(folder, "package.json")).resolve.paths("cartwheel") ?? [];
  const isAbove = (path: string) => dirname(resolve(folder)).startsWith(dirname(path));
  return searched.some((path) => isAbove(path) && existsSync(join(path, "cartwheel")));
}

/** Adds only what is missing, and nothing where the package is installed above the folder. */
export function linkPackage(folder: string, platform = process.platform): void {
  if (isInstalledAbove(folder)) return;
  makeIfMissing(join(folder, "node_modules/cartwheel"), (path) => symlinkSync(PACKAGE_ROOT, path, "junction"));
  const { bin } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  const [command, script] = [join(folder, "node_modules/.bin/cartwheel"), join("../cartwheel", bin.cartwheel)];
  if (platform === "win32") {
    // npm runs a package's scripts in cmd.exe, which starts no JavaScript file by itself.
    makeIfMissing(`${command}.cmd`, (path) => writeFileSync(path, `@node "%~dp0${win32.normalize(script)}" %*\r\n`));
  } else {
    makeIfMissing(command, (path) => symlinkSync(script, path));
  }
}
