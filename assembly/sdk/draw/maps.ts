// Draws maps, their layers and their objects under the camera.
import { SCREEN_SIZE } from "../../abi";
import { viewX, viewY } from "../camera";
import { cellAddress, cellsUnder, Layer, tileIn } from "../maps/layer";
import { List } from "../maps/list";
import { TileMap } from "../maps/map";
import { MapObject, Objects } from "../maps/objects";
import { paintPicture } from "./tile-pictures";

/** Draws each visible layer, from the back to the front. Call it once a frame, since it also runs animated tiles. */
export function drawMap(map: TileMap): void {
  for (let i = 0; i < map.allLayers.count; i++) {
    const layer = map.allLayers.at(i);
    if (layer.isVisible) drawLayer(layer);
    else layer.age++;
  }
}

/** Draws one layer, even a hidden one. */
export function drawLayer(layer: Layer): void {
  drawFrom(layer, viewX, viewY);
}

/** As `drawMap`, but each layer scrolls at the speed that its parallax factor in the editor gives it. */
export function drawParallax(map: TileMap): void {
  const x = viewX + SCREEN_SIZE / 2 - map.parallaxOriginX;
  const y = viewY + SCREEN_SIZE / 2 - map.parallaxOriginY;
  for (let i = 0; i < map.allLayers.count; i++) {
    const layer = map.allLayers.at(i);
    if (layer.isVisible)
      drawFrom(layer, viewX - x + ((x * layer.parallaxX) >> 8), viewY - y + ((y * layer.parallaxY) >> 8));
    else layer.age++;
  }
}

/** `left`, `top` is the world's point at the top left of the screen. */
function drawFrom(layer: Layer, left: i32, top: i32): void {
  layer.tiles.animate(layer.age++);
  const overhang = layer.overhang;
  const size = SCREEN_SIZE + 2 * overhang;
  const cells = cellsUnder(layer, left - overhang, top - overhang, size, size);
  const firstColumn = layer.drawsLeftwards ? cells.right : cells.left;
  const step = layer.drawsLeftwards ? -1 : 1;
  const cellStep = step << layer.tiles.cellShift;
  const xStep = step * layer.tileWidth;

  for (let rows = 0; rows <= cells.bottom - cells.top; rows++) {
    const row = layer.drawsUpwards ? cells.bottom - rows : cells.top + rows;
    const y = layer.topOf(row + 1) - top;
    let x = layer.leftOf(firstColumn) - left;
    let cell = cellAddress(layer, firstColumn, row);
    for (let columns = cells.right - cells.left; columns >= 0; columns--, cell += cellStep, x += xStep) {
      const picture = inline.always(tileIn(layer, cell)).picture;
      if (picture) paintPicture(picture, x, y);
    }
  }
}

/** Draws the object's tile at its bottom left corner, unless it is hidden or removed. */
export function drawObject(object: MapObject): void {
  const picture = object.tile.picture;
  if (picture && object.isVisible && !object.isRemoved) paintPicture(picture, object.x - viewX, object.bottom - viewY);
}

export function drawObjects<T extends MapObject>(objects: Objects<T>): void {
  drawEach(changetype<List<MapObject>>(objects));
}

function drawEach(objects: List<MapObject>): void {
  for (let i = 0; i < objects.count; i++) drawObject(objects.at(i));
}
