// The recording that a tab keeps while it reloads. This is apart from the debugger, which the player loads late.

const KEY = "cartwheel/recording";

/** `game` says what was open, so that a reload which finds something else leaves the recording alone. */
export function keepRecording(game: string, fragment: string): void {
  sessionStorage.setItem(KEY, JSON.stringify({ game, fragment }));
}

/** Returns the link that was kept for `game`, once. */
export function takeKeptRecording(game: string): string | undefined {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (kept.game !== game) return undefined;
    sessionStorage.removeItem(KEY);
    return kept.fragment;
  } catch {
    // Storage is blocked, so nothing was kept.
    return undefined;
  }
}
