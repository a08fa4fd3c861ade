// Notices that a file has changed since a build read it. Comparing stamps, unlike waiting for the system's events,
// misses no save made during a build, and works with every editor and file system.
import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";

/** By path. */
export type Stamps = Map<string, string>;

export const POLL_MILLISECONDS = 150;

export const statIfAny = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

export const stampOf = (stats?: Stats): string => (stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : "");

export async function untilChanged(stamps: Stamps): Promise<void> {
  for (;;) {
    await setTimeout(POLL_MILLISECONDS);
    for (const [path, stamp] of stamps) if (stampOf(await statIfAny(path)) !== stamp) return;
  }
}
