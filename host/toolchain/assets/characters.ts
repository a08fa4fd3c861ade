// Finds the characters past Latin-1 in a game's text. Some draw as a substitute, at a cost that other games should not
// pay, and the author should hear of the rest.
import {
  CallExpression,
  ExportStatement,
  IdentifierExpression,
  ImportStatement,
  NewExpression,
  Node,
  type Source,
  StringLiteralExpression,
  TemplateLiteralExpression,
} from "assemblyscript";

/** Those for which assembly/sdk/typography.ts has a substitute. */
const TYPOGRAPHY = /[←→↑↓‘-‟‐-―−]/;
const PAST_LATIN_1 = /[^\0-\xff]/gu;
/** Calls whose text goes to the log, and not to the screen. */
const LOGS = /^(trace|print|assert|abort|console\.\w+)$/;
/** Methods that make text which no literal shows. */
const MAKES_TEXT = /^(fromCharCodes?|fromCodePoint|decode|decodeUnsafe)$/;

interface Literal {
  text: string;
  node: Node;
}

export interface Stranger {
  node: Node;
  message: string;
}

interface Characters {
  hasTypography: boolean;
  /** Each literal that is the first to have a character that no font of the game has. */
  strangers: Stranger[];
}

const textOf = ({ range }: Node) => range.source.text.slice(range.start, range.end);

/** Calls `enter` for each node, and goes on to its children if that says so. */
function walk(value: unknown, enter: (node: Node) => boolean): void {
  if (Array.isArray(value)) for (const item of value) walk(item, enter);
  else if (value instanceof Node && enter(value)) walk(Object.values(value), enter);
}

const describe = (character: string) =>
  `"${character}" (U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")})`;

/** `sources` are the game's own, with the modules of its imported files. */
export function findCharacters(sources: Source[]): Characters {
  const literals: Literal[] = [];
  let [makesText, hasOwnAlphabet] = [false, false];
  walk(
    sources.map(({ statements }) => statements),
    (node) => {
      if (node instanceof StringLiteralExpression) literals.push({ text: node.value, node });
      if (node instanceof TemplateLiteralExpression) literals.push({ text: node.parts.join(""), node });
      if (node instanceof IdentifierExpression) makesText ||= MAKES_TEXT.test(node.text);
      if (node instanceof CallExpression) {
        const callee = textOf(node.expression);
        hasOwnAlphabet ||= callee === "Font.cut" && node.args.length > 3;
        return !LOGS.test(callee);
      }
      if (node instanceof NewExpression) return !textOf(node.typeName).endsWith("Error");
      return !(node instanceof ImportStatement || node instanceof ExportStatement);
    },
  );

  const seen = new Set<string>();
  // A font with an alphabet of its own may have any character, and only the running game knows which font draws what.
  const strangers = (hasOwnAlphabet ? [] : literals).flatMap(({ text, node }) => {
    const fresh = [...new Set(text.match(PAST_LATIN_1))].filter((found) => !TYPOGRAPHY.test(found) && !seen.has(found));
    for (const character of fresh) seen.add(character);
    const message = `the font has no ${fresh.map(describe).join(" or ")}, so a gap is drawn there`;
    return fresh.length > 0 ? [{ node, message }] : [];
  });
  return { hasTypography: makesText || literals.some(({ text }) => TYPOGRAPHY.test(text)), strangers };
}
