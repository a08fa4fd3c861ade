// Flattens the groups of a Tiled map, whose offsets, visibility and more pass down to the layers in them.
import { type Fields, quote } from "../fields.js";
import { flagOf } from "../flags.js";
import type { Value } from "../model.js";
import { ITEM_WORK, LEAST_SIZE } from "../project.js";
import type { TiledProject } from "./project.js";
import { readProperties } from "./properties.js";

const MOST_DEPTH = 32;

/** What a layer has from itself and from the groups around it. */
export interface Setting {
  x: number;
  y: number;
  isVisible: boolean;
  opacity: number;
  /** It has a tint or a blend mode. */
  isBlended: boolean;
  parallax: [number, number];
  /** The properties that make all that is in it solid or one-way. */
  flags: Map<string, Value>;
}

/** A layer of any type. */
export interface Entry {
  source: Fields;
  name: string;
  type: string;
  setting: Setting;
  properties: Map<string, Value>;
}

const OUTERMOST: Setting = {
  x: 0,
  y: 0,
  isVisible: true,
  opacity: 1,
  isBlended: false,
  parallax: [1, 1],
  flags: new Map(),
};

/** Each layer that is not a group, from the back to the front. */
export function flatten(group: Fields, project: TiledProject, outer = OUTERMOST, depth = 0): Entry[] {
  if (depth > MOST_DEPTH) throw group.file.error(`its groups are nested more than ${MOST_DEPTH} deep`, group.place);
  return group.children("layers").flatMap((child) => {
    const [name, type] = [child.text("name", ""), child.text("type")];
    const source = child.called(`${type === "group" ? "group" : "layer"} ${quote(name)}`);
    project.spendWork(ITEM_WORK, source);
    const properties = new Map([...outer.flags, ...readProperties(source, project)]);
    const setting: Setting = {
      x: outer.x + source.number("offsetx", 0),
      y: outer.y + source.number("offsety", 0),
      isVisible: outer.isVisible && source.flag("visible", true),
      opacity: outer.opacity * source.number("opacity", 1, 0, 1),
      isBlended:
        outer.isBlended || !/^#?f*$/i.test(source.text("tintcolor", "")) || source.text("mode", "normal") !== "normal",
      parallax: [outer.parallax[0] * source.number("parallaxx", 1), outer.parallax[1] * source.number("parallaxy", 1)],
      flags: new Map([...properties].filter(([property]) => flagOf(property))),
    };
    return type === "group"
      ? flatten(source, project, setting, depth + 1)
      : { source, name, type, setting, properties };
  });
}

/** What a tile layer and an image layer have alike. */
export function commonParts({ source, name, setting, properties }: Entry, project: TiledProject) {
  project.memory.spend(LEAST_SIZE.layer, "layers", source);
  const isVisible = setting.isVisible && project.shows(setting.opacity, source);
  if (isVisible && setting.isBlended)
    project.warn("tint", source, "the console cannot blend, so its tint or blend mode is left out");
  return {
    source,
    name,
    properties,
    isVisible,
    x: Math.round(setting.x),
    y: Math.round(setting.y),
    parallax: setting.parallax,
  };
}
