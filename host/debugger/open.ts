// The player's way into the debugger.
import type { Session } from "../player/session.js";
import type { Timeline } from "../timeline/timeline.js";
import { followLink, keepOverReload } from "./address.js";
import { openLink } from "./controller/replays.js";
import { keepRecording } from "./kept.js";
import { keepChoices } from "./kept-choices.js";
import { type MountOptions, mount } from "./mount.js";

export interface DebuggerOptions extends Pick<MountOptions, "devices"> {
  /** The player's, which keeps the save and has messages about it. */
  session: Pick<Session, "step" | "onNotice">;
  /** A link to open: the one that was kept while the page reloaded. */
  link?: string;
  /** Closes the debugger. */
  signal: AbortSignal;
}

/**
 * Opens paused at the playhead, or on the replay that the page's address holds. It resolves as the debugger closes, and
 * the timeline is then at rest where the player is to play on.
 */
export async function openDebugger(timeline: Timeline, options: DebuggerOptions): Promise<void> {
  const { devices, session, link, signal } = options;
  if (signal.aborted) return;
  const closing = new AbortController();
  const closed = new Promise((resolve) => closing.signal.addEventListener("abort", resolve));
  const close = () => closing.abort();
  signal.addEventListener("abort", close, { signal: closing.signal });

  const { controller, unmount } = mount(timeline, { devices, record: session.step, close });
  const { hash } = timeline.cartridge.prepared;
  session.onNotice = (text) => controller.notices.refuse(text);
  // The player's own game starts afresh from its save, as it does after any reload.
  keepOverReload(
    controller,
    (fragment) => keepRecording(hash, fragment),
    closing.signal,
    () => !timeline.isOwn,
  );
  const stopKeeping = keepChoices(controller, hash);
  if (!followLink(controller) && link) openLink(controller, link);
  await closed;
  session.onNotice = undefined;
  stopKeeping();
  unmount();
  await timeline.settled();
}
