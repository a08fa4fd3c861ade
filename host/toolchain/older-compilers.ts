// Accepts what a project's own, older AssemblyScript does. WASM-4's template asks for 0.21, and since then the compiler
// has come to refuse two things that many games do.
import { Compiler, DiagnosticCode } from "assemblyscript";
import asc from "assemblyscript/asc";
import { BuildError } from "./problems.js";

/** The release that a package.json asks for, such as "0.21", if it is older than ours. */
function olderVersion(manifest: string): string | undefined {
  const minor = /"assemblyscript"\s*:\s*"[\^~=]?0\.(\d+)/.exec(manifest)?.[1];
  return Number(minor) < Number(asc.version.split(".")[1]) ? `0.${minor}` : undefined;
}

/** The compiler has no option for either rule, so two of its methods are replaced. Returns what puts them back. */
function relaxRules(): () => void {
  const { prototype } = Compiler;
  const { compileGlobalLazy, error } = prototype;
  // A variable that is used before its declaration was initialised at that first use.
  prototype.compileGlobalLazy = prototype.compileGlobal;
  // `let player: Player;` was null until it was assigned. The compiler still makes that code, after its complaint.
  prototype.error = function (code, ...details) {
    if (code !== DiagnosticCode.Initializer_definitive_assignment_or_nullable_type_expected) {
      error.call(this, code, ...details);
    }
  };
  return () => Object.assign(prototype, { compileGlobalLazy, error });
}

/** Runs `compile` by the rules of the release that `manifest` asks for. Nothing else may compile meanwhile. */
export async function byRulesOf<Result>(manifest: string, compile: () => Promise<Result>): Promise<Result> {
  const wanted = olderVersion(manifest);
  if (!wanted) return compile();
  const restore = relaxRules();
  try {
    return await compile();
  } catch (error) {
    if (!(error instanceof BuildError)) throw error;
    const message =
      `It asks for AssemblyScript ${wanted}, and Cartwheel compiles with ${asc.version}. ` +
      "If only the project's own build accepts this code, give that cartridge to `cartwheel debug`.";
    throw new BuildError([...error.problems, { file: "package.json", message }]);
  } finally {
    restore();
  }
}
