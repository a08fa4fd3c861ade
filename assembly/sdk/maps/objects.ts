// The things that stand in a map: Tiled's objects and LDtk's entities.
import { Box } from "../box";
import { Fixed } from "../fixed";
import { ITEM_SIZE, itemAddress, List } from "./list";
import { Tile } from "./tile";

/** A point of the world, in a property. */
@unmanaged
export class Point {
  readonly x: i32;
  readonly y: i32;
}

/** A box in pixels with a speed, for `moveBody`. */
@unmanaged
export class Body extends Box {
  /** In sixtieths of a pixel a frame, which is to say pixels a second. */
  speedX: Fixed;
  speedY: Fixed;
  /** The sixtieths of a pixel that it has moved and that `x` and `y` do not show yet. */
  fractionX: i8;
  fractionY: i8;
  /** Whether it stood on something after the last `moveBody`. */
  isOnGround: bool;

  get centerX(): i32 {
    return this.x + this.width / 2;
  }

  get centerY(): i32 {
    return this.y + this.height / 2;
  }

  /** The first row of pixels below it. */
  get bottom(): i32 {
    return this.y + this.height;
  }

  /** Puts it at rest, with the middle of its bottom edge on that of `box`. */
  standAt(box: Box): void {
    this.x = box.x + (box.width - this.width) / 2;
    this.y = box.y + box.height - this.height;
    this.speedX = 0;
    this.speedY = 0;
  }
}

/** An object of any map. Its `x` and `y` are its top left corner, however the editor anchors it. */
@unmanaged
export class MapObject extends Body {
  /** Whether `drawObject` draws it. */
  isVisible: bool;
  /** A game reads and sets these two as `solid` and `oneWay`, which only a kind with such a property has. */
  isWall: bool;
  isLedge: bool;
  /** Whether it has been removed from its list. */
  isRemoved: bool;
  /** What `drawObject` draws. */
  tile: Tile;
}

/** The objects of one kind, in the order in which they were made. */
@unmanaged
export class Objects<T extends MapObject> extends List<T> {
  /** The first that `box` overlaps, or comes within `reach` pixels of. */
  touching(box: Box, reach: i32 = 0): T | null {
    return changetype<T | null>(findTouching(changetype<List<MapObject>>(this), box, reach));
  }

  /** The first with that name in Tiled. */
  named(name: string): T | null {
    for (let i = 0; i < this.count; i++) {
      // @ts-expect-error: the class that the build writes has `name`, so that only a game which reads names holds them
      if (this.at(i).name === name) return this.at(i);
    }
    return null;
  }

  /** Takes it out of the game until its level is reset. Later ones move down, so a loop that removes should count down. */
  remove(object: T): void {
    removeFrom(changetype<List<MapObject>>(this), object);
  }
}

// These two stand outside the class, so that a game has their code once and not for each kind.

function findTouching(list: List<MapObject>, box: Box, reach: i32): MapObject | null {
  for (let i = 0; i < list.count; i++) {
    const object = list.at(i);
    const isMet =
      meets(object.x, object.width, box.x - reach, box.width + 2 * reach) &&
      meets(object.y, object.height, box.y - reach, box.height + 2 * reach);
    if (isMet && changetype<Box>(object) !== box) return object;
  }
  return null;
}

/** Whether two stretches of an axis overlap. An object of no size is a point, and counts as a pixel. */
function meets(start: i32, size: i32, otherStart: i32, otherSize: i32): bool {
  return start < otherStart + otherSize && otherStart < start + max(size, 1);
}

function removeFrom(list: List<MapObject>, object: MapObject): void {
  for (let i = 0; i < list.count; i++) {
    if (list.at(i) !== object) continue;
    const gap = itemAddress(changetype<usize>(list), i);
    memory.copy(gap, gap + ITEM_SIZE, (--list.count - i) * ITEM_SIZE);
    object.isRemoved = true;
  }
}
