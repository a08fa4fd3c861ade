// Shows the effects. A spark's place follows from its number and its age, so sparks need no memory.
import { SCREEN_SIZE } from "../../abi";
import { isNearView, viewX, viewY } from "../camera";
import { LIGHT } from "../colors";
import { EFFECT_FRAMES, Effect, effects } from "../effects";
import { noise } from "../random";
import { withNumber } from "../strings";
import { drawRect } from "./shapes";
import { Align, drawOutlined, GLYPH_SIZE } from "./text";

const SPARK_FRAMES = 28;
/** Pop-ups keep this far from the sides, so that four characters stay on screen. */
const MARGIN = 2 * GLYPH_SIZE + 1;

export function drawEffects(): void {
  for (let i = 0; i < effects.count; i++) {
    const effect = effects.at(i);
    drawBurst(effect);
    if (effect.points !== 0) drawPopUp(effect);
  }
}

/** As `drawEffects`, without the pop-ups and their code. */
export function drawSparks(): void {
  for (let i = 0; i < effects.count; i++) drawBurst(effects.at(i));
}

function drawBurst(effect: Effect): void {
  const age = effect.age;
  // Sparks slow down as they fly out, and fall ever faster.
  const reach = age * (2 * EFFECT_FRAMES - age);
  const fall = (age * age) >> 6;
  for (let spark = 1; spark <= effect.sparks; spark++) {
    const key = spark * 256 + effect.x;
    const life = SPARK_FRAMES - (spark & 7) - age;
    const size = life > SPARK_FRAMES / 2 ? 2 : 1;
    const x = effect.x + (((noise(key, 32) - 16) * reach) >> 10);
    const y = effect.y + (((noise(~key, 32) - 20) * reach) >> 10) + fall;
    if (life > 0) drawRect(x, y, size, size, spark & 1 ? effect.color : LIGHT);
  }
}

function drawPopUp(effect: Effect): void {
  // Pop-ups are kept on the screen, which should not drag in those of the whole world.
  if (!isNearView(effect.x, effect.y)) return;
  const isGain = effect.points > 0;
  const x = max(viewX + MARGIN, min(effect.x, viewX + SCREEN_SIZE - MARGIN));
  const y = max(viewY + 1, effect.y - GLYPH_SIZE - 6 - (effect.age >> 2));
  drawOutlined(withNumber(isGain ? "+" : "", effect.points), x, y, isGain ? LIGHT : effect.color, Align.Center);
}
