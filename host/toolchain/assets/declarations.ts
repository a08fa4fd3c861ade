// Writes what an editor needs to complete the names in a game's imported files.
//
// TypeScript looks for the types of `art/hero.aseprite` in `art/hero.d.aseprite.ts`, and `rootDirs` in
// assembly/tsconfig.json lets that file be under `.cartwheel/`, out of the author's way.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Problem } from "../problems.js";

type Declarations = ReadonlyMap<string, string | null>;

const FOLDER = ".cartwheel";
const DECLARATION = /\.d\.\w+\.ts$/;

/** An editor reloads a file that is written, even with the same text. */
function writeIfChanged(path: string, text: string): void {
  if (existsSync(path) && readFileSync(path, "utf8") === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function update(folder: string, declarations: Declarations): void {
  const wanted = new Map(
    [...declarations]
      // A file outside the game's folder has no place in here. The editor takes any name in it, and the compiler checks.
      .filter(([name]) => !/^\.\.[\\/]/.test(name))
      .map(([name, text]) => [join(folder, name.replace(/\.\w+$/, ".d$&.ts")), text]),
  );
  const present = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  for (const name of present) if (DECLARATION.test(name) && !wanted.has(join(folder, name))) rmSync(join(folder, name));
  for (const [path, text] of wanted) {
    if (text === null) continue;
    writeIfChanged(join(folder, ".gitignore"), "*\n");
    writeIfChanged(path, `// Written by each build of the game, for the editor.\n${text}\n`);
  }
}

/** Takes the declarations of `GameAssets`, and removes those of files that are no longer imported. Gives warnings. */
export function writeDeclarations(gameFolder: string, declarations: Declarations): Problem[] {
  try {
    update(join(gameFolder, FOLDER), declarations);
    return [];
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return [{ file: FOLDER, message: `cannot be written (${code}), so an editor will not complete the names in art` }];
  }
}
