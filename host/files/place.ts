// Finds what a path really names, whether or not anything is there yet.
import { randomBytes } from "node:crypto";
import { type BigIntStats, existsSync, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { writing } from "./write-error.js";

export interface Place {
  /** As the user gave it. */
  path: string;
  /** Absolute, and with every symbolic link followed. */
  real: string;
  /** Of what is there now. */
  stats?: BigIntStats;
  /** A pipe, a device or an open descriptor, which is written in order and never replaced. */
  isStream: boolean;
  /** The descriptor of standard output or standard error, if it is one of those. */
  descriptor?: number;
}

const OPEN_DESCRIPTOR = /^\/(dev|proc\/\w+)\/fd\/\d+$/;

/** Some network drives number no files, and give 0 for each. */
export const isSameFile = (a?: BigIntStats, b?: BigIntStats): boolean =>
  !!a && !!b && a.ino !== 0n && a.ino === b.ino && a.dev === b.dev;

/** It never shortens `a/..` by itself, since `a` may be a link. */
function realPath(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  const folder = realPath(dirname(path));
  const real = join(folder, basename(path));
  if (!lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink()) return real;
  const target = readlinkSync(real);
  return realPath(isAbsolute(target) ? target : folder + sep + target);
}

/** Throws a `WriteError` for a path that can name nothing, such as one that leads through a file. */
export function placeOf(path: string): Place {
  return writing(path, () => {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    const descriptor = [1, 2].find((each) => isSameFile(stats, fstatSync(each, { bigint: true })));
    const isSpecial = !!stats && !stats.isFile() && !stats.isDirectory();
    const isStream = isSpecial || descriptor !== undefined || OPEN_DESCRIPTOR.test(path);
    const real = isStream ? path : realPath(path);
    // A path such as `missing/../a` names nothing until its folder is made, and then names a file that is there now.
    if (!stats && !isStream && existsSync(real)) return { ...placeOf(real), path };
    return { path, real, stats, isStream, descriptor };
  });
}

/** The innermost folder on the way to `path` that exists already, which may be `path` itself. */
export const nearestFolder = (path: string): string => (existsSync(path) ? path : nearestFolder(dirname(path)));

/** A new name for a file that is not ready. */
export const draftIn = (folder: string): string => join(folder, `.cartwheel-${randomBytes(6).toString("hex")}`);
