// The source files that the units name, each once and under a short name.
import type { SourceFile } from "../program.js";
import { At } from "./codes.js";
import type { Entry } from "./entry.js";
import { isBindings, isLibrary, libraryName } from "./paths.js";
import { type Unit, unitOf } from "./unit.js";

export class FileTable {
  /** Those of the game's units come first. */
  readonly list: SourceFile[] = [];
  readonly #indices = new Map<string | undefined, number>();

  constructor(units: Unit[], texts: Record<string, string>) {
    const names = new Set<string>();
    for (const unit of units.toSorted((a, b) => +a.isLibrary - +b.isLibrary)) {
      for (const path of unit.paths) {
        if (path === undefined || this.#indices.has(path)) continue;
        // Compilers make up names such as `<unknown>` and `<stdin>` for code that is in no file.
        const library = isLibrary(path) || path.endsWith(">");
        const isOfProject = !library || isBindings(path);
        const isNear = isOfProject && path.startsWith(unit.folder);
        const short = isNear ? path.slice(unit.folder.length) : library ? libraryName(path) : path;
        const name = names.has(short) ? path : short;
        names.add(name);
        this.#indices.set(path, this.list.length);
        const text = typeof texts[name] === "string" ? texts[name] : undefined;
        this.list.push({ name, text, library, recordedPath: isOfProject ? path : undefined });
      }
    }
  }

  /** The index in `list` of a unit's file, by the unit's own number for it. */
  indexOf(unit: Unit, file?: number): number | undefined {
    return this.#indices.get(unit.paths[file ?? -1]);
  }

  at(unit: Unit, file?: number): SourceFile | undefined {
    return this.list[this.indexOf(unit, file) ?? -1];
  }

  declaring(entry: Entry): SourceFile | undefined {
    const holder = entry.holder(At.declFile);
    return this.at(unitOf(holder), holder.number(At.declFile));
  }
}
