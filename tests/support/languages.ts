// Builds the games of tests/languages/, which are one game in C and in Rust.
//
// Four `bats` fly from wall to wall. The planted bug is that a bat turns at the left wall only if it lands exactly on 0,
// so `bats[2]`, which moves by 3, goes from 1 to -2 in its 34th update and never comes back. In Rust, Z panics unless
// X has caught a bat.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FIND_RUSTC } from "../setup/tools.js";

const MEMORY = ["--import-memory", "--initial-memory=65536", "--max-memory=65536", "-zstack-size=14752"];

const run = (command, args, cwd?) => execFileSync(command, args, { cwd, encoding: "utf8" });
const projectOf = (language) => fileURLToPath(new URL(`../languages/${language}`, import.meta.url));

/** The first `rustc` on the path that can build for wasm32. */
const rustc = () => run("sh", ["-c", FIND_RUSTC]).trim();

/** Compiles C or C++ `sources`, which are relative to `folder`, and links them as `output`. */
export function compileC(folder, sources, output, flags = ["-O0", "-g"]) {
  // In one step, clang would hand the module to any wasm-opt on the path, which drops its names.
  const objects = sources.map((source) => {
    const object = join(dirname(output), `${basename(source)}.o`);
    run("clang", ["--target=wasm32", "-ffreestanding", ...flags, "-c", source, "-o", object], folder);
    return object;
  });
  run("wasm-ld", ["--no-entry", "--stack-first", ...MEMORY, ...objects, "-o", output], folder);
}

export function compileRust(folder, source, output, flags = ["-g"]) {
  const target = ["--edition=2021", "--target=wasm32-unknown-unknown", "--crate-type=cdylib", "--crate-name=cart"];
  run(rustc(), [...target, `-Clink-args=${MEMORY.join(" ")}`, ...flags, source, "-o", output], folder);
}

/** Where each language's own tools put the cartridge, and how to make it. */
const RECIPES = {
  c: ({ optimise, dwarfVersion }) => ({
    compiler: "clang",
    cartridge: "build/cart.wasm",
    compile: (folder, output) =>
      compileC(folder, ["src/bat.c", "src/main.c"], output, [optimise ? "-O2" : "-O0", `-gdwarf-${dwarfVersion}`]),
  }),
  rust: ({ optimise }) => ({
    compiler: rustc(),
    cartridge: "target/wasm32-unknown-unknown/debug/cart.wasm",
    compile: (folder, output) => compileRust(folder, "src/lib.rs", output, ["-g", `-Copt-level=${optimise ? 2 : 0}`]),
  }),
};

/**
 * Returns the path of the cartridge, in a copy of its project. Test files share that copy, so one that changes it must
 * use `copyGame`. Only C takes a `dwarfVersion`, since Debian's rustc writes version 4 alone.
 */
export function buildGame(language: "c" | "rust", { optimise = false, dwarfVersion = 4 } = {}) {
  const { compiler, cartridge, compile } = RECIPES[language]({ optimise, dwarfVersion });
  const hash = createHash("sha256").update(`${optimise} ${dwarfVersion} ${run(compiler, ["--version"])}`);
  const sources = join(projectOf(language), "src");
  for (const file of readdirSync(sources).sort()) hash.update(readFileSync(join(sources, file)));
  hash.update(readFileSync(fileURLToPath(import.meta.url)));
  const folder = join(tmpdir(), `cartwheel-${language}-${hash.digest("hex").slice(0, 12)}`, "bats");
  const path = join(folder, cartridge);
  if (existsSync(path)) return path;

  // Another test file may be doing the same, so the project and the cartridge each appear by one rename.
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(join(dirname(folder), "scratch-"));
  try {
    mkdirSync(dirname(join(copyGame(language, join(scratch, "bats")), cartridge)), { recursive: true });
    renameSync(join(scratch, "bats"), folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  }
  compile(folder, join(scratch, "cart.wasm"));
  renameSync(join(scratch, "cart.wasm"), path);
  rmSync(scratch, { recursive: true });
  return path;
}

/** Copies a game's project, unbuilt, to `folder`. */
export function copyGame(language, folder) {
  cpSync(projectOf(language), folder, { recursive: true });
  return folder;
}

/** The number of the first line of `file`, such as `src/bat.c`, that holds `text`. */
export function lineOf(language, file, text) {
  const lines = readFileSync(join(projectOf(language), file), "utf8").split("\n");
  const index = lines.findIndex((line) => line.includes(text));
  if (index < 0) throw new Error(`${file} has no line with "${text}"`);
  return index + 1;
}
