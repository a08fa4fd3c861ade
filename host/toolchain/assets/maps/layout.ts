// Lays a project out in memory, field for field as the classes of assembly/sdk/maps/ and the subclasses of module.ts.
//
// The levels come first and each in one piece, so that resetting one is a copy. What never changes follows them.
import { DataWriter } from "./data-writer.js";
import { flagsOf } from "./flags.js";
import type { Layer, Level, MapObject } from "./model.js";
import type { Pictures } from "./pictures.js";
import { type Project, remember } from "./project.js";
import { PropertyWriter } from "./property-writer.js";
import { type Kind, layersByName, type Schema } from "./schema.js";
import { cellSizeOf, writePictures, writeTiles } from "./tile-table.js";

export interface MapData {
  bytes: Buffer;
  lastLink: number;
  /** How many bytes, from the first, are the levels' own. */
  stateSize: number;
}

const NO_CELLS = { left: 0, top: 0, columns: 0, rows: 0, tileWidth: 1, tileHeight: 1, cells: new Uint16Array() };
/** In 256ths, within an `i16`. */
const toSpeed = (factor: number) => Math.round(256 * Math.max(-127, Math.min(factor, 127)));

class Layout {
  readonly #project: Project;
  readonly #schema: Schema;
  readonly #pictures: Pictures;
  readonly #data: DataWriter;
  readonly #properties: PropertyWriter;
  readonly #planes = new Map<string, number>();

  constructor(project: Project, schema: Schema, pictures: Pictures) {
    this.#project = project;
    this.#schema = schema;
    this.#pictures = pictures;
    this.#data = new DataWriter(project.tiles[0].source);
    this.#properties = new PropertyWriter(this.#data);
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
    writeTiles(data, this.#project.tiles, this.#pictures, this.#schema, this.#properties);
    data.begin("properties");
    this.#properties.finish();
    data.begin("pictures");
    writePictures(data, this.#pictures);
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
    this.#properties.write(level, schema.levelProperties);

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
    this.#properties.write(layer, this.#schema.layerProperties);
    data.record(cells);
    for (const cell of layer.cells) data.whole(cellSizeOf(this.#project.tiles), cell);
  }

  #object(object: MapObject, kind: Kind, level: Level): void {
    const data = this.#data;
    data.record(object);
    data.record(`object ${object.key}`);
    data.whole(4, object.x, object.y, object.width, object.height, 0, 0);
    data.whole(1, 0, 0, false, object.isVisible, ...flagsOf(object, object.kind), false);
    data.link(this.#project.tiles[object.tile], `level ${level.key}`);
    data.whole(2, this.#schema.objectNames.get(object.name));
    this.#properties.write(object, kind.properties);
  }
}

export const layOut = (project: Project, schema: Schema, pictures: Pictures): MapData =>
  new Layout(project, schema, pictures).write();
