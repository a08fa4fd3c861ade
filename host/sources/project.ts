// The folder of the project that a cartridge belongs to. It goes by what is on the disk, and never by what the
// cartridge says, since anybody may have written that.
import { existsSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";

/** Where the toolchains of WASM-4's templates put what they build. */
export const BUILD_FOLDER = /^(_?build|out|dist|bin|lib|target|zig-out|release|debug|wasm|wasm32-.*)$/i;

const BUILD_FILES = ["Makefile", "makefile", "CMakeLists.txt", "meson.build", "Cargo.toml", "build.zig", "go.mod"];

/** Enough for Cargo's `target/wasm32-unknown-unknown/debug/examples/`. */
const MAX_FOLDERS = 5;

const holds = (folder: string, name: string): boolean => existsSync(join(folder, name));

/** CMake writes a Makefile in its own build folder. */
const hasBuildFile = (folder: string): boolean =>
  BUILD_FILES.some((name) => holds(folder, name)) && !holds(folder, "CMakeCache.txt");

/** These hold far more than any one project. */
export function isShared(folder: string): boolean {
  const shared = [homedir(), tmpdir()].filter(existsSync).map((each) => realpathSync(each));
  return folder === dirname(folder) || shared.includes(folder);
}

/**
 * The real paths of the folders from the cartridge's own up to the project's, which is the last. That is the nearest
 * with a build file, or else the nearest that is not a build folder. The cartridge and its folder need not exist yet.
 */
export function foldersUpToProject(cartridge: string): string[] {
  const folders = [realFolder(dirname(resolve(cartridge)))];
  while (folders.length < MAX_FOLDERS) {
    const last = folders[folders.length - 1];
    if (holds(last, ".git") || isShared(last) || isShared(dirname(last))) break;
    folders.push(dirname(last));
  }
  const project = folders.find(hasBuildFile) ?? folders.find((folder) => !BUILD_FOLDER.test(basename(folder)));
  return project ? folders.slice(0, folders.indexOf(project) + 1) : folders;
}

function realFolder(folder: string): string {
  const isThere = existsSync(folder) || folder === dirname(folder);
  return isThere ? realpathSync(folder) : join(realFolder(dirname(folder)), basename(folder));
}
