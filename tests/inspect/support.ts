// What the tests of stepping and breakpoints share.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { inspectorOf } from "../../host/inspect/inspector.js";
import { loadCartridge } from "../../host/timeline/cartridge.js";
import { Timeline } from "../../host/timeline/timeline.js";

/** A replay of frames in which nothing is pressed. */
export const idle = (frames) => ({ replay: { disk: new Uint8Array(), inputs: Array(frames).fill({}) } });

export async function inspect(source, frames) {
  const timeline = await Timeline.open(loadCartridge(source.bytes ? source : { bytes: source }), idle(frames));
  return inspectorOf(timeline);
}

/** What `next` gives when it is asked again and again from the moment that it last gave, up to `most` times. */
export async function chain(from, next, most = Infinity) {
  const found = [];
  for (let each = await next(from); each; each = await next(each.moment ?? each)) {
    if (found.push(each) === most) break;
  }
  return found;
}

export const START = { frame: -1, step: 0 };

/** The folder of a small game in AssemblyScript. */
export const GAME = fileURLToPath(new URL("game", import.meta.url));

/** A breakpoint on the line of that game that ends with this comment. */
export const at = (comment) => lineMarked(join(GAME, "index.ts"), comment);

export function lineMarked(path, comment) {
  const lines = readFileSync(path, "utf8").split("\n");
  return { file: basename(path), line: lines.findIndex((line) => line.endsWith(`// ${comment}`)) + 1 };
}
