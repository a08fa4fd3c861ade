// The user's choices, shared by every game on one site.
import { readStored, writeStored } from "./storage.js";

export interface PlayerSettings {
  version: 1;
  /** From 0 to 100. */
  volume: number;
  /** Whether the picture fills its space, or keeps to a whole number of display pixels for each of its own. */
  fill: boolean;
  /** The devices that were remapped. See input/bindings.ts. */
  bindings: Record<string, string[][]>;
}

function load(): PlayerSettings {
  const defaults: PlayerSettings = { version: 1, volume: 80, fill: false, bindings: {} };
  try {
    const stored = JSON.parse(readStored("settings") ?? "");
    return stored.version === 1 ? { ...defaults, ...stored } : defaults;
  } catch {
    return defaults;
  }
}

export const settings = load();

// Without this a tab would go on with old keys, and its next remapping would undo another tab's.
globalThis.addEventListener?.("storage", () => Object.assign(settings, load()));

export function changeSettings(change: Partial<PlayerSettings>): void {
  // Another tab may have changed the others.
  writeStored("settings", JSON.stringify(Object.assign(settings, load(), change)));
}
