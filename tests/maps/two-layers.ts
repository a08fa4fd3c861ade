// The worst two layers of 8×8 tiles, scrolling: both are full, and every tile has holes.
import { grid, layer, scatter, speckles, tileset, tmx } from "./map-files.js";

const full = (name) =>
  layer(
    { name },
    grid(32, 32, (x, y) => 1 + scatter(16, x, y, name.length)),
  );

export const TWO_LAYERS = {
  "tiles.png": speckles(32, 32),
  "level.tmx": tmx({ width: 32, height: 32 }, tileset({ firstgid: 1 }, "tiles.png"), full("back"), full("front")),
  "index.ts": `import { drawMap, setCamera } from "cartwheel/sdk";
    import level from "./level.tmx";
    let frame = 0;
    export function update(): void {
      setCamera(++frame, 3 * frame);
      drawMap(level);
    }`,
};
