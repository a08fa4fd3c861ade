// Plays a match in the player, in place of its own game: frames, sound, traces, the host's save, and who is in.
import type { Input, Tones } from "../../machine/machine.js";
import type { MatchNews } from "../../netplay/match.js";
import type { SharedGame } from "../../netplay/shared-game.js";
import { PADS } from "../../netplay/transport.js";
import { noInput } from "../../replay/input-log.js";
import { type Loop, loopAround } from "../../shim/loop.js";
import type { Clip } from "../clip.js";
import { element } from "../dom.js";
import { button } from "../menu/sheet.js";
import type { Player, StandIn } from "../player.js";
import type { Attendance } from "./attendance.js";
import { nameOfMember, showRows, showTags } from "./members-list.js";

export class MatchPlay implements StandIn {
  /** The members, for a panel to show. */
  readonly rows = element("ul.members", { ariaLabel: "Players and their delay" });
  /** Hears that the match has ended by itself, again each time that the player returns to it. */
  onEnded?: (error: Error) => void;
  readonly #tags = element("ul.tags", { ariaLabel: "Players" });
  readonly #player: Player;
  readonly #attendance: Attendance;
  readonly #clip?: Clip;
  readonly #output: { memory: Uint8Array; tones: Tones };
  #loop?: Loop;
  #isPaused = true;
  #isEndShown = false;
  #pinned: { text?: string; remove?(): void } = {};

  constructor(player: Player, attendance: Attendance, clip?: Clip) {
    this.#player = player;
    this.#attendance = attendance;
    this.#clip = clip;
    const { devices, view, session } = player;
    const { match, ticket } = attendance;
    const { prediction, cartridge } = match.game as SharedGame;
    const output = { memory: prediction.memory, tones: match.tick() };
    this.#output = output;

    attendance.onPoll = () => this.#refresh();
    attendance.onNews = (news) => this.#tell(news);
    attendance.onConfirmed = ({ traces, disk, diskBefore }) => {
      for (const line of traces) console.log(line);
      if (ticket.hostOf === cartridge.prepared.hash) session.keep(disk, diskBefore);
    };
    const step = () => {
      output.tones = match.tick(this.#isPaused ? undefined : this.#read);
    };
    // The match reads input itself, since a frame that stalls must leave a press in the latch.
    loopAround(step, output, {
      now: devices.now,
      readInput() {},
      play: (samples) => this.#isPaused || devices.play(samples),
      present: (memory) => view.present(memory, this.#pad),
    }).then((loop) => {
      this.#loop = loop;
    });
    view.menuButton.before(this.#tags);
    this.#refresh();
  }

  tick(refreshTime: number): void {
    const frames = this.#loop?.tick(refreshTime) ?? 0;
    this.#clip?.add(this.#output.memory, frames);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused && !this.#isPaused) this.#attendance.match.rest(this.#read);
    if (!isPaused) this.#isEndShown = false;
    this.#isPaused = isPaused;
  }

  restart(): void {
    this.#player.view.notify("A match cannot be restarted. Leave it first, from the menu.");
  }

  close(): void {
    this.#attendance.leave();
    this.#tags.remove();
    this.#pinned.remove?.();
    this.#player.view.root.classList.remove("watching");
  }

  get #pad(): number {
    const { member = 0 } = this.#attendance.match;
    return member < PADS ? member : 0;
  }

  readonly #read = (): Input => {
    const { mouse } = noInput();
    const input = { gamepads: new Uint8Array(PADS), mouse };
    this.#player.devices.readInput(input);
    return input;
  };

  #refresh(): void {
    const { phase, members, member = 0 } = this.#attendance.match;
    const isLive = phase.name === "live";
    showTags(this.#tags, isLive ? members : []);
    showRows(this.rows, isLive ? members : []);
    const isWatching = member >= PADS;
    this.#player.view.root.classList.toggle("watching", isWatching);

    if (phase.name === "connecting") this.#pin(phase.reason && `${phase.reason} Reconnecting…`);
    else if (phase.name === "fetching")
      this.#pin(phase.isUnanswered ? "Waiting for a player to come back…" : this.#pinned.text);
    else if (!isLive || !isWatching) this.#pin();
    else if (members.filter((each) => each.member < PADS).length === PADS)
      this.#pin("All four pads are taken, so you are watching.");
    else this.#pin("A pad is free.", () => this.#attendance.takePad());

    if (phase.name !== "ended" || !phase.error || this.#isEndShown || this.#player.isCovered) return;
    this.#isEndShown = true;
    this.onEnded?.(phase.error);
  }

  #pin(text?: string, takePad?: () => void): void {
    if (text === this.#pinned.text) return;
    this.#pinned.remove?.();
    this.#pinned = {
      text,
      remove: text ? this.#player.view.pin(text, takePad && button("Take it", "", takePad)) : undefined,
    };
  }

  #tell(news: MatchNews): void {
    const { notify } = this.#player.view;
    this.#refresh();
    if (news.kind === "joined") notify(`${nameOfMember(news.member)} has joined.`);
    else if (news.kind === "left") {
      const isPadKept = this.#attendance.match.members.some(({ member }) => member === news.member);
      notify(`${nameOfMember(news.member)} ${isPadKept ? "is disconnected" : "has left"}.`);
    } else if (news.kind !== "live") {
      const text =
        news.kind === "diverged"
          ? `${nameOfMember(news.member)}’s game diverged from the others, and is being repaired.`
          : "Your game diverged from the others, and has been repaired.";
      console.warn(text);
      notify(text);
    }
  }
}
