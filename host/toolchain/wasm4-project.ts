// Compiles a WASM-4 AssemblyScript project as its own `asc --target release` would: by its asconfig.json, with the
// runtime that it names and none of ours. So its memory is laid out, and its game plays, exactly as in that build.
import { readFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import asc from "assemblyscript/asc";
import { type Build, type Compilation, type CompileOptions, runAsc } from "./asc.js";
import { byRulesOf } from "./older-compilers.js";
import { BuildError } from "./problems.js";
import { ASCONFIG, isBindings } from "./project-kind.js";
import { forbidInlining } from "./shrink.js";
import { type Stamps, stampOf, statIfAny } from "./stamps.js";

export interface ProjectOptions extends CompileOptions {
  /** The target of asconfig.json. With `debug`, the release target is left unoptimised, and plays the same. */
  target: "release" | "debug";
}

/** Before 0.20 the compiler's output was `binaryFile`, which it now refuses. We name the output ourselves. */
function modernised(config: string, file: string): string {
  try {
    return JSON.stringify(JSON.parse(config, (key, value) => (key === "binaryFile" ? undefined : value)));
  } catch (error) {
    throw new BuildError([{ file, message: (error as Error).message }]);
  }
}

/** Adds each file that it asks for to `stamps`. Throws a `BuildError`. */
export async function compileProject(folder: string, options: ProjectOptions, stamps: Stamps): Promise<Build> {
  const root = resolve(folder);
  const texts = new Map<string, string>();

  async function read(name: string, base = root): Promise<string | null> {
    const path = resolve(root, base, name);
    const found = await statIfAny(path);
    stamps.set(path, stampOf(found));
    const bytes = found?.isFile() ? await readFile(path).catch(() => null) : null;
    if (bytes === null) return null;
    // Line ends stay as they are, since a string that spans lines holds them.
    const text = new TextDecoder().decode(bytes);
    const file = relative(root, path).replaceAll("\\", "/");
    texts.set(file.replace(/.*node_modules\//, "~lib/"), text);
    return name.endsWith(".json") ? modernised(text, file) : text;
  }

  const config = JSON.parse((await read(ASCONFIG)) ?? "{}");
  if (!config?.entries?.length) {
    throw new BuildError([{ file: ASCONFIG, message: 'It needs "entries", such as ["./src/main.ts"].' }]);
  }
  const compilation: Compilation = {
    args: ["--baseDir", root, "--target", options.target],
    readFile: read,
    textOf: (name) => texts.get(name) ?? asc.libraryFiles[name.slice("~lib/".length, -".ts".length)] ?? null,
    skipsOptimizer: options.debug && options.target === "release",
    afterCompile({ module, program }) {
      // Inlined, `text` and `trace` would lose the line that called them.
      for (const { normalizedPath, internalPath } of program.sources) {
        if (isBindings(normalizedPath)) forbidInlining(module, `${internalPath}/*`);
      }
    },
  };
  return byRulesOf((await read("package.json")) ?? "", () => runAsc(compilation, options));
}
