// Parsers for the values of flags.
import { InvalidArgumentError, Option } from "commander";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\s*(\d+|0x[\da-f]+)\s*$/i.test(text) ? Number(text) : Number.NaN;
    if (!(value >= min && value <= max)) throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
    return value;
  };
}

/** At this scale the screen is taller than a 4K display. */
const MAX_SCALE = 16;

export const scaleOption = (): Option =>
  new Option("--scale <times>", "draw each pixel of a picture this many times as wide").argParser(
    wholeNumber(1, MAX_SCALE),
  );
