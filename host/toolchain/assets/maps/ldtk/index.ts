// Reads an LDtk project (.ldtk), whose levels may be in files of their own (.ldtkl) and in several worlds.
import type { AssetFile } from "../../files.js";
import type { ImportContext } from "../../importer.js";
import { Fields, quote } from "../fields.js";
import type { Level, MapObject } from "../model.js";
import { LEAST_SIZE, Project } from "../project.js";
import { type EntityGrid, readFields } from "./fields.js";
import { type LayerDefinition, readLayer, readValues } from "./layers.js";
import { LdtkTileset } from "./tileset.js";

interface Definitions {
  layers: Map<number, LayerDefinition>;
  tilesets: Map<number, LdtkTileset>;
  /** The grid of a level's own points. */
  grid: EntityGrid;
}

function readJson(file: AssetFile, project: Project): Fields {
  project.spendText(file);
  return new Fields(file.json(), file);
}

function readDefinitions(root: Fields, project: Project): Definitions {
  const definitions = root.child("defs");
  const byUid = <T>(key: string, read: (entry: Fields) => T) =>
    new Map(definitions.children(key).map((entry) => [entry.whole("uid"), read(entry)]));
  const grid = { size: root.whole("defaultGridSize", 16, 1, 4096), x: 0, y: 0 };
  for (const source of definitions.children("entities")) {
    project.memory.spend(4, "objects", source);
    project.kinds.set(source.text("identifier"), {
      properties: readFields(source.children("fieldDefs"), grid, project),
      source,
    });
  }
  const layers = byUid("layers", (source) => ({ source, values: readValues(source, project) }));
  const tilesets = byUid("tilesets", (source) => new LdtkTileset(source, project));
  for (const tileset of tilesets.values()) tileset.addNamedTiles();
  return { layers, tilesets, grid };
}

/** The picture of an entity keeps its size, and stands at the entity's pivot. */
function addEntityTile(entity: Fields, { tilesets }: Definitions, project: Project): number {
  const rectangle = entity.child("__tile");
  const tileset = tilesets.get(rectangle.whole("tilesetUid", -1));
  if (!tileset?.hasPicture) return 0;
  const [x, y, width, height] = ["x", "y", "w", "h"].map((key) => rectangle.whole(key, undefined, 0));
  const [pivotX, pivotY] = entity.pair("__pivot");
  const left = Math.round((entity.whole("width") - width) * pivotX);
  const top = Math.round((entity.whole("height") - height) * (pivotY - 1)) - height;
  const identity = `entity ${[rectangle.whole("tilesetUid"), x, y, width, height, left, top]}`;
  return project.addTile(identity, () => {
    const stamps = [{ ...tileset.stamp(x, y, width, height), left, top }];
    return { id: 0, name: "", identity, stamps, properties: new Map(), source: entity };
  });
}

function readEntities(layer: Fields, definitions: Definitions, project: Project): MapObject[] {
  const grid = {
    size: layer.whole("__gridSize"),
    x: layer.whole("__pxTotalOffsetX", 0),
    y: layer.whole("__pxTotalOffsetY", 0),
  };
  return layer.children("entityInstances").map((entry) => {
    const kind = entry.text("__identifier");
    const [x, y] = entry.pair("px");
    const source = entry.called(`entity ${quote(kind)} at (${x}, ${y})`);
    project.memory.spend(LEAST_SIZE.object, "objects", source);
    const [width, height] = ["width", "height"].map((key) => source.whole(key, undefined, 0));
    const [pivotX, pivotY] = source.pair("__pivot");
    return {
      key: source.text("iid"),
      kind,
      name: "",
      isVisible: layer.flag("visible", true),
      x: Math.round(grid.x + x - pivotX * width),
      y: Math.round(grid.y + y - pivotY * height),
      width,
      height,
      tile: addEntityTile(source, definitions, project),
      hasIcon: true,
      properties: readFields(source.children("fieldInstances"), grid, project),
      source,
    };
  });
}

function readLevel(entry: Fields, world: number, definitions: Definitions, project: Project): Level {
  const name = entry.text("identifier");
  const isApart = !entry.has("layerInstances") && entry.has("externalRelPath");
  const source = (isApart ? readJson(project.open(entry, "externalRelPath"), project) : entry).called(
    `level ${quote(name)}`,
  );
  project.memory.spend(LEAST_SIZE.level, "levels", source);
  if (source.has("bgRelPath")) project.warn("background", source, "its background picture is left out");
  const [width, height] = ["pxWid", "pxHei"].map((key) => source.whole(key, undefined, 0));
  const instances = source.children("layerInstances").reverse();
  const layers = instances.map((layer) => layer.called(`layer ${quote(layer.text("__identifier"))}`));
  return {
    key: source.text("iid"),
    name,
    left: 0,
    top: 0,
    width,
    height,
    worldX: entry.whole("worldX", 0),
    worldY: entry.whole("worldY", 0),
    plane: `${world} ${entry.whole("worldDepth", 0)}`,
    parallaxOrigin: [width / 2, height / 2],
    layers: layers
      .filter((layer) => layer.text("__type") !== "Entities")
      .map((layer) => {
        const definition = definitions.layers.get(layer.whole("layerDefUid"));
        if (!definition) throw layer.error("the project does not define it");
        return readLayer(layer, definition, definitions.tilesets.get(layer.whole("__tilesetDefUid", -1)), project);
      }),
    objects: layers.flatMap((layer) => readEntities(layer, definitions, project)),
    properties: readFields(source.children("fieldInstances"), definitions.grid, project),
    source,
  };
}

export function readLdtk(file: AssetFile, context: ImportContext): Project {
  const project = new Project(file, context);
  const root = readJson(file, project);
  if (!root.has("defs")) throw root.error('not an LDtk project: it has no "defs"');
  const version = root.text("jsonVersion", "");
  if (version.startsWith("0."))
    throw root.error(`LDtk ${quote(version)} saved it: save it again with LDtk 1.0 or later`);
  const definitions = readDefinitions(root, project);
  [root, ...root.children("worlds")].forEach((world, index) => {
    // In a row or a column of levels LDtk saves no positions, and each level follows the one before.
    const layout = world.text("worldLayout", "");
    let [x, y] = [0, 0];
    for (const entry of world.children("levels")) {
      const level = readLevel(entry, index, definitions, project);
      project.levels.push(layout.startsWith("Linear") ? { ...level, worldX: x, worldY: y } : level);
      if (layout === "LinearHorizontal") x += level.width;
      else y += level.height;
    }
  });
  return project;
}
