// `line`. However long a line is, only the steps that cross the screen along its longer axis are taken.
import { SCREEN_SIZE } from "../../abi";
import { CALL_LINE } from "./faults";
import { spend } from "./fuel";
import { drawColor, isOnScreen, patternOf, plot, plotAt } from "./screen";

const CALL_PRICE = 12;
const SETUP_PRICE = 60;
const STEP_PRICE = 8;

export function line(x1: i32, y1: i32, x2: i32, y2: i32): void {
  const color = drawColor(1);
  let price = CALL_PRICE;
  if (color) {
    const pattern = patternOf(color);
    // Many games have no other way to set a pixel.
    if (x1 === x2 && y1 === y2) inline.always(plot(x1, y1, pattern));
    else price = SETUP_PRICE + STEP_PRICE * walk(x1, y1, x2, y2, pattern);
  }
  inline.always(spend(CALL_LINE, price));
}

/**
 * Step i of a line paints the point that lies i along its longer axis, and (i * rise + (run - 1) / 2) / run along the
 * shorter, counting from the upper end. Returns how many steps were taken.
 */
function walk(x1: i32, y1: i32, x2: i32, y2: i32, pattern: u32): i32 {
  const isUpward = y1 > y2;
  const x = isUpward ? x2 : x1;
  const y = isUpward ? y2 : y1;
  const endX = isUpward ? x1 : x2;
  const directionX = x < endX ? 1 : -1;
  const width: u32 = (endX - x) * directionX;
  const height: u32 = (isUpward ? y1 : y2) - y;

  const isFlat = width > height;
  const run = isFlat ? width : height;
  const rise = isFlat ? height : width;
  const isLeftward = isFlat && directionX < 0;
  const start = isFlat ? x : y;
  if (isLeftward ? start < 0 : start >= SCREEN_SIZE) return 0;
  // Steps from the start to the edge by which the line would leave the screen.
  const room: u32 = isLeftward ? start : SCREEN_SIZE - 1 - start;
  const skipped: u32 = room < u32(SCREEN_SIZE) ? 0 : room - (SCREEN_SIZE - 1);
  if (skipped > run) return 0;
  const steps = min(run, room) - skipped + 1;

  const alongStep = isFlat ? directionX : SCREEN_SIZE;
  const acrossStep = isFlat ? SCREEN_SIZE : directionX;
  const acrossDirection = isFlat ? 1 : directionX;
  let across = isFlat ? y : x;
  let pixel = y * SCREEN_SIZE + x;
  // How much more the numerator may grow before the quotient does.
  let slack = run >> 1;
  if (skipped) {
    const numerator = u64(skipped) * rise + ((run - 1) >> 1);
    const risen = u32(numerator / run);
    slack = run - 1 - (u32(numerator) - risen * run);
    across += risen * acrossDirection;
    pixel += skipped * alongStep + risen * acrossStep;
  }

  let left = steps;
  do {
    if (isOnScreen(across)) inline.always(plotAt(pixel, pattern));
    pixel += alongStep;
    if (slack < rise) {
      slack += run;
      across += acrossDirection;
      pixel += acrossStep;
    }
    slack -= rise;
  } while (--left);
  return steps;
}
