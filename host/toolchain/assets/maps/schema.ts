// Works out the names and types that a game sees: the map's layers, kinds of object, named tiles and levels, and the
// properties of each. All levels share them, so one piece of code serves every level.
import { identifiers } from "../source-text.js";
import { quote } from "./fields.js";
import { flagOf } from "./flags.js";
import type { Layer, Level, MapObject, Owner, Scalar, Value } from "./model.js";
import { type Project, remember } from "./project.js";

/** The members that the SDK's classes and those of module.ts have already. */
const TAKEN = {
  tile: "picture id kind isEmpty is",
  layer: `x y tileWidth tileHeight firstColumn firstRow columns rows age tiles cells overhang parallaxX parallaxY
    drawsLeftwards drawsUpwards isVisible columnAt rowAt leftOf topOf setTile touches count replace search tileAt tileAtPoint`,
  object: `x y width height place overlaps speedX speedY fractionX fractionY isOnGround centerX centerY bottom standAt
    isVisible isWall isLedge isRemoved tile level name`,
  list: "count first at",
};
const takenBy = (owner: keyof typeof TAKEN) => TAKEN[owner].split(/\s+/);

/** As the author typed it, and as the game spells it. */
export interface Name {
  name: string;
  id: string;
}

export interface Property extends Name {
  type: Scalar["type"];
  isList: boolean;
  /** For a link to objects, the kind that they all have, if they have one. */
  target?: string;
  /** For a string, the index of each text that it takes. The data holds the index, and the code holds the texts. */
  texts: Map<string, number>;
}

export interface Kind extends Name {
  className: string;
  properties: Property[];
  canBlock: boolean;
}

export interface Schema {
  tileProperties: Property[];
  layerProperties: Property[];
  levelProperties: Property[];
  kinds: Kind[];
  /** `repeat` counts the layers of that name before it in its level. */
  layers: (Name & { repeat: number })[];
  tiles: (Name & { index: number })[];
  levels: Name[];
  /** The index of each name that an object has. */
  objectNames: Map<string, number>;
}

function named<T extends { name: string }>(things: T[], taken: string[] = []): (T & Name)[] {
  const ids = identifiers(
    things.map((thing) => thing.name),
    "camel",
    taken,
  );
  return things.map((thing, index) => ({ ...thing, id: ids[index] }));
}

const itemsOf = (value: Value) => (value.type === "list" ? value.items : [value]);
const typeOf = (value: Value) => (value.type === "list" ? value.of : value.type);
const describe = (value: Value) => `${value.type === "list" ? "a list of " : ""}${typeOf(value)}`;

/** The type that holds all of a property's values. Whole numbers and fractions together are fractions. */
function commonType(name: string, uses: [Owner, Value][]): Scalar["type"] {
  const [first, model] = uses[0];
  const family = (value: Value) => describe(value).replace(/\bint$/, "float");
  const [other, value] = uses.find((use) => family(use[1]) !== family(model)) ?? [];
  if (other && value) {
    const before = first.source.label || first.source.file.name;
    throw other.source.error(
      `its property ${quote(name)} has the type ${describe(value)}, but ${describe(model)} in ${before}`,
    );
  }
  return uses.some((use) => typeOf(use[1]) === "float") ? "float" : typeOf(model);
}

function findProperties(owners: Owner[], objects: Map<string, MapObject>, owner?: keyof typeof TAKEN): Property[] {
  const uses = new Map<string, [Owner, Value][]>();
  for (const user of owners) {
    for (const [name, value] of user.properties) {
      if (!owner || !flagOf(name)) remember(uses, name, () => []).push([user, value]);
    }
  }
  // Sorting keeps the result the same whichever order a format saves properties in.
  const properties = [...uses.keys()].sort().map((name) => {
    const all = uses.get(name) as [Owner, Value][];
    const items = all.flatMap(([, value]) => itemsOf(value));
    const targets = new Set(
      items.flatMap((item) => (item.type === "object" && objects.get(item.key ?? "")) || []).map(({ kind }) => kind),
    );
    return {
      name,
      type: commonType(name, all),
      isList: all[0][1].type === "list",
      target: targets.size === 1 ? [...targets][0] : undefined,
      texts: indexTexts(items.flatMap((item) => (item.type === "string" ? item.text : []))),
    };
  });
  return named(properties, owner && takenBy(owner));
}

/** The empty text comes first, for whatever lacks the property. */
const indexTexts = (texts: string[]) => new Map([...new Set(["", ...texts])].map((text, index) => [text, index]));

/** The layers of a level by name, in order. */
export function layersByName(level: Level): Map<string, Layer[]> {
  const layers = new Map<string, Layer[]>();
  for (const layer of level.layers) remember(layers, layer.name, () => []).push(layer);
  return layers;
}

function findKinds(project: Project, objects: Map<string, MapObject>): Kind[] {
  const owners = new Map([...project.kinds].map(([name, definition]) => [name, [definition]]));
  for (const level of project.levels)
    for (const object of level.objects) remember(owners, object.kind, () => []).push(object);
  const classNames = identifiers([...owners.keys()], "pascal", ["Level", "Map"]);
  return named(
    [...owners].map(([name, members], index) => ({
      name,
      className: `${classNames[index]}Object`,
      properties: findProperties(members, objects, "object"),
      canBlock: [name, ...members.flatMap((member) => [...member.properties.keys()])].some(flagOf),
    })),
  );
}

export function findSchema(project: Project): Schema {
  const { levels, tiles } = project;
  const everyObject = levels.flatMap((level) => level.objects);
  const objects = new Map(everyObject.map((object) => [object.key, object]));
  const layers = new Map<string, { name: string; repeat: number }>();
  for (const [name, same] of levels.flatMap((level) => [...layersByName(level)])) {
    for (const repeat of same.keys()) layers.set(`${repeat} ${name}`, { name, repeat });
  }
  const tileNames = new Map<string, number>();
  for (const [index, { name }] of tiles.entries()) if (name) remember(tileNames, name, () => index);
  return {
    tileProperties: findProperties(tiles, objects, "tile"),
    layerProperties: findProperties(
      levels.flatMap((level) => level.layers),
      objects,
      "layer",
    ),
    levelProperties: findProperties(levels, objects),
    kinds: findKinds(project, objects),
    layers: named([...layers.values()]),
    tiles: named([{ name: "none", index: 0 }, ...[...tileNames].map(([name, index]) => ({ name, index }))]),
    levels: named(
      levels.map(({ name }) => ({ name })),
      takenBy("list"),
    ),
    objectNames: indexTexts(everyObject.map((object) => object.name)),
  };
}
