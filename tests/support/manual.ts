// The fenced code of a page of the manual, so that tests can run what readers will.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./cli.js";

/** `{ language, code }` for each block in order. */
export function blocksOf(page) {
  const fences = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm);
  return [...fences].map(([, language, code]) => ({ language, code }));
}

export const codeOf = (page, language) => blocksOf(page).find((block) => block.language === language).code;
