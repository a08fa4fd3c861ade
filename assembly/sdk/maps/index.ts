// Maps from Tiled and LDtk: their layers, tiles and objects, and moving through them. ../draw/maps.ts draws them.
//
// `import level from "./level.tmx"` gives a subclass of `TileMap` that the build writes, with the map's own names as
// members. Its data is static memory, which host/toolchain/assets/maps/layout.ts lays out field for field as these
// classes, so the two change together. Nothing here needs a heap.
//
// It leaves out slopes, and tiles that block only a part of their cell.
export { followBox } from "./follow";
export { Layer, TileLayer } from "./layer";
export { List } from "./list";
export { TileMap } from "./map";
export { isBlocked, moveBody, moveBox, Side } from "./move";
export { Body, MapObject, Objects, Point } from "./objects";
export { Tile } from "./tile";
