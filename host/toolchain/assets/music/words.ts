// Splits a `.tune` file into words that know their place, for messages that point at a mistake.
import { AssetError } from "../importer.js";

export interface Token {
  /** In lower case, with `#` and `b` for the signs of a sharp and a flat. */
  text: string;
  line: number;
  column: number;
}

export const mistake = ({ line, column }: Token, message: string): AssetError =>
  new AssetError(message, { line, column });

/** A word as a message shows it. */
export const quoted = ({ text }: Token): string => `"${text.replace(/\p{C}/gu, "?").slice(0, 40)}"`;

export const listOf = (names: Iterable<string>): string => [...names].join(", ").replace(/, (?=[^,]*$)/, " or ");

/** A negative or decimal number is one word. Otherwise these signs need no space around them. */
const WORD = /(?<!\S)-\d+(?!\S)|\d+\.\d+|\)(?:\s*[x×*]\s*\d+)?|[-.|(]|[^\s\-.|():,]+/giu;

/** The words of each line that has any. A `#` that begins a word begins a comment. */
export function wordsOf(text: string): Token[][] {
  const lines = text.split("\n").map((content, index) => {
    const plain = content.replace(/(?<!\S)#.*/s, "").replace(/[–—]/g, "-");
    return [...plain.matchAll(WORD)].map((match) => ({
      text: match[0].normalize().toLowerCase().replaceAll("♯", "#").replaceAll("♭", "b"),
      line: index + 1,
      column: match.index + 1,
    }));
  });
  return lines.filter((words) => words.length > 0);
}

/** The number that follows the word at `index`. */
export function numberAfter(words: Token[], index: number, least: number, most: number): number {
  const word = words[index + 1];
  const value = Number(word?.text.match(/^(-?[\d.]+)%?$/)?.[1]);
  if (value >= least && value <= most) return value;
  throw mistake(word ?? words[index], `${quoted(words[index])} takes a number from ${least} to ${most}`);
}
