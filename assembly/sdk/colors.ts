// The four colours, named by the part that each plays in the SDK's menus and text. The names hold once a game has a
// palette: the console starts with WASM-4's, which runs from light to dark.
import { PALETTE } from "../abi";

export const CLEAR = 0;
/** Also what the screen is cleared to. */
export const DARK = 1;
export const MID = 2;
export const ACCENT = 3;
/** It is light once the game has a palette, from `setPalette` or from its package.json. */
export const LIGHT = 4;

/** Each colour is 0xRRGGBB. */
export function setPalette(dark: u32, mid: u32, accent: u32, light: u32): void {
  store<u32>(PALETTE, dark);
  store<u32>(PALETTE + 4, mid);
  store<u32>(PALETTE + 8, accent);
  store<u32>(PALETTE + 12, light);
}

/** Colours for a sprite's values 1 to 4. Its value 0 stays clear. */
export function inks(first: i32, second: i32 = 0, third: i32 = 0, fourth: i32 = 0): i32 {
  return (first << 4) | (second << 8) | (third << 12) | (fourth << 16);
}
