// What a build does with a game's source between parsing and compiling it.
import { ExportStatement, type Parser, type Source, type Statement } from "assemblyscript";
import { findCharacters, type Stranger } from "./assets/characters.js";
import { type Palette, paletteCode } from "./assets/palette.js";

/** The compiler's name for the source that holds what the build works out about a game. */
export const PRELUDE = "~lib/cartwheel/runtime/prelude.ts";
const TEXT_SOURCE = "~lib/cartwheel/sdk/draw/text.ts";

const passesOnSdk = (statement: Statement) =>
  statement instanceof ExportStatement && !statement.members && statement.path?.value === "cartwheel/sdk";

/** Of two `export *` with a name in common the compiler takes the first, and a name that the SDK gains must not win. */
function putSdkLast(source: Source): void {
  source.statements = [
    ...source.statements.filter((each) => !passesOnSdk(each)),
    ...source.statements.filter(passesOnSdk),
  ];
}

/** Gives the text of the prelude, which is empty if the game needs none, and the characters that it cannot draw. */
export function adaptGame(parser: Parser, palette?: Palette): { prelude: string; strangers: Stranger[] } {
  const own = parser.sources.filter(({ normalizedPath }) => !normalizedPath.startsWith("~lib/"));
  own.forEach(putSdkLast);
  const canDrawText = parser.sources.some(({ normalizedPath }) => normalizedPath === TEXT_SOURCE);
  const { hasTypography, strangers } = findCharacters(canDrawText ? own : []);
  const lines = [palette && paletteCode(palette), hasTypography && "@global const CARTWHEEL_TYPOGRAPHY = true;"];
  const prelude = lines.filter(Boolean).join("\n");
  if (prelude) {
    parser.parseFile(prelude, PRELUDE, true);
    // It runs first, so that the game's own `setPalette` has the last word.
    parser.sources.unshift(...parser.sources.splice(-1));
  }
  return { prelude, strangers };
}
