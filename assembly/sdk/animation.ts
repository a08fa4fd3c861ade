// Sheets of equal pictures, called cells, and animations of them. An animation keeps no state: a game asks for its cell
// at a time, which it counts in frames. host/toolchain/assets/sheet.ts lays both out for Aseprite's files.
import { Sprite } from "./art";

/** An animation's fields, up to an even address. */
const FIELDS_SIZE = 26;
const ONE_RUN_SIZE = FIELDS_SIZE + 6;

/** Cells that follow each other in the sheet, and show for equal times. An animation's runs follow its fields. */
@unmanaged
class Run {
  first: u16;
  count: u16;
  framesEach: u16;
}

@unmanaged
export class Animation {
  sprite: Sprite;
  /** The size of a cell. */
  width: i32;
  height: i32;
  /** How many cells the whole sheet has. */
  cellCount: i32;
  /** How many frames it takes, until it begins again or stays on its last cell. */
  duration: i32;
  /** How many frames its runs take. An animation that ends may play them several times. */
  period: i32;
  /** If not, it stays on its last cell. */
  loops: bool;

  /** The `colors` with which it looks as it was painted. */
  get colors(): i32 {
    return this.sprite.colors;
  }

  /** The cell that shows `time` frames after the animation began. */
  cellAt(time: i32): i32 {
    let rest = (this.loops ? time : max(0, min(time, this.duration - 1))) % this.period;
    if (rest < 0) rest += this.period;
    let run = firstRun(this);
    while (rest >= i32(run.count) * run.framesEach) {
      rest -= i32(run.count) * run.framesEach;
      run = changetype<Run>(changetype<usize>(run) + offsetof<Run>());
    }
    return i32(run.first) + rest / run.framesEach;
  }
}

/** Cells count from 0, along each row. As an animation, a sheet plays them all in a loop. */
@unmanaged
export class Sheet extends Animation {
  /** Cuts a sprite into cells of that size. Each call in the source has one sheet, so keep it in a constant. */
  @inline // Inlining gives each call its own `memory.data`.
  static cut(sprite: Sprite, width: i32, height: i32, framesEach: i32 = 6): Sheet {
    return setGrid(memory.data(ONE_RUN_SIZE, 4), sprite, width, height, framesEach);
  }

  /** Plays the cells from `first` to `last`. Each call in the source has one animation, so keep it in a constant. */
  @inline
  animate(first: i32, last: i32, framesEach: i32, loops: bool = true): Animation {
    const animation = setGrid(memory.data(ONE_RUN_SIZE, 4), this.sprite, this.width, this.height, framesEach);
    setRun(animation, first, last, framesEach, loops);
    return animation;
  }
}

function firstRun(animation: Animation): Run {
  return changetype<Run>(changetype<usize>(animation) + FIELDS_SIZE);
}

/** For the compiler, which lays out all of an animation but the address of its sprite. */
export function withSprite(address: usize, sprite: Sprite): usize {
  changetype<Animation>(address).sprite = sprite;
  return address;
}

function setGrid(address: usize, sprite: Sprite, width: i32, height: i32, framesEach: i32): Sheet {
  assert(
    width > 0 && width <= i32(sprite.width) && height > 0 && height <= i32(sprite.height),
    "no such cell fits the sprite",
  );
  const sheet = changetype<Sheet>(withSprite(address, sprite));
  sheet.width = width;
  sheet.height = height;
  sheet.cellCount = (i32(sprite.width) / width) * (i32(sprite.height) / height);
  setRun(sheet, 0, sheet.cellCount - 1, framesEach, true);
  return sheet;
}

function setRun(animation: Animation, first: i32, last: i32, framesEach: i32, loops: bool): void {
  assert(first >= 0 && first <= last && last < animation.cellCount, "the sheet has no such cells");
  assert(framesEach > 0, "a cell must show for at least one frame");
  const run = firstRun(animation);
  run.first = u16(first);
  run.count = u16(last - first + 1);
  run.framesEach = u16(framesEach);
  animation.period = i32(run.count) * run.framesEach;
  animation.duration = animation.period;
  animation.loops = loops;
}
