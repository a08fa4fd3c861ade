// Arrows, curly quotes and dashes, which fonts have under other codes.
// host/toolchain/assets/characters.ts lists the same characters, and tells the compiler whether a game has any.

/** Whether the game's text can hold such a character. If not, the compiler leaves out the code that draws them. */
export function hasTypography(): bool {
  return isDefined(CARTWHEEL_TYPOGRAPHY);
}

/** The code that draws in place of `code`, which for most is itself. */
export function substitute(code: i32): i32 {
  if (!hasTypography()) return code;
  if (code === 0x2190) return 0x84; // ←
  if (code === 0x2192) return 0x85; // →
  if (code === 0x2191) return 0x86; // ↑
  if (code === 0x2193) return 0x87; // ↓
  if (code >= 0x2018 && code <= 0x201b) return 0x27; // ‘ ’ ‚ ‛
  if (code >= 0x201c && code <= 0x201f) return 0x22; // “ ” „ ‟
  if ((code >= 0x2010 && code <= 0x2015) || code === 0x2212) return 0x2d; // ‐ ‑ ‒ – — ― −
  return code;
}
