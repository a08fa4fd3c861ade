// The two properties that the SDK itself reads, however an author spells them.
import type { Owner } from "./model.js";

type Flag = "solid" | "oneWay";

const FLAGS = new Map<string, Flag>([
  ["solid", "solid"],
  ["oneway", "oneWay"],
]);

/** "Solid" is `solid`, and "one-way" and "one_way" are `oneWay`. */
export const flagOf = (name: string): Flag | undefined => FLAGS.get(name.toLowerCase().replace(/[\s_-]/g, ""));

/** A property of that name decides. With none, a class of that name sets the flag. */
function hasFlag({ properties }: Owner, className: string, flag: Flag): boolean {
  const value = [...properties].reverse().find(([name]) => flagOf(name) === flag)?.[1];
  if (!value) return flagOf(className) === flag;
  return "text" in value ? !/^(false|no|0)$/i.test(value.text.trim()) : "number" in value && value.number !== 0;
}

/** `solid` and then `oneWay`, as the SDK's classes have them. */
export const flagsOf = (owner: Owner, className: string) => [
  hasFlag(owner, className, "solid"),
  hasFlag(owner, className, "oneWay"),
];
