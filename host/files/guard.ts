// Refuses, before a command does any work, the outputs that would destroy something or that cannot be written.
import { accessSync, constants, rmSync, writeFileSync } from "node:fs";
import { dirname, sep } from "node:path";
import { draftIn, isSameFile, nearestFolder, type Place, placeOf } from "./place.js";
import { WriteError, writing } from "./write-error.js";

export interface NamedPath {
  path: string;
  /** What it is to the command, such as "the cartridge" or "the output of --gif". */
  role: string;
  /** The command writes files inside it. */
  isFolder?: boolean;
}

type Claim = NamedPath & Place;

/** The usual disks of macOS and Windows take such spellings for one name. */
const folded = (path: string): string => path.normalize("NFC").toLowerCase();

/** How `output` gets in the way of `other`, if it does. */
function clash(output: Claim, other: Claim): string | undefined {
  // Any number of outputs may go to /dev/null or to a terminal.
  if (output.stats?.isCharacterDevice() || (output.isFolder && other.isFolder)) return undefined;
  if (output.real === other.real || isSameFile(output.stats, other.stats)) return "it is";
  if (output.stats && other.stats) return undefined;
  const [mine, theirs] = [folded(output.real), folded(other.real)];
  if (mine === theirs) return "on a disk that ignores letter case it would be";
  if (!other.isFolder && mine.startsWith(theirs + sep)) return "it would be inside";
  return !output.isFolder && theirs.startsWith(mine + sep) ? "it would be the folder of" : undefined;
}

function checkWritable({ path, real, stats, isStream, isFolder, descriptor }: Claim): void {
  if (path === "") throw new Error("the name is empty");
  if (isFolder && stats && !stats.isDirectory()) throw new Error("it is not a folder");
  if (!isFolder && (stats?.isDirectory() || path.endsWith("/") || path.endsWith(sep)))
    throw new Error("it is a folder");
  // A rename would replace even a file that is marked as read-only.
  if (stats && descriptor === undefined) accessSync(path, constants.W_OK);
  if (isStream) return;
  // Permissions alone do not say whether a folder takes a new file.
  const trial = draftIn(nearestFolder(isFolder ? real : dirname(real)));
  writeFileSync(trial, "", { flag: "wx" });
  rmSync(trial);
}

/** Throws a `WriteError` if an output is one of `inputs` or another output, by any name, or cannot be written. */
export function guardOutputs(outputs: NamedPath[], inputs: NamedPath[] = []): void {
  const claimOf = (named: NamedPath): Claim => ({ ...named, ...placeOf(named.path) });
  const taken = outputs.length > 0 ? inputs.map(claimOf) : [];
  for (const output of outputs.map(claimOf)) {
    for (const other of taken) {
      const relation = clash(output, other);
      if (!relation) continue;
      const alias = other.path === output.path ? "" : `, "${other.path}"`;
      throw new WriteError(`cannot write "${output.path}": ${relation} ${other.role}${alias}. Choose another name.`);
    }
    writing(output.path, () => checkWritable(output));
    taken.push(output);
  }
}
