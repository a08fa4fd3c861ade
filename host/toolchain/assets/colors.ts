// Decides which of the console's four colours each colour of a picture is.
import { AssetError } from "./importer.js";
import type { Palette } from "./palette.js";
import { colorName, lightness, type Picture, TRANSPARENT, toColor } from "./picture.js";

/** The SDK's `CLEAR`. Its `DARK`, `MID`, `ACCENT` and `LIGHT` are 1 to 4. */
const CLEAR = 0;
const COLORS = 4;

const STENCIL = [TRANSPARENT, toColor(0, 0, 0, 1, 1), toColor(1, 1, 1, 1, 1)];

/** Art in pure black and white is a shape to ink, a font or a level's plan, so it need not be in the palette. */
function isStencil({ width, height, colorAt }: Picture): boolean {
  for (let pixel = 0; pixel < width * height; pixel++) if (!STENCIL.includes(colorAt(pixel))) return false;
  return true;
}

/** The colours of `pictures`, lightest first, after `TRANSPARENT` if they have it. Throws at a fifth, or a stranger. */
export function listColors(pictures: readonly Picture[], palette?: Palette): number[] {
  const found = new Set<number>();
  const allowed = palette && !pictures.every(isStencil) ? palette : undefined;
  for (const { width, height, colorAt, locate, file } of pictures) {
    for (let pixel = 0; pixel < width * height; pixel++) {
      const color = colorAt(pixel);
      if (found.has(color)) continue;
      const earlier = [...found].filter((other) => other !== TRANSPARENT).map(colorName);
      found.add(color);
      if (color === TRANSPARENT) continue;
      const subject = `${colorName(color)}, at ${locate(pixel)},`;
      if (allowed && !allowed.includes(colorName(color))) {
        throw new AssetError(`${subject} is not in the game's palette: ${allowed.join(", ")}`, { file });
      }
      if (earlier.length === COLORS) {
        throw new AssetError(`more than 4 colours: ${subject} comes after ${earlier.join(", ")}`, { file });
      }
    }
  }
  const rank = (color: number) => (color === TRANSPARENT ? 2 : lightness(color));
  return [...found].sort((a, b) => rank(b) - rank(a) || b - a);
}

/** Spreads colours, lightest first, over `LIGHT` down to `DARK`: each as near its own lightness as the rest allow. */
function byLightness(colors: number[]): number[] {
  let above = COLORS + 1;
  return colors.map((color, index) => {
    const nearest = 1 + Math.round(lightness(color) * (COLORS - 1));
    above = Math.max(Math.min(nearest, above - 1), colors.length - index);
    return above;
  });
}

/**
 * The console's colour for each of `colors`, which come from `listColors`: its entry of the palette, or else by its
 * lightness among the others. So list together all the pictures that are drawn together.
 */
export function matchColors(colors: number[], palette?: Palette): Map<number, number> {
  const opaque = colors.filter((color) => color !== TRANSPARENT);
  const entries = opaque.map((color) => 1 + (palette ?? []).indexOf(colorName(color)));
  const matches = entries.includes(CLEAR) ? byLightness(opaque) : entries;
  return new Map([[TRANSPARENT, CLEAR], ...opaque.map((color, index) => [color, matches[index]] as const)]);
}
