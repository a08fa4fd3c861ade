// One level of a map, and what the module that the build writes for a map calls.
import { Box } from "../box";
import { Layer } from "./layer";
import { List } from "./list";
import { MapObject } from "./objects";

/** A level of any map. The class that the build writes adds `layers`, `objects`, `tiles`, `properties` and `levels`. */
@unmanaged
export class TileMap {
  /** Its corner, in pixels. Both are 0 unless the map is infinite. */
  readonly left: i32;
  readonly top: i32;
  /** In pixels. */
  readonly width: i32;
  readonly height: i32;
  /** Where it lies among the other levels, in an LDtk project or a Tiled world. */
  readonly worldX: i32;
  readonly worldY: i32;
  /** Only levels with the same number are each other's neighbours. */
  readonly plane: i32;
  /** The point at which `drawParallax` has all layers in their places. */
  readonly parallaxOriginX: i32;
  readonly parallaxOriginY: i32;
  /** How many bytes from here on are the level's own: this, its layers, its cells and its objects. */
  readonly stateSize: i32;
  /** From the back to the front. */
  readonly allLayers: List<Layer>;
  /** The objects of the kinds that can be solid. */
  readonly obstacles: List<MapObject>;
}

/**
 * Turns the links in a map's data into addresses, which the build cannot know. A link holds its target's offset in
 * its low half, and in its high half how far back the link before it is, or 0. Gives the address that `lastLink` leads to.
 */
export function linkMap(data: usize, lastLink: usize): usize {
  for (let link = data + lastLink, step: usize = 1; step !== 0; link -= step) {
    step = load<u16>(link, 2);
    store<usize>(link, data + load<u16>(link));
  }
  return load<usize>(data + lastLink);
}

/** Copies the levels before the game has changed them, and gives how far away the copy is. */
export function keepLevels(first: TileMap, copy: usize, size: usize): usize {
  memory.copy(copy, changetype<usize>(first), size);
  return copy - changetype<usize>(first);
}

export function resetLevel(level: TileMap, distanceToCopy: usize): void {
  memory.copy(changetype<usize>(level), changetype<usize>(level) + distanceToCopy, level.stateSize);
}

function holds(level: TileMap, x: i32, y: i32): bool {
  return u32(x - level.left) < u32(level.width) && u32(y - level.top) < u32(level.height);
}

export function crossLevels(levels: List<TileMap>, from: TileMap, box: Box): TileMap {
  const x = box.x + box.width / 2;
  const y = box.y + box.height / 2;
  if (holds(from, x, y)) return from;
  for (let i = 0; i < levels.count; i++) {
    const level = levels.at(i);
    const shiftX = from.worldX - level.worldX;
    const shiftY = from.worldY - level.worldY;
    if (level.plane !== from.plane || !holds(level, x + shiftX, y + shiftY)) continue;
    box.x += shiftX;
    box.y += shiftY;
    return level;
  }
  return from;
}
