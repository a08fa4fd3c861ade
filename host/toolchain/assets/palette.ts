// The palette that a game names in its package.json, as `"cartwheel": { "palette": [dark, mid, accent, light] }`.
import { PALETTE } from "../../../assembly/abi.js";
import type { AssetFolder } from "./files.js";

/** Four different colours, each `#rrggbb`, in the order of `setPalette`. */
export type Palette = readonly string[];

const EXAMPLE = '["#181830", "#3860a8", "#ffa838", "#fff4e0"]';

/** `#rrggbb`, from any usual way to write it. */
export function parseColor(word: string): string | undefined {
  const digits = /^(?:#|0x)?((?:[\da-f]{3}){1,2})$/.exec(word.trim().toLowerCase())?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

export function readPalette(folder: AssetFolder): Palette | undefined {
  const file = folder.find("package.json");
  if (!file?.text()) return undefined;
  const setting = (file.json() as { cartwheel?: { palette?: unknown } } | null)?.cartwheel?.palette;
  if (setting === undefined) return undefined;
  if (!Array.isArray(setting) || setting.length !== 4) {
    throw file.error(`"palette" must be a list of four colours, such as ${EXAMPLE}`);
  }
  const colors = setting.map((word) => {
    const color = typeof word === "string" && parseColor(word);
    if (!color) throw file.error(`${JSON.stringify(word)} in "palette" is not a colour: write "#rrggbb"`);
    return color;
  });
  const repeated = colors.find((color, index) => colors.indexOf(color) !== index);
  if (repeated) throw file.error(`"palette" has ${repeated} twice`);
  return colors;
}

/** Statements that show the palette. */
export const paletteCode = (palette: Palette): string =>
  palette.map((color, index) => `store<u32>(${PALETTE + 4 * index}, 0x${color.slice(1)});`).join("\n");
