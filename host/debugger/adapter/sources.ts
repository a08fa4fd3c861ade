// Translates between the files that debug information names and the editor's sources. A file that is on the disk goes by
// its path. One that only the source map carries, such as the SDK's, goes by a number, and the editor asks for its text.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { foldersUpToProject } from "../../sources/project.js";
import { locateSources } from "../../sources/sources.js";
import type { SourceFile } from "../../symbols/program.js";
import type { Site } from "../../symbols/site.js";
import { Refusal } from "../controller/notices.js";
import type { Editor } from "./editor.js";
import type { Launched } from "./host.js";

export interface SourcePlace {
  source: DebugProtocol.Source;
  line: number;
  column: number;
}

function realFile(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

const withoutLineEnds = (text: string): string => text.replace(/^\uFEFF|\r/g, "");

function hasText(path: string, text: string): boolean {
  try {
    return withoutLineEnds(readFileSync(path, "utf8")) === withoutLineEnds(text);
  } catch {
    return false;
  }
}

/** A source map names files from the game's folder. An imported picture has the name of its file, but is not its text. */
function locateMapped(files: SourceFile[], cartridge: string): Map<string, string> {
  const folders = foldersUpToProject(cartridge);
  const paths = new Map<string, string>();
  for (const { name, text = "", library } of files) {
    const path = folders.map((folder) => realFile(join(folder, name))).find(Boolean);
    if (path && (!library || hasText(path, text))) paths.set(name, path);
  }
  return paths;
}

export class Sources {
  readonly #editor: Editor;
  readonly #files: SourceFile[];
  /** By `SourceFile.name`. */
  readonly #realPaths: Map<string, string>;
  /** An editor that reached a file through a link would open its real path as a second file. */
  readonly #editorsPaths = new Map<string, string>();

  constructor(editor: Editor, files: SourceFile[], { path, cartridge }: Launched) {
    this.#editor = editor;
    this.#files = files;
    const isDwarf = files.some(({ recordedPath }) => recordedPath);
    this.#realPaths = isDwarf ? locateSources(path, cartridge.bytes) : locateMapped(files, path);
  }

  /** The files that have been edited since the build, as far as a source map can tell. */
  get edited(): string[] {
    return this.#files.flatMap(({ name, text, recordedPath }) => {
      const path = this.#realPaths.get(name);
      return path && text !== undefined && !recordedPath && !hasText(path, text) ? [name] : [];
    });
  }

  /** Undefined if the editor would have nothing to open. */
  placeOf(site?: Site): SourcePlace | undefined {
    if (!site?.source) return undefined;
    const { file, line, column } = site.source;
    const source = this.#sourceOf(file);
    return source && { source, line: this.#editor.lineOut(line), column: this.#editor.columnOut(column) };
  }

  /** The `SourceFile.name` of one of the editor's sources, if the cartridge has code from it. */
  fileOf({ path, name, sourceReference }: DebugProtocol.Source): string | undefined {
    if (sourceReference) return this.#files[sourceReference - 1]?.name;
    const given = this.#editor.pathIn(path ?? name ?? "");
    const real = realFile(given);
    const file = this.#files.find((each) => real && this.#realPaths.get(each.name) === real) ?? this.#fileLike(given);
    if (file && real && isAbsolute(given)) this.#editorsPaths.set(file.name, given);
    return file?.name;
  }

  textOf(source: DebugProtocol.Source): string {
    const name = this.fileOf(source);
    const text = this.#files.find((file) => file.name === name)?.text;
    if (text === undefined) throw new Refusal("the cartridge does not carry that source, and it is not in its project");
    return text;
  }

  /**
   * A cartridge that was moved away from its project is matched by the end of the path. One whose file was found is
   * not, since another game in the same workspace may have an index.ts too.
   */
  #fileLike(given: string): SourceFile | undefined {
    const path = given.replaceAll("\\", "/");
    const isLike = (name: string) => path === name || (!this.#realPaths.has(name) && path.endsWith(`/${name}`));
    return this.#files.filter(({ name }) => isLike(name)).sort((a, b) => b.name.length - a.name.length)[0];
  }

  #sourceOf(name: string): DebugProtocol.Source | undefined {
    const index = this.#files.findIndex((file) => file.name === name);
    const path = this.#editorsPaths.get(name) ?? this.#realPaths.get(name);
    if (path) return { name: basename(path), path: this.#editor.pathOut(path) };
    if (this.#files[index]?.text === undefined) return undefined;
    return { name: basename(name), sourceReference: index + 1, origin: `${name}, from the source map` };
  }
}
