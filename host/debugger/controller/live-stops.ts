// Stops live play at a breakpoint. The game itself has no hooks: each new frame is run a second time, with probes.
import { inspectorOf } from "../../inspect/inspector.js";
import type { Parts } from "./parts.js";
import { goToStop, stopAtHit } from "./stepping.js";

/** Returns the function that ends this. */
export function stopLivePlayAtHits(parts: Parts): () => void {
  const { timeline, transport, breakpoints, notices } = parts;
  let searching: AbortController | undefined;

  /** Begins at the frame that has just run, and goes on until it has caught up with play. */
  async function search(signal: AbortSignal): Promise<void> {
    for (let searched = timeline.frame - 1; searched < timeline.frame; ) {
      const [{ stopping }, { frame, recording }] = [breakpoints, timeline];
      const from = { frame: Math.max(searched, recording.start) };
      const hit = await inspectorOf(timeline).nextHit(stopping, from, { signal, until: { frame } });
      // A crash ends live play too, but a hit that came before it is still the place to stop.
      if (signal.aborted || (transport.mode !== "live" && !timeline.error)) return;
      if (hit) return void (await goToStop(parts, { ...stopAtHit(hit, stopping), wasLive: true }));
      searched = frame;
    }
  }

  function follow(): void {
    if (transport.mode !== "live" || breakpoints.stopping.length === 0) {
      searching?.abort();
      searching = undefined;
    } else if (!searching) {
      const stop = new AbortController();
      searching = stop;
      search(stop.signal)
        .catch((error) => stop.signal.aborted || notices.report(error))
        .finally(() => {
          if (searching === stop) searching = undefined;
        });
    }
  }

  const end = timeline.listen(follow);
  return () => {
    end();
    searching?.abort();
  };
}
