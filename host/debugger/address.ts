// The recording and the page's address: opening a link, and keeping the recording while the page reloads.
import { listen } from "../player/dom.js";
import type { Controller } from "./controller/controller.js";
import { fragmentOf, openLink } from "./controller/replays.js";

/** Opens the replay in the page's address, if there is one, and takes it out, as it would soon be stale. */
export function followLink(controller: Controller): boolean {
  const isLink = openLink(controller, location.href);
  if (isLink) history.replaceState(history.state, "", location.pathname + location.search);
  return isLink;
}

/**
 * Hands the recording to `keep` as the page unloads, if `isWanted`. Where it is too long to keep, the browser asks
 * before it leaves.
 */
export function keepOverReload(
  { timeline }: Controller,
  keep: (fragment: string) => void,
  signal?: AbortSignal,
  isWanted = (): boolean => true,
): void {
  function onUnload(event: Event): void {
    try {
      if (isWanted() && timeline.recording.end > timeline.recording.start) keep(fragmentOf(timeline));
    } catch {
      event.preventDefault();
    }
  }
  // Safari on a phone sends only the second, which is too late to ask.
  for (const type of ["beforeunload", "pagehide"] as const) listen(window, type, onUnload, signal);
}
