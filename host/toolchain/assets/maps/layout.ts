// Lays a project out in memory, field for field as the classes of assembly/sdk/maps/ and the subclasses of module.ts.
//
// The levels come first and each in one piece, so that resetting one is a copy. What never changes follows them.
import { DataWriter } from "./data-writer.js";
import { hasFlag } from "./flags.js";
import type { Layer, Level, MapObject, Owner, Scalar } from "./model.js";
import type { Pictures } from "./pictures.js";
import { type Project, remember } from "./project.js";
import { type Kind, layersByName, type Property, type Schema } from "./schema.js";

export interface MapData {
  bytes: Buffer;
  lastLink: number;
  /** How many bytes, from the first, are the levels' own. */
  stateSize: number;
}

const NO_CELLS = { left: 0, top: 0, columns: 0, rows: 0, tileWidth: 1, tileHeight: 1, cells: new Uint16Array() };
const flagsOf = (owner: Owner, className: string) => [
  hasFlag(owner, className, "solid"),
  hasFlag(owner, className, "oneWay"),
];
/** In 256ths, within an `i16`. */
const toSpeed = (factor: number) => Math.round(256 * Math.max(-127, Math.min(factor, 127)));

class Layout {
  readonly #project: Project;
  readonly #schema: Schema;
  readonly #pictures: Pictures;
  readonly #data: DataWriter;
  readonly #cellSize: 1 | 2;
  readonly #planes = new Map<string, number>();
  /** Each writes a list or a point that a property links to. */
  readonly #pending: (() => void)[] = [];

  constructor(project: Project, schema: Schema, pictures: Pictures) {
    this.#project = project;
    this.#schema = schema;
    this.#pictures = pictures;
    this.#data = new DataWriter(project.tiles[0].source);
    this.#cellSize = project.tiles.length > 256 ? 2 : 1;
  }

  write(): MapData {
    const data = this.#data;
    const { levels } = this.#project;
    for (const [index, level] of levels.entries()) this.#level(level, index);
    const stateSize = data.record();
    data.list(
      "levels",
      levels.map((level) => `level ${level.key}`),
    );
    data.begin("tiles");
    this.#tiles();
    data.begin("properties");
    data.list("no items", []);
    for (const write of this.#pending) write();
    data.begin("pictures");
    for (const picture of new Set(this.#pictures.values())) {
      data.record(picture);
      data.whole(2, picture.left, picture.top, picture.width, picture.height);
      data.whole(4, picture.isOpaque ? 2 : 4);
      data.whole(2, ...picture.words);
    }
    return { ...data.finish(`level ${levels[0].key}`), stateSize };
  }

  #level(level: Level, index: number): void {
    const [data, schema] = [this.#data, this.#schema];
    const part = (name: string) => `${index} ${name}`;
    const byKind = new Map(schema.kinds.map((kind) => [kind.name, [] as MapObject[]]));
    for (const object of level.objects) byKind.get(object.kind)?.push(object);
    const objectsOf = (kind: Kind) => byKind.get(kind.name) as MapObject[];

    data.begin("levels");
    const start = data.record(`level ${level.key}`);
    const plane = remember(this.#planes, level.plane, () => this.#planes.size);
    data.whole(4, level.left, level.top, level.width, level.height, level.worldX, level.worldY, plane);
    data.whole(4, ...level.parallaxOrigin.map(Math.round));
    const setSize = data.later();
    data.link(
      level.layers,
      part("obstacles"),
      part("layers"),
      part("objects"),
      part("properties"),
      "named tiles",
      "levels",
    );
    data.whole(2, index);
    data.record(part("properties"));
    this.#properties(level, schema.levelProperties);

    const byName = layersByName(level);
    // A level that lacks a layer of another has an empty one of that name.
    const blank = (name: string): Layer => ({
      ...level,
      ...NO_CELLS,
      name,
      isVisible: false,
      x: 0,
      y: 0,
      parallax: [1, 1],
      properties: new Map(),
    });
    const layers = schema.layers.map(({ name, repeat }) => byName.get(name)?.[repeat] ?? blank(name));
    data.list(level.layers, level.layers);
    data.record(part("layers"));
    data.link(...layers);
    data.begin("layers");
    for (const layer of layers) this.#layer(layer);

    data.begin("objects");
    data.list(part("obstacles"), schema.kinds.filter((kind) => kind.canBlock).flatMap(objectsOf));
    data.record(part("objects"));
    data.link(...schema.kinds.map(objectsOf));
    for (const kind of schema.kinds) {
      data.list(objectsOf(kind), objectsOf(kind));
      for (const object of objectsOf(kind)) this.#object(object, kind, level);
    }
    setSize(data.record() - start);
  }

  /** The farthest that any tile would stick out of one of the layer's cells, since a game may put any tile there. */
  #overhang({ tileWidth, tileHeight, isImage }: Layer): number {
    if (isImage) return 0;
    let most = 0;
    for (const [stamps, { left, top, width, height }] of this.#pictures) {
      if (!stamps[0].isImage) most = Math.max(most, -left, left + width - tileWidth, -top - tileHeight, top + height);
    }
    return most;
  }

  #layer(layer: Layer): void {
    const data = this.#data;
    const cells = {};
    data.record(layer);
    data.whole(
      4,
      layer.x,
      layer.y,
      layer.tileWidth,
      layer.tileHeight,
      layer.left,
      layer.top,
      layer.columns,
      layer.rows,
      0,
    );
    data.link("tile table", cells);
    data.whole(4, this.#overhang(layer));
    data.whole(2, ...layer.parallax.map(toSpeed));
    data.whole(1, layer.drawsLeftwards, layer.drawsUpwards, layer.isVisible, ...flagsOf(layer, ""));
    this.#properties(layer, this.#schema.layerProperties);
    data.record(cells);
    for (const cell of layer.cells) data.whole(this.#cellSize, cell);
  }

  #object(object: MapObject, kind: Kind, level: Level): void {
    const data = this.#data;
    data.record(object);
    data.record(`object ${object.key}`);
    data.whole(4, object.x, object.y, object.width, object.height, 0, 0);
    data.whole(1, 0, 0, false, object.isVisible, ...flagsOf(object, object.kind), false);
    data.link(this.#project.tiles[object.tile], `level ${level.key}`);
    data.whole(2, this.#schema.objectNames.get(object.name));
    this.#properties(object, kind.properties);
  }

  #tiles(): void {
    const [data, pictures, { tiles }] = [this.#data, this.#pictures, this.#project];
    const kinds = new Map<string, number>();
    const start = data.record();
    for (const tile of tiles) {
      data.record(tile);
      data.link(pictures.get(tile.stamps));
      data.whole(
        2,
        tile.id,
        remember(kinds, tile.name ? `class ${tile.name}` : tile.identity, () => kinds.size),
      );
      data.whole(1, ...flagsOf(tile, tile.name));
      this.#properties(tile, this.#schema.tileProperties);
    }
    const tileSize = (data.record("tile table") - start) / tiles.length;
    data.link(tiles[0]);
    data.whole(4, tiles.length, tileSize, this.#cellSize - 1);
    data.link("animations");
    data.record("named tiles");
    data.link(...this.#schema.tiles.map(({ index }) => tiles[index]));

    const animations = tiles.flatMap((tile) => (tile.frames ? { tile, frames: tile.frames } : []));
    data.list("animations", animations);
    for (const animation of animations) {
      const { tile, frames } = animation;
      data.list(frames, frames);
      let end = 0;
      for (const frame of frames) {
        end += frame.milliseconds;
        data.record(frame);
        data.link(pictures.get(frame.stamps));
        data.whole(4, end);
      }
      data.record(animation);
      data.link(tile);
      data.whole(4, end);
      data.link(frames);
    }
  }

  #properties(owner: Owner, properties: Property[]): void {
    const data = this.#data;
    for (const property of properties) {
      const value = owner.properties.get(property.name);
      if (value?.type === "list") {
        const list = {};
        data.link(list);
        this.#pending.push(() => {
          data.record(list);
          data.whole(4, value.items.length);
          for (const item of value.items) this.#scalar(item, property, 4);
        });
      } else if (property.isList) data.link("no items");
      else this.#scalar(value, property, property.type === "bool" ? 1 : property.type === "string" ? 2 : 4);
    }
  }

  /** What lacks a property has 0, false, the empty text or null. */
  #scalar(value: Scalar | undefined, { type, texts }: Property, size: 1 | 2 | 4): void {
    const data = this.#data;
    if (!value) data.whole(size, 0);
    else if (value.type === "string") data.whole(size, texts.get(value.text));
    else if ("number" in value) type === "float" ? data.float(value.number) : data.whole(size, value.number);
    else if (value.type !== "point") data.link(`${value.type} ${value.key}`);
    else {
      const point = value.point && { ...value.point };
      data.link(point);
      if (!point) return;
      this.#pending.push(() => {
        data.record(point);
        data.whole(4, point.x, point.y);
      });
    }
  }
}

export const layOut = (project: Project, schema: Schema, pictures: Pictures): MapData =>
  new Layout(project, schema, pictures).write();
