// Keeps the camera on a box and within its map.
import { Box } from "../box";
import { cameraX, cameraY, followCamera, setCamera } from "../camera";
import { TileMap } from "./map";

/** Moves the camera just enough to keep the box within `slack` pixels of the screen's centre, and never off the map. */
export function followBox(map: TileMap, box: Box, slack: i32 = 12): void {
  // `followCamera` takes a world to begin at 0, 0.
  setCamera(cameraX - map.left, cameraY - map.top);
  followCamera(box.x + box.width / 2 - map.left, box.y + box.height / 2 - map.top, map.width, map.height, slack);
  setCamera(cameraX + map.left, cameraY + map.top);
}
