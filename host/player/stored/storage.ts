// The browser's storage, which may be blocked or full. What it will not take waits here until the page closes.

const PREFIX = "cartwheel/";
/** By key: the text that waits, and the browser's text that it is to replace. */
const waiting = new Map<string, { text: string; replaces?: string }>();

function readBrowser(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function readStored(key: string): string | undefined {
  const kept = readBrowser(key);
  // What another tab has stored meanwhile is newer than what waits here.
  if (kept !== undefined && kept !== waiting.get(key)?.replaces) waiting.delete(key);
  return waiting.get(key)?.text ?? kept;
}

/** Makes `text` what `readStored` gives, and leaves the browser's storage as it is until `flush`. */
export function stage(key: string, text: string): void {
  waiting.set(key, { text, replaces: readBrowser(key) });
}

/** Returns whether the browser now has what `readStored` gives. */
export function flush(key: string): boolean {
  try {
    const text = waiting.has(key) && readStored(key);
    if (text) localStorage.setItem(PREFIX + key, text);
    waiting.delete(key);
    return true;
  } catch {
    return false;
  }
}

/** Returns whether the browser took it. */
export function writeStored(key: string, text: string): boolean {
  stage(key, text);
  return flush(key);
}

export function storedKeys(): string[] {
  const keys = new Set(waiting.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so the keys that wait are all there are.
  }
  return [...keys];
}
