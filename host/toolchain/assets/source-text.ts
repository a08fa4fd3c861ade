// Writes users' names and data into generated source, where they must stay names and data.

/** The words that TypeScript or AssemblyScript refuses as a name, or that every object has already. */
const KEYWORDS =
  `abstract as async await break case catch class const constructor continue debugger declare default delete
  do else enum export extends false finally for from function get if implements import in instanceof interface is keyof
  let module namespace new null of override package private protected prototype public readonly return set static super
  switch this throw true try type typeof var void while with yield`.split(/\s+/);

/** `camel` spells "Run left" as `runLeft`, for a member. `pascal` spells it `RunLeft`, for a class or a kind. */
export type Spelling = "camel" | "pascal";

function spell(name: string, spelling: Spelling): string {
  // Accents go, so that a name is easy to type, and is the same however a system spelt it.
  const plain = name
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .normalize();
  const words = plain.match(/(?:(?![\u{10000}-\u{10ffff}])[\p{L}\p{Mn}\p{Mc}\p{Nd}])+/gu) ?? ["unnamed"];
  const joined = words
    .map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word))
    .map(
      (word, index) => word[0][index === 0 && spelling === "camel" ? "toLowerCase" : "toUpperCase"]() + word.slice(1),
    )
    .join("");
  return /^\p{L}/u.test(joined) ? joined : `_${joined}`;
}

/**
 * A different identifier for each of `names`, in order. One that is a keyword or is `taken` gains `_`, as in `default_`,
 * and a repeat gains a number, as in `run_2`.
 */
export function identifiers(names: readonly string[], spelling: Spelling, taken: readonly string[] = []): string[] {
  const reserved = new Set([...KEYWORDS, ...taken]);
  const counts = new Map<string, number>();
  return names.map((name) => {
    const word = spell(name, spelling);
    const count = (counts.get(word) ?? 0) + 1;
    counts.set(word, count);
    if (count > 1) return `${word}_${count}`;
    return reserved.has(word) ? `${word}_` : word;
  });
}

/** A string literal, in ASCII. Its accents are joined to their letters, as the console's font has them. */
export function stringLiteral(text: string): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${text
    .normalize()
    .replace(/\r\n?/g, "\n")
    .replace(/[^ -~]|["\\]/g, escaped)}"`;
}

/** A comment of one line, which an editor shows beside the name that follows it. */
export const docComment = (text: string): string => `/** ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */`;

/** An expression for the address of `bytes` in static memory. */
export const dataLiteral = (bytes: Iterable<number>, align = 1): string => `memory.data<u8>([${[...bytes]}], ${align})`;

/** The two bytes of a `u16` or an `i16`. */
export const bytesOf16 = (value: number): number[] => [value & 255, (value >> 8) & 255];
