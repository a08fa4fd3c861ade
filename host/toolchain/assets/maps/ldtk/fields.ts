// Reads the custom fields of LDtk's entities and levels.
import { type Fields, quote } from "../fields.js";
import type { Scalar, Value } from "../model.js";
import { ITEM_WORK, type Project } from "../project.js";

/** The grid that a point counts cells of. */
export interface EntityGrid {
  size: number;
  x: number;
  y: number;
}

/** Enums, paths and texts of several lines are all strings. A tile has no use in a game, and is left out. */
const TYPES = new Map<string, Scalar["type"]>([
  ["Int", "int"],
  ["Color", "int"],
  ["Float", "float"],
  ["Bool", "bool"],
  ["Point", "point"],
  ["EntityRef", "object"],
]);

function readScalar(field: Fields, name: string, grid: EntityGrid): Scalar {
  const type = TYPES.get(name) ?? "string";
  const key = "__value";
  if (name === "Color") return { type: "int", number: Number.parseInt(field.text(key, "").slice(-6), 16) || 0 };
  if (type === "int") return { type, number: field.whole(key, 0, -(2 ** 31), 2 ** 31 - 1) };
  if (type === "float") return { type, number: field.number(key, 0, -3e38, 3e38) };
  if (type === "bool") return { type, number: Number(field.flag(key, false)) };
  if (type === "object") return { type, key: field.child(key).text("entityIid", "") };
  if (type !== "point") return { type: "string", text: field.text(key, "") };
  if (!field.has(key)) return { type };
  const centre = (axis: string) => field.child(key).whole(axis) * grid.size + (grid.size >> 1);
  return { type, point: { x: grid.x + centre("cx"), y: grid.y + centre("cy") } };
}

/** `entries` are the fields of an instance, or their definitions, which have no values. */
export function readFields(entries: Fields[], grid: EntityGrid, project: Project): Map<string, Value> {
  const properties = new Map<string, Value>();
  for (const entry of entries) {
    const name = entry.text(entry.has("identifier") ? "identifier" : "__identifier");
    const field = entry.called(`field ${quote(name)}`);
    const itemType = /^Array<(.*)>$/.exec(field.text("__type"))?.[1];
    if ((itemType ?? field.text("__type")) === "Tile") continue;
    const values = itemType ? field.array("__value") : [];
    project.spendWork(ITEM_WORK * (1 + values.length), field);
    if (itemType) {
      const items = values.map((value) => readScalar(field.of({ __value: value }), itemType, grid));
      properties.set(name, { type: "list", of: TYPES.get(itemType) ?? "string", items });
    } else properties.set(name, readScalar(field, field.text("__type"), grid));
  }
  return properties;
}
