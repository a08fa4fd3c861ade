// Writes the module that stands for a map, and its declarations for the editor, from one list of classes.
//
// A text is behind a getter, and so is the copy that `reset` needs. The compiler leaves out those that a game never calls.
import type { AssetModule } from "../importer.js";
import { dataLiteral, docComment, stringLiteral } from "../source-text.js";
import { quote } from "./fields.js";
import type { MapData } from "./layout.js";
import type { Kind, Name, Property, Schema } from "./schema.js";

const SDK_NAMES = "Box, List, MapObject, Objects, Point, Tile, TileLayer, TileMap";

/** A member of a class, as the compiler and as the editor read it. */
interface Member {
  code: string;
  declaration: string;
}

interface Class {
  name: string;
  base?: string;
  members: Member[];
}

function field(id: string, type: string, doc: string, modifier = "readonly"): Member {
  const code = `${modifier} ${id}: ${type};`;
  return { code, declaration: `${docComment(doc)}\n  ${code}` };
}

const method = (signature: string, body: string, doc: string): Member => ({
  code: `${signature} { ${body} }`,
  declaration: `${docComment(doc)}\n  ${signature};`,
});

const hidden = (code: string): Member => ({ code, declaration: "" });

/** An expression for the text whose index is `index`. */
function textAt(texts: Iterable<string>, index: string): string {
  const addresses = [...texts].map((text) => `changetype<usize>(${stringLiteral(text)})`);
  return `load<string>(memory.data<usize>([${addresses}]) + 4 * ${index})`;
}

/** No name from a map has a `$`. */
const textField = (id: string, texts: Iterable<string>, doc: string): Member[] => [
  hidden(`private $${id}: u16;`),
  method(`get ${id}(): string`, `return ${textAt(texts, `i32(this.$${id})`)};`, doc),
];

const about = ({ name }: Name, what: string) => `The ${what} ${quote(name)}.`;

class Classes {
  readonly all: Class[] = [];
  readonly #kinds: Map<string | undefined, Kind>;

  constructor(schema: Schema) {
    this.#kinds = new Map(schema.kinds.map((kind) => [kind.name, kind]));
  }

  add(name: string, base: string | undefined, members: Member[]): string {
    this.all.push({ name, base, members });
    return name;
  }

  /** Tiles are shared by all levels and never reset, so theirs are read-only. */
  properties(properties: Property[], modifier = ""): Member[] {
    return properties.flatMap((property) => {
      const { id, type, isList, texts } = property;
      const doc = about(property, "property");
      if (type === "string" && !isList) return textField(id, texts.keys(), doc);
      if (type === "string") return field(id, this.#textList(texts.keys()), doc);
      const target = this.#kinds.get(property.target)?.className ?? "LevelObject";
      const item = {
        bool: "bool",
        int: "i32",
        float: "f32",
        point: "Point | null",
        level: "Level | null",
        object: `${target} | null`,
      }[type];
      return isList ? field(id, `List<${type === "point" ? "Point" : item}>`, doc) : field(id, item, doc, modifier);
    });
  }

  #textList(texts: Iterable<string>): string {
    return this.add(`Texts${this.all.length}`, undefined, [
      field("count", "i32", "How many there are."),
      method(
        "at(index: i32): string",
        `return ${textAt(texts, "changetype<List<i32>>(this).at(index)")};`,
        "Counting from 0.",
      ),
    ]);
  }
}

const flagAccessors = (id: string, store: string, doc: string): Member[] => [
  method(`get ${id}(): bool`, `return this.${store};`, doc),
  method(`set ${id}(value: bool)`, `this.${store} = value;`, doc),
];

function listClasses(schema: Schema): Class[] {
  const classes = new Classes(schema);
  classes.add("LevelTile", "Tile", classes.properties(schema.tileProperties, "readonly"));
  classes.add("LevelLayer", "TileLayer<LevelTile>", classes.properties(schema.layerProperties));
  classes.add("LevelObject", "MapObject", [
    field("level", "Level", "The level that it was placed in."),
    ...textField("name", schema.objectNames.keys(), "Its name, if it was placed in Tiled."),
  ]);
  for (const { className, properties, canBlock } of schema.kinds) {
    const flags = [
      ...flagAccessors("solid", "isWall", "It stops other boxes from every side."),
      ...flagAccessors("oneWay", "isLedge", "It stops only a box that comes down on it."),
    ];
    classes.add(className, "LevelObject", [...classes.properties(properties), ...(canBlock ? flags : [])]);
  }

  const layers = schema.layers.map((layer) => field(layer.id, "LevelLayer", about(layer, "layer")));
  const objects = schema.kinds.map((kind) =>
    field(kind.id, `Objects<${kind.className}>`, about(kind, "objects of the kind")),
  );
  const tiles = schema.tiles.map((tile) =>
    field(tile.id, "LevelTile", tile.index ? about(tile, "first tile of the class") : "The empty tile."),
  );
  const levels = schema.levels.map((level, index) =>
    method(`get ${level.id}(): Level`, `return this.at(${index});`, about(level, "level")),
  );
  classes.add("Level", "TileMap", [
    field("layers", classes.add("LevelLayers", undefined, layers), "Its tile layers, by name."),
    field("objects", classes.add("LevelKinds", undefined, objects), "Its objects, by kind."),
    field(
      "properties",
      classes.add("LevelProperties", undefined, classes.properties(schema.levelProperties)),
      "Its own properties.",
    ),
    field("tiles", classes.add("LevelTiles", undefined, tiles), "The tiles that have a class, by that."),
    field("levels", classes.add("Levels", "List<Level>", levels), "All the levels that were imported with it."),
    ...textField(
      "name",
      schema.levels.map((level) => level.name),
      "Its name in LDtk, or that of its file.",
    ),
    method(
      "reset(): void",
      "resetLevel(this, distanceToCopy);",
      "Puts its tiles, layers, objects and properties back as they were saved.",
    ),
    method(
      "cross(box: Box): Level",
      "return changetype<Level>(crossLevels(changetype<List<TileMap>>(this.levels), this, box));",
      "The neighbour that the box's centre has gone into, whose coordinates the box then takes. Otherwise, this level.",
    ),
  ]);
  return classes.all;
}

function writeClass({ name, base, members }: Class, prefix: string, part: keyof Member): string {
  const lines = members.flatMap((member) => (member[part] ? `  ${member[part]}\n` : []));
  return `${prefix} class ${name}${base ? ` extends ${base}` : ""} {\n${lines.join("")}}\n`;
}

export function writeModule(schema: Schema, { bytes, lastLink, stateSize }: MapData): AssetModule {
  const classes = listClasses(schema);
  const imports = `import { ${SDK_NAMES} } from "cartwheel/sdk";`;
  return {
    code: `${imports}
import { crossLevels, keepLevels, linkMap, resetLevel } from "cartwheel/sdk/maps/map";
${classes.map((each) => writeClass(each, "@unmanaged export", "code")).join("")}
@lazy const level = changetype<Level>(linkMap(${dataLiteral(bytes, 4)}, ${lastLink}));
@lazy const distanceToCopy = keepLevels(level, memory.data(${stateSize}, 4), ${stateSize});
export default level;`,
    declarations: `${imports}
${classes.map((each) => writeClass(each, "export declare", "declaration")).join("")}
declare const level: Level;
export default level;`,
  };
}
