// Importers turn the files of other tools into modules, so that a game can write `import hero from "./hero.png"`.
//
// `importerFor` picks one by the file's ending. It is a function from the file to AssemblyScript, and to declarations
// that let an editor complete the file's names (importer.ts). It opens related files through the one that it is given
// (files.ts), writes users' names only through source-text.ts, and reads colours only through colors.ts.
//
// An importer never touches the disk or the compiler: game-assets.ts and ../sources.ts do. A new kind of file is a row
// here, and a line in assembly/types.d.ts.
import { extname } from "node:path";
import { importAseprite, importAsepriteExport } from "./aseprite/index.js";
import type { Importer } from "./importer.js";
import { importLdtk, importTiledMap, importTiledWorld } from "./maps/index.js";
import { importMidi, importTune } from "./music/index.js";
import { importPng } from "./sprite.js";

/** Tiled and Aseprite both save as `.json`. */
const importJson: Importer = (file, context) => {
  const isMap = Object.hasOwn(file.json() ?? {}, "tilesets");
  return (isMap ? importTiledMap : importAsepriteExport)(file, context);
};

const IMPORTERS = new Map<string, Importer>([
  [".png", importPng],
  [".mid", importMidi],
  [".midi", importMidi],
  [".tune", importTune],
  [".ase", importAseprite],
  [".aseprite", importAseprite],
  [".json", importJson],
  [".tmx", importTiledMap],
  [".tmj", importTiledMap],
  [".world", importTiledWorld],
  [".ldtk", importLdtk],
]);

export const IMPORTED_ENDINGS = [...IMPORTERS.keys()];

export const importerFor = (name: string): Importer | undefined => IMPORTERS.get(extname(name).toLowerCase());
