// Lays frames and tags out as the `Sheet` and `Animation`s of assembly/sdk/animation.ts, whichever file they came from.
import { FRAME_RATE } from "../../../assembly/abi.js";
import { AssetError, type AssetModule } from "./importer.js";
import type { Palette } from "./palette.js";
import type { Picture } from "./picture.js";
import { bytesOf16, dataLiteral, docComment, identifiers } from "./source-text.js";
import { checkSize, spriteExpression } from "./sprite.js";

/** All cells of a sheet have one size. */
export interface Cell {
  picture: Picture;
  milliseconds: number;
}

/** In the order of their numbers in Aseprite's files. */
export const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"] as const;

export interface Tag {
  name: string;
  /** Cells, from 0 and both included. */
  from: number;
  to: number;
  direction: (typeof DIRECTIONS)[number];
  /** How many passes it makes, of which a ping-pong's way there is one and its way back another. 0 is for ever. */
  repeat: number;
}

/** The members of `Sheet`, which a tag cannot be called. */
const MEMBERS = [
  "sprite",
  "width",
  "height",
  "cellCount",
  "duration",
  "period",
  "loops",
  "colors",
  "cellAt",
  "animate",
];

const bytesOf32 = (value: number) => [...bytesOf16(value), ...bytesOf16(value >> 16)];

/** The cells in the order that they show, until that order repeats. */
function cycleOf({ from, to, direction }: Tag): number[] {
  const pass = Array.from({ length: to - from + 1 }, (_, index) => from + index);
  if (direction.endsWith("reverse")) pass.reverse();
  return direction.startsWith("pingpong") ? [...pass, ...pass.slice(1, -1).reverse()] : pass;
}

/** The frame on which each step ends. Rounding the running total keeps a long animation in time. */
function endsOf(cycle: number[], cells: Cell[]): number[] {
  let [milliseconds, end] = [0, 0];
  return cycle.map((cell) => {
    milliseconds += cells[cell].milliseconds;
    end = Math.max(end + 1, Math.round((milliseconds * FRAME_RATE) / 1000));
    return end;
  });
}

/** How many frames a tag plays for, before it loops or stays on its last cell. */
function durationOf({ from, to, direction, repeat }: Tag, ends: number[]): number {
  const length = to - from + 1;
  // Each pass of a ping-pong begins on the cell where the one before it ended.
  const passes = direction.startsWith("pingpong") && length > 1 ? 1 + repeat * (length - 1) : repeat * length;
  const steps = repeat === 0 ? ends.length : passes;
  return Math.floor(steps / ends.length) * ends[ends.length - 1] + (ends[(steps % ends.length) - 1] ?? 0);
}

function animationBytes(tag: Tag, cells: Cell[]): number[] {
  if (!(tag.from >= 0 && tag.from <= tag.to && tag.to < cells.length)) {
    const span = `from frame ${tag.from + 1} to ${tag.to + 1}`;
    throw new AssetError(`the tag ${JSON.stringify(tag.name)} runs ${span}, but there are ${cells.length} frames`);
  }
  const cycle = cycleOf(tag);
  const ends = endsOf(cycle, cells);
  const runs: [first: number, count: number, framesEach: number][] = [];
  cycle.forEach((cell, step) => {
    const frames = ends[step] - (ends[step - 1] ?? 0);
    const last = runs.at(-1);
    if (last && last[0] + last[1] === cell && last[2] === frames) last[1]++;
    else runs.push([cell, 1, frames]);
  });
  const { width, height } = cells[0].picture;
  const duration = Math.min(durationOf(tag, ends), 2 ** 31 - 1);
  const fields = [0, width, height, cells.length, duration, ends[ends.length - 1]].flatMap(bytesOf32);
  return [...fields, ...[Number(tag.repeat === 0), ...runs.flat()].flatMap(bytesOf16)];
}

/** One below another. That keeps each cell's bytes together, where the packer finds those that repeat. */
function stack(cells: Cell[]): Picture {
  const { width, height, file } = cells[0].picture;
  const size = width * height;
  const pictureOf = (pixel: number) => cells[Math.floor(pixel / size)].picture;
  return {
    width,
    height: height * cells.length,
    file,
    colorAt: (pixel) => pictureOf(pixel).colorAt(pixel % size),
    locate: (pixel) => pictureOf(pixel).locate(pixel % size),
  };
}

export function sheetModule(cells: Cell[], tags: Tag[], palette?: Palette): AssetModule {
  const { width, height } = cells[0].picture;
  const what = `${cells.length} frame${cells.length === 1 ? "" : "s"} of ${width} by ${height}`;
  checkSize(width, height, cells.length);
  const sprite = spriteExpression(stack(cells), palette);
  const place = (tag: Tag, sprite: string) => `withSprite(${dataLiteral(animationBytes(tag, cells), 4)}, ${sprite})`;
  const whole: Tag = { name: "", from: 0, to: cells.length - 1, direction: "forward", repeat: 0 };
  const names = identifiers(
    tags.map(({ name }) => name),
    "camel",
    MEMBERS,
  );
  const getters = tags.map(
    (tag, index) =>
      `  get ${names[index]}(): Animation { return changetype<Animation>(${place(tag, "this.sprite")}); }`,
  );
  const members = tags.map(({ name, from, to }, index) => {
    const comment = docComment(`The tag "${name.normalize()}": cells ${from} to ${to}.`);
    return `  ${comment}\n  readonly ${names[index]}: Animation;`;
  });
  return {
    code: `import { Animation, Sheet, withSprite } from "cartwheel/sdk/animation";
import { Sprite } from "cartwheel/sdk/art";
@unmanaged class Tags extends Sheet {
${getters.join("\n")}
}
@lazy const sheet = changetype<Tags>(${place(whole, sprite)});
export default sheet;`,
    declarations: `import { Animation, Sheet } from "cartwheel/sdk";
declare class Tags extends Sheet {
${members.join("\n")}
}
${docComment(`${what}.`)}
declare const sheet: Tags;
export default sheet;`,
  };
}
