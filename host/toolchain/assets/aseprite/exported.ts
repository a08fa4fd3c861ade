// Reads the JSON that Aseprite exports beside a sheet's PNG: as a hash or an array, trimmed or packed.
import { basename } from "node:path";
import type { AssetFile } from "../files.js";
import type { ImportContext } from "../importer.js";
import { crop, type Picture, TRANSPARENT } from "../picture.js";
import { openPng } from "../png.js";
import { type Cell, DIRECTIONS, type Tag } from "../sheet.js";

type Rectangle = Record<"x" | "y" | "w" | "h", number>;

interface ExportedFrame {
  frame: Rectangle;
  rotated?: boolean;
  /** Where the trimmed picture stands in the whole. */
  spriteSourceSize?: Rectangle;
  sourceSize?: Pick<Rectangle, "w" | "h">;
  duration?: number;
}

interface Export {
  frames?: ExportedFrame[] | Record<string, ExportedFrame>;
  meta?: {
    image?: string;
    size?: Pick<Rectangle, "w" | "h">;
    frameTags?: (Partial<Omit<Tag, "repeat">> & { repeat?: string })[];
  };
}

/** Aseprite's own, for a new frame. */
const USUAL_MILLISECONDS = 100;
const LARGEST = 0xffff;

/** Throws unless each of `fields` is a whole number that Aseprite could have written. */
function checkNumbers(file: AssetFile, owner: string, fields: Record<string, unknown>, least = 0): void {
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= LARGEST) continue;
    const found = JSON.stringify(value) ?? "missing";
    throw file.error(`"${name}" of ${owner} is ${found}: it must be a whole number from ${least} to ${LARGEST}`);
  }
}

/** A hash's order is lost when a tool sorts its keys, so names that differ only in their last number go by that. */
function listFrames(frames: ExportedFrame[] | Record<string, ExportedFrame>): ExportedFrame[] {
  const named = Object.entries(frames).map(([name, frame]) => {
    const digits = /(\d+)\D*$/.exec(name)?.[1] ?? "";
    const at = name.lastIndexOf(digits);
    return { frame, number: Number(digits), rest: name.slice(0, at) + name.slice(at + digits.length) };
  });
  if (named.every(({ rest }) => rest === named[0].rest)) named.sort((a, b) => a.number - b.number);
  return named.map(({ frame }) => frame);
}

function toCell(file: AssetFile, sheet: Picture, entry: ExportedFrame, index: number): Cell {
  const wrong = (why: string) => file.error(`frame ${index + 1} ${why}`);
  if (!entry?.frame) throw wrong('has no "frame"');
  const { frame, rotated, duration = USUAL_MILLISECONDS } = entry;
  const { spriteSourceSize: kept = { ...frame, x: 0, y: 0 }, sourceSize: { w: width, h: height } = frame } = entry;
  for (const { x, y, w, h } of [frame, kept]) checkNumbers(file, `frame ${index + 1}`, { x, y, w, h, duration });
  checkNumbers(file, `frame ${index + 1}`, { w: width, h: height }, 1);
  if (rotated) throw wrong("is rotated, which Aseprite never does: export the sheet without rotation");
  if (frame.x + frame.w > sheet.width || frame.y + frame.h > sheet.height) {
    throw wrong(`lies outside ${sheet.file}, which is ${sheet.width} by ${sheet.height}: export both again`);
  }
  // "Inner padding" makes the frame larger than what was kept, by as much on each side.
  const [padX, padY] = [frame.w - kept.w, frame.h - kept.h].map((extra) => Math.max(extra, 0) >> 1);
  const part = crop(sheet, frame.x + padX, frame.y + padY, Math.min(frame.w, kept.w), Math.min(frame.h, kept.h));
  const inPart = (pixel: number) => {
    const [x, y] = [(pixel % width) - kept.x, Math.floor(pixel / width) - kept.y];
    return x >= 0 && x < part.width && y >= 0 && y < part.height ? y * part.width + x : -1;
  };
  const colorAt = (pixel: number) => (inPart(pixel) < 0 ? TRANSPARENT : part.colorAt(inPart(pixel)));
  const locate = (pixel: number) => `${part.locate(inPart(pixel))}, in frame ${index + 1}`;
  return { picture: { width, height, file: sheet.file, colorAt, locate }, milliseconds: duration };
}

function toTags(file: AssetFile, { meta }: Export): Tag[] {
  return (meta?.frameTags ?? []).map(({ name, from, to, direction = "forward", repeat = "0" }, index) => {
    const owner = `tag ${index + 1}`;
    if (typeof name !== "string") throw file.error(`${owner} has no "name"`);
    checkNumbers(file, owner, { from, to, repeat: /^\d+$/.test(repeat) ? Number(repeat) : repeat });
    if (!DIRECTIONS.includes(direction)) {
      throw file.error(
        `"direction" of ${owner} is ${JSON.stringify(direction)}: it must be one of ${DIRECTIONS.join(", ")}`,
      );
    }
    return { name, from: Number(from), to: Number(to), direction, repeat: Number(repeat) };
  });
}

export function readExport(file: AssetFile, { warn }: ImportContext): { cells: Cell[]; tags: Tag[] } {
  const json = (file.json() ?? {}) as Export;
  if (typeof json.frames !== "object" || json.frames === null) {
    throw file.error('not a sheet from Aseprite: it has no "frames"');
  }
  const sheet = openPng(file.open(`${json.meta?.image ?? basename(file.name).replace(/json$/i, "png")}`));
  const { w = sheet.width, h = sheet.height } = json.meta?.size ?? {};
  if (w !== sheet.width || h !== sheet.height) {
    warn(
      `it describes a picture of ${w} by ${h}, but ${sheet.file} is ${sheet.width} by ${sheet.height}: export both again`,
    );
  }
  const cells = listFrames(json.frames).map((entry, index) => toCell(file, sheet, entry, index));
  if (cells.length === 0) throw file.error("it has no frames");
  const sizes = cells.map(({ picture }) => `${picture.width} by ${picture.height}`);
  const odd = sizes.findIndex((size) => size !== sizes[0]);
  if (odd >= 0)
    throw file.error(`frame ${odd + 1} is ${sizes[odd]}, but frame 1 is ${sizes[0]}: export each sprite apart`);
  return { cells, tags: toTags(file, json) };
}
