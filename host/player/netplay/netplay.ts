// Adds netplay to a player: Invite in its menu, and what the menu offers during a match.
//
// `addNetplay(player, options)` is all that a host calls, with the match from joining.ts if the page was opened by a
// link. A match stands in for the player's own game, which waits untouched. The rules are in ../../netplay/, and this
// folder has only the page and the socket. Nothing outside it imports it but a page that can invite.
import { NETPLAY } from "../../../assembly/abi.js";
import { readSnapshot } from "../../machine/snapshot.js";
import type { MatchCartridge } from "../../netplay/shared-game.js";
import type { Replay } from "../../replay/replay.js";
import { formatReplay } from "../../replay/text.js";
import { CartError } from "../../wasm/cart-error.js";
import { toBase64 } from "../bytes.js";
import type { Clip } from "../clip.js";
import { addStyles } from "../dom.js";
import { download } from "../files.js";
import { BACK, DOOR, FILM, MENU, PEOPLE, RESTART } from "../menu/icons.js";
import { button } from "../menu/sheet.js";
import type { Player } from "../player.js";
import { Attendance } from "./attendance.js";
import { invitationPanel } from "./invitation.js";
import { linkTo, type NetplaySite, showRoom, warningFor } from "./link.js";
import { MatchPlay } from "./match-play.js";
import netplayStyles from "./netplay.css?inline";

const HEADING = { title: "In a match", text: "The game goes on while anybody else is playing." };

export interface NetplayOptions {
  site: NetplaySite;
  cartridge: MatchCartridge;
  /** The match that this page has joined. The player's own game has then not been started. */
  joined?: Attendance;
  /** What follows when the player leaves that match. */
  onGuestLeft(): unknown;
  clip?: Clip;
  signal: AbortSignal;
}

/** Resolves once the room is open, and rejects with the reason if it cannot be. */
function opened(attendance: Attendance): Promise<void> {
  return new Promise((resolve, reject) => {
    attendance.onNews = ({ kind }) => kind === "live" && resolve();
    attendance.onPoll = () => {
      const { phase } = attendance.match;
      if (phase.name === "ended") reject(phase.error);
    };
  });
}

/** `replay` gives the match so far, while there is one. */
export function addNetplay(player: Player, options: NetplayOptions): { replay(): Replay | undefined } {
  const { site, cartridge, joined, onGuestLeft, clip, signal } = options;
  const { session, sheet, view, menu } = player;
  let current: { attendance: Attendance; play: MatchPlay; page: Promise<URL> } | undefined;
  const isOwn = () => session.machine().isOwn !== false;
  const replay = () => current?.attendance.match.replay();
  const saveReplay = () => download(`${session.game.name}.replay`, formatReplay(replay() as Replay));
  const replayButton = () => button("Save replay", FILM, saveReplay);

  function enter(attendance: Attendance): void {
    const play = new MatchPlay(player, attendance, clip);
    play.onEnded = showEnd;
    current = { attendance, play, page: site.page().catch(() => new URL(location.href)) };
    Object.assign(player, { standIn: play, heading: HEADING });
    player.updateActivity();
    showRoom(attendance.ticket.room);
  }

  async function host(): Promise<void> {
    const { snapshotRefusal } = cartridge.prepared;
    if (snapshotRefusal) throw new Error(`This cartridge cannot have a snapshot: ${snapshotRefusal}.`);
    if (session.hasCrashed()) throw new Error("The game has stopped. Restart it first.");
    const cancel = button("Cancel", BACK, menu.open, "wide");
    const snapshot = session.machine().snapshot();
    sheet.show({ title: "Invite", text: "Connecting to the relay…", content: [cancel], back: menu.open });
    const attendance = await Attendance.host(site, cartridge, snapshot, isOwn());
    const error = await opened(attendance).catch((reason: Error) => reason);
    // The player may have gone back to the game meanwhile, and the snapshot is then of its past.
    const isWanted = cancel.isConnected && sheet.isOpen;
    if (error || !isWanted) attendance.leave();
    else enter(attendance);
    if (error && isWanted) throw error;
  }

  async function invite(): Promise<void> {
    try {
      if (!current) await host();
    } catch (error) {
      const content = [button("Back", BACK, menu.open), button("Try again", RESTART, invite)];
      sheet.show({ title: "Cannot invite", text: (error as Error).message, content, back: menu.open, isAlert: true });
    }
    if (!current) return;
    const { attendance, play, page } = current;
    const link = linkTo(await page, attendance.ticket.room);
    const warning = warningFor(link, site);
    sheet.show(
      invitationPanel({ link: link.href, warning, members: play.rows, notify: view.notify, close: sheet.close }),
    );
  }

  /** The host plays on alone from the last confirmed frame, if that follows from their save. */
  function playOn({ match }: Attendance): Promise<void> {
    const own = match.game?.viewpoints.own;
    const hasCrashed = match.phase.name === "ended" && match.phase.error instanceof CartError;
    if (!own || hasCrashed || !isOwn() || toBase64(own.disk) !== (session.saves.current()?.disk ?? ""))
      return session.restart();
    const snapshot = own.snapshot();
    readSnapshot(cartridge.prepared, snapshot).memory[NETPLAY] = 0;
    return session.loadState(snapshot);
  }

  function leave(): void {
    if (!current) return;
    const { attendance, play } = current;
    play.close();
    current = player.standIn = player.heading = undefined;
    showRoom();
    sheet.close();
    if (attendance === joined) onGuestLeft();
    else playOn(attendance);
  }

  function askToLeave(): void {
    const text = "Your pad goes to whoever comes next, and the others play on. Save the replay first if you want it.";
    const content = [button("Cancel", BACK, menu.open), replayButton(), button("Leave", DOOR, leave, "wide")];
    sheet.show({ title: "Leave this match?", text, content, back: menu.open });
  }

  function showEnd(error: Error): void {
    const isCrash = error instanceof CartError;
    const text = isCrash ? `${session.game.name} ${error.message}` : error.message;
    console.error(text);
    const content = [button("Leave", DOOR, leave), button("Menu", MENU, menu.open), replayButton()];
    sheet.show({
      title: isCrash ? "The game has stopped" : "This page has left the match",
      text,
      content,
      isAlert: true,
    });
  }

  addStyles(view.root, netplayStyles, signal);
  signal.addEventListener("abort", () => current?.play.close());
  const isOver = () => (current ? current.attendance.match.phase.name === "ended" : session.hasCrashed());
  player.extras.push(
    () => !isOver() && button("Invite", PEOPLE, invite, current ? "" : "wide"),
    () => current && button("Leave match", DOOR, askToLeave),
    () => current && replayButton(),
  );
  if (joined) enter(joined);
  return { replay };
}
