// Reads Tiled's objects, with what they inherit from a template and from their tile.
import { type Fields, quote } from "../fields.js";
import { FLIP_DIAGONAL, type MapObject, type Value } from "../model.js";
import { ITEM_WORK, LEAST_SIZE, remember } from "../project.js";
import { readDocument } from "./document.js";
import type { Setting } from "./groups.js";
import type { TiledProject } from "./project.js";
import { objectKey, readProperties } from "./properties.js";
import { classOf } from "./tileset.js";
import { Tilesets } from "./tilesets.js";

interface Template {
  object: Fields;
  tilesets: Tilesets;
}

type Corner = [number, number];

/** Where the anchor of a tile object is, as shares of its width and height. */
function anchorOf(alignment: string): Corner {
  if (alignment === "unspecified") return [0, 1];
  const share = (least: string, most: string) => (alignment.includes(least) ? 0 : alignment.includes(most) ? 1 : 0.5);
  return [share("left", "right"), share("top", "bottom")];
}

/** The upright box around `corners`. */
function enclose(corners: Corner[]): Pick<MapObject, "x" | "y" | "width" | "height"> {
  const edge = (axis: number, pick: (a: number, b: number) => number) =>
    Math.round(corners.reduce((best, corner) => pick(best, corner[axis]), corners[0][axis]));
  const [x, y] = [edge(0, Math.min), edge(1, Math.min)];
  return { x, y, width: edge(0, Math.max) - x, height: edge(1, Math.max) - y };
}

export class ObjectReader {
  readonly #project: TiledProject;
  readonly #tilesets: Tilesets;
  readonly #templates = new Map<string, Template>();

  constructor(project: TiledProject, tilesets: Tilesets) {
    this.#project = project;
    this.#tilesets = tilesets;
  }

  #template(instance: Fields): Template {
    const project = this.#project;
    const file = project.open(instance, "template");
    return remember(this.#templates, file.name, () => {
      const root = remember(project.documents, file.name, () => readDocument(file, "template", project));
      const tilesets = root.has("tileset") ? [root.child("tileset")] : root.children("tilesets");
      return { object: root.children("objects")[0] ?? root.child("object"), tilesets: new Tilesets(tilesets, project) };
    });
  }

  read(entry: Fields, layerName: string, setting: Setting): MapObject {
    const project = this.#project;
    const id = entry.whole("id", 0);
    const own = entry.called(`object ${id}${entry.text("name", "") && ` ${quote(entry.text("name"))}`}`);
    project.memory.spend(LEAST_SIZE.object, "objects", own);
    const template = own.has("template") ? this.#template(own) : undefined;
    const source = own.of({ ...template?.object.raw, ...own.raw });

    const gid = source.whole("gid", 0, 0, 2 ** 32 - 1);
    const tilesets = template && !own.has("gid") ? template.tilesets : this.#tilesets;
    const tile = tilesets.addTile(gid, () => source);
    const { name: tileClass, properties: inherited, stamps } = project.tiles[tile];
    project.spendWork(ITEM_WORK * inherited.size, own);
    const properties = new Map<string, Value>([
      ...inherited,
      ...(template ? readProperties(template.object, project, own.file.name) : []),
      ...readProperties(own, project),
    ]);

    const natural = stamps.flatMap(({ part, flips }) =>
      flips & FLIP_DIAGONAL ? [part.height, part.width] : [part.width, part.height],
    );
    const [width, height] = ["width", "height"].map((key, axis) => source.number(key, 0, 0) || (natural[axis] ?? 0));
    const alignment = tilesets.find(gid)?.tileset.source.text("objectalignment", "unspecified");
    const [left, top] = anchorOf(alignment ?? "topleft").map((share, axis) => -share * [width, height][axis]);
    const rotation = source.number("rotation", 0);
    const [sine, cosine] = [Math.sin, Math.cos].map((wave) => wave((rotation * Math.PI) / 180));
    const [originX, originY] = [setting.x + source.number("x", 0), setting.y + source.number("y", 0)];
    const toWorld = ([x, y]: Corner): Corner => [originX + x * cosine - y * sine, originY + x * sine + y * cosine];

    const line = source.children(source.has("polygon") ? "polygon" : "polyline");
    project.memory.spend(12 * line.length, "objects", own);
    const points = line.map((point) => toWorld([point.number("x"), point.number("y")]));
    const corners = [left, left + width].flatMap((x) => [top, top + height].map((y) => toWorld([x, y])));
    const implied = new Map<string, Value>();
    if (points.length > 0) {
      const items = points.map(([x, y]) => ({ type: "point" as const, point: { x: Math.round(x), y: Math.round(y) } }));
      implied.set("points", { type: "list", of: "point", items });
    }
    if (source.has("text")) implied.set("text", { type: "string", text: source.child("text").text("text", "") });
    if (rotation !== 0) implied.set("rotation", { type: "int", number: Math.round(rotation) });

    const name = source.text("name", "");
    return {
      ...enclose(points.length > 0 ? points : corners),
      key: objectKey(own.file.name, id || -1),
      kind: classOf(own) || (template && classOf(template.object)) || tileClass || name || layerName,
      name,
      isVisible: setting.isVisible && source.flag("visible", true),
      tile,
      properties: new Map([...setting.flags, ...implied, ...properties]),
      source: own,
    };
  }
}
