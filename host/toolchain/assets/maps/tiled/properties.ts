// Reads Tiled's custom properties.
import { type Fields, quote } from "../fields.js";
import type { Scalar, Value } from "../model.js";
import { ITEM_WORK } from "../project.js";
import type { TiledProject } from "./project.js";

const MOST_DEPTH = 8;

/** The key of the object with that id in the map called `file`. */
export const objectKey = (file: string, id: number): string => `${file}\n${id}`;

/** Nothing for a path that is not set, which could be text or a level. */
function readScalar(property: Fields, project: TiledProject, map: string): Scalar | undefined {
  const type = property.text("type", "string");
  if (type === "bool") return { type, number: Number(property.flag("value", false)) };
  if (type === "int") return { type, number: property.whole("value", 0, -(2 ** 31), 2 ** 31 - 1) };
  if (type === "float") return { type, number: property.number("value", 0, -3e38, 3e38) };
  if (type === "object") return { type, key: objectKey(map, property.whole("value", 0)) };
  if (type === "class" || type === "list") throw property.error(`a list cannot hold a ${type}`);
  const text = property.text("value", "");
  if (type === "color") return { type: "int", number: Number.parseInt(text.slice(-6), 16) || 0 };
  if (type !== "file") return { type: "string", text };
  if (/\.tm[xj]$/i.test(text)) return { type: "level", key: project.addMap(project.open(property, "value")) };
  return text === "" || text === "." ? undefined : { type: "string", text: text.replaceAll("\\", "/") };
}

function readList(property: Fields, project: TiledProject, map: string): Value | undefined {
  const entries = property.children(Array.isArray(property.raw.value) ? "value" : "items");
  const items = entries.flatMap((item) => readScalar(item, project, map) ?? []);
  if (items.some((item) => item.type !== items[0].type)) throw property.error("the items of a list must have one type");
  return items.length > 0 ? { type: "list", of: items[0].type, items } : undefined;
}

/** JSON keeps the members of a class, and the properties of old maps, as plain values by name. */
function fromPlain(owner: Fields, key: string): Fields[] {
  return Object.entries(owner.child(key).raw).map(([name, value]) => {
    const numberType = Number.isInteger(value) ? "int" : "float";
    const types: Record<string, string> = {
      boolean: "bool",
      number: numberType,
      object: Array.isArray(value) ? "list" : "class",
    };
    return owner.of({ name, value, type: types[typeof value] });
  });
}

/** `map` is the file whose objects the properties may name. A member of a class is named after both, as `stats speed`. */
export function readProperties(owner: Fields, project: TiledProject, map = owner.file.name): Map<string, Value> {
  const properties = new Map<string, Value>();
  const read = (from: Fields, key: string, path: string[]) => {
    if (path.length > MOST_DEPTH) throw owner.error(`its classes are nested more than ${MOST_DEPTH} deep`);
    for (const entry of Array.isArray(from.raw[key]) ? from.children(key) : fromPlain(from, key)) {
      project.spendWork(ITEM_WORK, owner);
      const names = [...path, entry.text("name")];
      const property = entry.called(`property ${quote(entry.text("name"))}`);
      const type = property.text("type", "string");
      if (type === "class") read(property, typeof property.raw.value === "object" ? "value" : "properties", names);
      else {
        const value = (type === "list" ? readList : readScalar)(property, project, map);
        if (value) properties.set(names.join(" "), value);
      }
    }
  };
  read(owner, "properties", []);
  return properties;
}
