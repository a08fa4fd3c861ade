// Reads a Tiled map (.tmx or .tmj) or a world of them (.world), with every map that a property of theirs names.
import { parse } from "node:path";
import type { AssetFile } from "../../files.js";
import type { ImportContext } from "../../importer.js";
import { quote } from "../fields.js";
import type { Level } from "../model.js";
import { LEAST_SIZE, type Project } from "../project.js";
import { readDocument } from "./document.js";
import { readLayers } from "./layers.js";
import { TiledProject } from "./project.js";
import { readProperties } from "./properties.js";

type Position = Pick<Level, "worldX" | "worldY" | "plane">;

function readLevel(file: AssetFile, position: Position, project: TiledProject): Level {
  const source = readDocument(file, "map", project);
  project.memory.spend(LEAST_SIZE.level, "levels", source);
  const orientation = source.text("orientation");
  if (orientation !== "orthogonal") {
    throw source.error(`the map's orientation is ${quote(orientation)}, and only an orthogonal map can be drawn`);
  }
  return {
    ...position,
    ...readLayers(source, project),
    key: file.name,
    name: parse(file.name).name.normalize(),
    parallaxOrigin: [source.number("parallaxoriginx", 0), source.number("parallaxoriginy", 0)],
    properties: readProperties(source, project),
    source,
  };
}

function readLevels(project: TiledProject, positions = new Map<string, Position>()): Project {
  // This loop also reaches the maps that are added while it runs.
  for (const [key, file] of project.maps) {
    project.levels.push(readLevel(file, positions.get(key) ?? { worldX: 0, worldY: 0, plane: key }, project));
  }
  return project;
}

export function readTiledMap(file: AssetFile, context: ImportContext): Project {
  const project = new TiledProject(file, context);
  project.addMap(file);
  return readLevels(project);
}

export function readTiledWorld(file: AssetFile, context: ImportContext): Project {
  const project = new TiledProject(file, context);
  const world = readDocument(file, "world", project);
  if (world.array("patterns").length > 0)
    throw world.error("it finds its maps by a pattern: add each to the world instead");
  const positions = world.children("maps").map((map) => {
    const position = { worldX: map.whole("x", 0), worldY: map.whole("y", 0), plane: "" };
    return [project.addMap(project.open(map, "fileName")), position] as const;
  });
  return readLevels(project, new Map(positions));
}
