// Keeps the adapter's controller and the page's on one recording, with the same breakpoints.
import { formatReplay, parseReplay } from "../../replay/text.js";
import { CartError } from "../../wasm/cart-error.js";
import type { Parts } from "../controller/parts.js";
import { breakpointKey, type Move, type Report } from "../editor-messages.js";
import type { PageLink } from "./page-link.js";

export class PageFollower {
  readonly #parts: Parts;
  readonly #link: PageLink;
  #turn = 0;

  constructor(parts: Parts, link: PageLink) {
    this.#parts = parts;
    this.#link = link;
  }

  get isConnected(): boolean {
    return this.#link.isConnected;
  }

  /** Sends the editor's breakpoints, and any move to make. A page that has just connected needs the recording too. */
  order(move?: Move, { withRecording = false } = {}): void {
    const { timeline, breakpoints } = this.#parts;
    this.#link.send({
      turn: move ? ++this.#turn : this.#turn,
      replay: withRecording ? formatReplay(timeline.recording.replay()) : undefined,
      breakpoints: breakpoints.all.filter(({ isEditors }) => isEditors),
      move,
    });
  }

  /**
   * Takes in the page's frames and breakpoints, and goes to its moment. If the page had yet to obey the last move, the
   * playhead stays where it was and this resolves to false.
   */
  async follow({ turn, replay, inputs, breakpoints: pages, moment }: Report): Promise<boolean> {
    const { timeline, breakpoints, jobs } = this.#parts;
    const here = timeline.moment;
    const known = breakpoints.all.filter(({ isEditors }) => !isEditors);
    if (`${known.map(breakpointKey)}` !== `${pages.map(breakpointKey)}`) {
      breakpoints.replace((each) => known.includes(each), pages);
    }
    if (replay !== undefined) {
      // Cancelling it would leave the two on different recordings, so it is not given the signal.
      await jobs.run("Following the page", ({ onProgress }) =>
        timeline.load({ replay: parseReplay(replay) }, { onProgress }),
      );
    }
    if (inputs.length > 0) await timeline.seek(timeline.recording.last);
    try {
      for (const input of inputs) timeline.step(input);
    } catch (error) {
      // The recording keeps a crash.
      if (!(error instanceof CartError)) throw error;
    }
    const isCurrent = turn === this.#turn;
    await timeline.seek(isCurrent ? moment : here);
    return isCurrent;
  }
}
