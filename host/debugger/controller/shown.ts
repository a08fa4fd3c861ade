// The moment that the panels describe. It is the playhead's, but lags while the game is running, since the panels
// cannot follow 60 frames a second.
import { signal } from "@preact/signals-core";
import { type Inspector, inspectorOf } from "../../inspect/inspector.js";
import type { Moment } from "../../timeline/moment.js";
import type { Recording } from "../../timeline/recording.js";
import type { Timeline } from "../../timeline/timeline.js";

const LAG_MS = 200;

export interface ShownMoment extends Moment {
  recording: Recording;
  inspector: Inspector;
}

export class Shown {
  readonly #timeline: Timeline;
  readonly #now: () => number;
  readonly #current;
  readonly #moves = signal(0);
  #isRunning = false;
  #updated = 0;

  constructor(timeline: Timeline, now: () => number) {
    this.#timeline = timeline;
    this.#now = now;
    this.#current = signal(this.#read());
  }

  get current(): ShownMoment {
    return this.#current.value;
  }

  /** The timeline, for the few things that follow the playhead with no lag: reading this subscribes to each move. */
  get live(): Timeline {
    void this.#moves.value;
    return this.#timeline;
  }

  setRunning(isRunning: boolean): void {
    this.#isRunning = isRunning;
    this.refresh();
  }

  /** Call it when the timeline has moved. */
  follow(): void {
    this.#moves.value++;
    const isDue = !this.#isRunning || this.#now() - this.#updated >= LAG_MS;
    if (isDue || this.#timeline.recording !== this.current.recording) this.refresh();
  }

  refresh(): void {
    this.#updated = this.#now();
    this.#current.value = this.#read();
  }

  #read(): ShownMoment {
    const timeline = this.#timeline;
    return { ...timeline.moment, recording: timeline.recording, inspector: inspectorOf(timeline) };
  }
}
