// What commands say to a terminal.

/** A wrong call or an unreadable file: the command prints its message and exits with status 2. */
export class UsageError extends Error {}

/** Spells out control characters, so that a file name or a trace cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function warn(message: string): void {
  console.error(`cartwheel: warning: ${printable(message)}`);
}

/** A path as a shell takes it, for a command that the user may copy. */
export function shellWord(name: string): string {
  const path = name.replace(/^-/, "./-");
  if (/^[\p{L}\p{N}_./:-]+$/u.test(path)) return path;
  return process.platform === "win32" ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
