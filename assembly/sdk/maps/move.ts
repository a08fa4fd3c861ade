// Moves boxes through a map. Each move looks at all the ground that it sweeps, so no speed carries a box through a wall.
import { Box } from "../box";
import { ONE } from "../fixed";
import { cellAddress, cellsUnder, FAR, tileIn } from "./layer";
import { TileMap } from "./map";
import { Body } from "./objects";

/** The sides of a box, to join with `|`. */
export enum Side {
  Left = 1,
  Right = 2,
  Top = 4,
  Bottom = 8,
}

const SIDEWAYS = Side.Left | Side.Right;
const UPRIGHT = Side.Top | Side.Bottom;

/** A slanting move goes as stairs of about this many pixels, so that it keeps to its line. */
const STAIR = 4;
const MOST_STAIRS = 256;

/**
 * Moves a box by so many pixels, or until something solid stops it, and lets it slide along what it meets. Gives the
 * sides that were stopped. With `drops`, it falls through what is one-way. A box that begins in a wall can leave it.
 */
export function moveBox(map: TileMap, box: Box, dx: i32, dy: i32, drops: bool = false): i32 {
  dx = max(-FAR, min(dx, FAR));
  dy = max(-FAR, min(dy, FAR));
  let stopped = 0;
  for (let stairs = min(min(abs(dx), abs(dy)) / STAIR + 1, MOST_STAIRS); stairs > 0; stairs--) {
    const across = dx / stairs;
    const down = dy / stairs;
    if (!(stopped & SIDEWAYS)) stopped |= slide(map, box, across, 0, drops);
    if (!(stopped & UPRIGHT)) stopped |= slide(map, box, 0, down, drops);
    dx -= across;
    dy -= down;
  }
  return stopped;
}

/** Moves along one axis, and gives the side that was stopped, or 0. */
function slide(map: TileMap, box: Box, dx: i32, dy: i32, drops: bool): i32 {
  const distance = dx + dy;
  const side = dx < 0 ? Side.Left : dx > 0 ? Side.Right : dy < 0 ? Side.Top : Side.Bottom;
  const room = measureRoom(map, box, side, abs(distance), drops);
  const moved = distance < 0 ? -room : room;
  if (dx) box.x += moved;
  else box.y += moved;
  return moved === distance ? 0 : side;
}

/** Moves a body by its speed for one frame, as `moveBox` does. What stops it takes its speed in that direction. */
export function moveBody(map: TileMap, body: Body, drops: bool = false): i32 {
  const x = body.speedX + body.fractionX;
  const y = body.speedY + body.fractionY;
  let stopped = moveBox(map, body, x / ONE, y / ONE, drops);
  // A body at rest falls by less than a pixel on most frames, and must not seem to be in the air on those.
  body.isOnGround = body.speedY >= 0 && measureRoom(map, body, Side.Bottom, 1, drops) === 0;
  if (body.isOnGround) stopped |= Side.Bottom;

  if (stopped & SIDEWAYS) body.speedX = 0;
  if (stopped & UPRIGHT) body.speedY = 0;
  body.fractionX = body.speedX ? i8(x % ONE) : 0;
  body.fractionY = body.speedY ? i8(y % ONE) : 0;
  return stopped;
}

/** Whether something solid lies right against that side of the box. */
export function isBlocked(map: TileMap, box: Box, side: Side): bool {
  return measureRoom(map, box, side, 1, false) === 0;
}

/** How many pixels the box can go towards `side`, up to `room`. */
function measureRoom(map: TileMap, box: Box, side: Side, room: i32, drops: bool): i32 {
  if (room === 0) return 0;
  const lands = side === Side.Bottom && !drops;
  const reachX = side & SIDEWAYS ? room : 0;
  const reachY = room - reachX;

  for (let i = 0; i < map.allLayers.count; i++) {
    const layer = map.allLayers.at(i);
    const cells = cellsUnder(
      layer,
      box.x - reachX,
      box.y - reachY,
      box.width + 2 * reachX + 1,
      box.height + 2 * reachY + 1,
    );
    for (let row = cells.top; row <= cells.bottom; row++) {
      for (let column = cells.left; column <= cells.right; column++) {
        const tile = tileIn(layer, cellAddress(layer, column, row));
        if (tile.isEmpty || !(tile.solid || layer.solid || (lands && (tile.oneWay || layer.oneWay)))) continue;
        room = roomBefore(box, side, room, layer.leftOf(column), layer.topOf(row), layer.tileWidth, layer.tileHeight);
      }
    }
  }
  for (let i = 0; i < map.obstacles.count; i++) {
    const other = map.obstacles.at(i);
    if (other.isRemoved || !(other.isWall || (lands && other.isLedge))) continue;
    room = roomBefore(box, side, room, other.x, other.y, other.width, other.height);
  }
  return room;
}

/** `room`, or less if the rectangle is in the way. It is not if the box has reached into it already, or is it. */
function roomBefore(box: Box, side: Side, room: i32, x: i32, y: i32, width: i32, height: i32): i32 {
  const toLeft = box.x - (x + width);
  const toRight = x - (box.x + max(box.width, 1));
  const above = box.y - (y + height);
  const below = y - (box.y + max(box.height, 1));
  const isAcross = (side & SIDEWAYS) !== 0;
  const isInLine = isAcross ? above < 0 && below < 0 : toLeft < 0 && toRight < 0;
  const gap = isAcross ? (side === Side.Left ? toLeft : toRight) : side === Side.Top ? above : below;
  return isInLine && gap >= 0 ? min(room, gap) : room;
}
