// Imports maps: Tiled's .tmx, .tmj and .world, and LDtk's .ldtk.
//
// tiled/ and ldtk/ each read their files into the model of model.ts, within the limits of project.ts. From that model
// schema.ts works out the names and types, pictures.ts paints the tiles, layout.ts lays out the data for the classes
// of assembly/sdk/maps/, and module.ts writes the subclasses that carry the names.
//
// It reads only orthogonal maps, and leaves out what needs blending or scaling.
import type { AssetFile } from "../files.js";
import type { ImportContext, Importer } from "../importer.js";
import { layOut } from "./layout.js";
import { readLdtk } from "./ldtk/index.js";
import { writeModule } from "./module.js";
import { paintTiles } from "./pictures.js";
import type { Project } from "./project.js";
import { findSchema } from "./schema.js";
import { readTiledMap, readTiledWorld } from "./tiled/index.js";

const importerOf =
  (read: (file: AssetFile, context: ImportContext) => Project): Importer =>
  (file, context) => {
    const project = read(file, context);
    if (project.levels.length === 0) throw file.error("it has no levels");
    const schema = findSchema(project);
    return writeModule(schema, layOut(project, schema, paintTiles(project, context.palette)));
  };

export const importTiledMap = importerOf(readTiledMap);
export const importTiledWorld = importerOf(readTiledWorld);
export const importLdtk = importerOf(readLdtk);
