// Reads the files that a user names, and guards those that a command's flags ask it to write.
import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";
import type { NamedPath } from "../files/guard.js";
import { placeOf } from "../files/place.js";
import { reason } from "../files/write-error.js";
import { UsageError } from "./output.js";

/** Reads no more than one byte past `limit`, so a huge or endless file is refused at once. */
export async function readInput(path: string, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = await buffer(createReadStream(path, { end: limit })).catch((error: unknown) => {
    throw new UsageError(`cannot read "${path}": ${reason(error)}`);
  });
  if (bytes.length > limit) throw new UsageError(`"${path}" is too large: over the limit of ${limit / 2 ** 20} MiB`);
  return new Uint8Array(bytes);
}

/** What a command reads, and so must not write. */
export function inputsOf(cartridges: { path: string }[], replay?: string): NamedPath[] {
  return [
    ...cartridges.flatMap(({ path }) => [
      { path, role: "the cartridge" },
      { path: `${path}.map`, role: "the cartridge's source map" },
    ]),
    ...(replay === undefined ? [] : [{ path: replay, role: "the replay" }]),
  ];
}

/**
 * The outputs that `flags` name. `kinds` gives, for each flag that names one, the extension of what it writes or else
 * "folder". A name with another flag's extension is refused, since the user meant that flag.
 */
export function outputsOf<Flag extends string>(
  flags: Partial<Record<NoInfer<Flag>, string>>,
  kinds: Record<Flag, `.${string}` | "folder">,
): NamedPath[] {
  const names = Object.keys(kinds) as Flag[];
  return names.flatMap((flag) => {
    const path = flags[flag];
    if (path === undefined) return [];
    const isFolder = kinds[flag] === "folder";
    const meant = names.find((other) => kinds[other] === extname(path).toLowerCase());
    // A folder that exists may be called anything.
    if (meant && meant !== flag && !(isFolder && placeOf(path).stats)) {
      const writes = isFolder ? "a folder" : `a ${kinds[flag]} file`;
      throw new UsageError(`--${flag} writes ${writes}. For "${path}", use --${meant}.`);
    }
    return [{ path, role: `the output of --${flag}`, isFolder }];
  });
}

/** Prints a command's result. It goes to standard error when one of `outputs` has standard output to itself. */
export function reporterFor(outputs: NamedPath[]): (text: string) => void {
  const places = outputs.map(({ path }) => placeOf(path));
  const isTaken = places.some(({ descriptor, stats }) => descriptor === 1 && !stats?.isCharacterDevice());
  return isTaken ? console.error : console.log;
}
