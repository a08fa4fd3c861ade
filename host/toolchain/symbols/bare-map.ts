// The source map that Binaryen writes for a module.
import type binaryen from "assemblyscript/binaryen";

/** Binaryen's text is not JSON when a file's name has a backslash or a quote, so the names come from the module. */
export function bareMapOf(module: binaryen.Module) {
  const text = module.emitBinary("cart.wasm.map").sourceMap as string;
  const { mappings } = JSON.parse(`{${text.slice(text.lastIndexOf('"mappings"'))}`) as { mappings: string };
  const sources: string[] = [];
  while (module.getDebugInfoFileName(sources.length))
    sources.push(module.getDebugInfoFileName(sources.length) as string);
  return { version: 3 as const, sources, names: [], mappings };
}
