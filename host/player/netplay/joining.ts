// What a guest sees between opening a link and playing: the progress, or why the match cannot be joined.
import type { GuestCartridge, MatchPhase } from "../../netplay/sync.js";
import { addStyles, element } from "../dom.js";
import { BACK, RESTART } from "../menu/icons.js";
import sheetStyles from "../menu/sheet.css?inline";
import { button, createSheet } from "../menu/sheet.js";
import viewStyles from "../view.css?inline";
import { Attendance } from "./attendance.js";
import { type NetplaySite, roomOf, showRoom } from "./link.js";
import netplayStyles from "./netplay.css?inline";

function describe(phase: MatchPhase): string {
  if (phase.name === "fetching" && phase.size > 0) return "Getting the game…";
  if (phase.name === "fetching" && phase.isUnanswered) {
    return "Nobody in this match is answering. It starts as soon as a player is back on the game’s page.";
  }
  if (phase.name !== "connecting" || !phase.reason) return "Connecting…";
  return `${phase.reason} This page keeps trying, but you may need a new link.`;
}

/**
 * Joins the match in the page's address, and resolves once the game has arrived. It resolves to nothing if the guest
 * chooses the way out, whose button says `exit`, or if `signal` aborts.
 */
export function joinMatch(
  site: NetplaySite,
  cartridge: GuestCartridge,
  exit: string,
  signal: AbortSignal,
): Promise<Attendance | undefined> {
  const shown = new AbortController();
  const sheet = createSheet(() => {});
  const root = element("div.console", {}, sheet.element);
  document.body.append(root);
  addStyles(root, viewStyles + sheetStyles + netplayStyles, shown.signal);
  const room = roomOf(location);
  const attendance = room ? Attendance.join(site, room, cartridge) : undefined;

  return new Promise((resolve) => {
    function close(joined?: Attendance): void {
      if (attendance) attendance.onPoll = attendance.onNews = undefined;
      if (!joined) attendance?.leave();
      shown.abort();
      root.remove();
      resolve(joined);
    }
    function giveUp(): void {
      showRoom();
      close();
    }
    function fail(text: string): void {
      attendance?.leave();
      const retry = room && button("Try again", RESTART, () => location.reload());
      sheet.show({ title: "Cannot join", text, content: [button(exit, BACK, giveUp), retry], isAlert: true });
    }
    signal.addEventListener("abort", () => close(), { signal: shown.signal });
    if (!attendance) return fail("This link is cut short or mistyped. Ask for it again.");

    const status = element("p", { role: "status" }, "Connecting…");
    const bar = element("progress.wide", { ariaLabel: "Download" });
    sheet.show({ title: "Joining a match", content: [status, bar, button(exit, BACK, giveUp, "wide")] });
    // The button would otherwise take the Space or Enter of somebody who is eager to play.
    sheet.element.querySelector("button")?.blur();
    attendance.onNews = ({ kind }) => kind === "live" && close(attendance);
    attendance.onPoll = () => {
      const { phase } = attendance.match;
      if (phase.name === "ended") return fail(phase.error?.message ?? "");
      if (status.textContent !== describe(phase)) status.textContent = describe(phase);
      if (phase.name === "fetching" && phase.size > 0) bar.value = phase.received / phase.size;
      else bar.removeAttribute("value");
    };
  });
}
