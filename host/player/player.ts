// The player: one game with its screen, controls, sound, saves and menu.
//
// `createPlayer(box, game, options)` fills `box`, and `player.start()` boots the game with its stored save. It
// runs from the display's refreshes until `options.signal` aborts, which removes all that it added. The game is paused
// while the menu or the debugger is open or the tab is hidden, and a crash opens a dialog that says why.
//
// It neither fetches nor prepares a cartridge, and knows nothing of the debugger, the shelf or netplay, which add
// themselves to a `Player`. So each of its three hosts carries only what it offers: the page of `cartwheel play` (page/),
// an exported page (standalone.ts) and <cartwheel-player> (element.ts). It evaluates no text as code and writes no inline
// style sheet, so it runs under a strict Content Security Policy.
import type { Clip } from "./clip.js";
import { type BrowserDevices, createDevices } from "./devices.js";
import { element, listen } from "./dom.js";
import { isGameKey } from "./input/bindings.js";
import { watchPadPresses } from "./input/gamepads.js";
import { isShortcut } from "./input/keyboard.js";
import { PLAIN_HINTS } from "./legend.js";
import { createMenu, type Menu, type MenuAdditions } from "./menu/menu.js";
import { button, createSheet, isMenuButton, type Sheet } from "./menu/sheet.js";
import { createSession, type PlayableGame, type Session } from "./session.js";
import { createView, type PlayerView } from "./view.js";

const MENU_KEYS = ["Escape", "Enter"];
/** Picks the warnings that explain a blank screen. The others are for the game's author. */
const BLANK_SCREEN = /own memory|update/;

/** Games name R by its letter. A layout with no Latin letters has only its position. */
const isRestartKey = ({ key, code }: KeyboardEvent) => /^r$/i.test(key) || (code === "KeyR" && key > "~");

export interface PlayerOptions {
  /** Ends the player. */
  signal: AbortSignal;
  /** It shares its page, so it takes input and makes sound only while it has the focus. */
  embedded?: boolean;
  /** What the d-pad, X and Z do in this game. */
  hints?: string[];
  /** `Prepared.warnings`. Those that explain a blank screen are shown. */
  warnings?: string[];
  /** Offers a GIF. An exported page has no room for the encoder. */
  clip?: Clip;
}

/** Something that runs in place of the player's own game, and that a pause does not stop: a match. */
export interface StandIn {
  /** Runs the frames that are due at a refresh of the display. */
  tick(refreshTime: number): void;
  /** Hears whether the player is away from the game, whenever that may have changed. */
  setPaused(isPaused: boolean): void;
  /** Answers the key for restarting. */
  restart(): void;
}

/** A player's parts, and the places where a host adds to it. */
export interface Player extends MenuAdditions {
  readonly devices: BrowserDevices;
  readonly view: PlayerView;
  readonly session: Session;
  readonly sheet: Sheet;
  readonly menu: Menu;
  /** Boots the player's own game. */
  start(): Promise<void>;
  standIn?: StandIn;
  /** While this is set, something else has the page's keys and the devices. Call `updateActivity` after a change. */
  isCovered?: boolean;
  updateActivity(): void;
  /** Hears each key that neither the game nor the player takes, and returns whether it does. */
  onKey?(code: string): boolean;
  onCrash?(): void;
  /** Hears that frames of the player's own game have run. */
  onFrames?(): void;
}

/** Fills `box`, which must be positioned. */
export function createPlayer(box: ParentNode, game: PlayableGame, options: PlayerOptions): Player {
  const { signal, embedded, hints = PLAIN_HINTS, warnings = [], clip } = options;
  const root = element("div.console", { tabIndex: 0, role: "application", ariaLabel: game.name });
  box.append(root);
  const scope = embedded ? root : window;
  const devices = createDevices(scope, signal);
  const view = createView(game.name, hints, devices, root, signal);
  const session = createSession(game, devices, view, onCrash, signal);
  const sheet = createSheet(onSheetToggle);
  const menu = createMenu({
    session,
    sheet,
    view,
    fullScreenTarget: embedded ? root : document.documentElement,
    clip,
    additions: () => player,
  });
  const player: Player = { devices, view, session, sheet, menu, start, updateActivity, extras: [] };
  const padPresses = watchPadPresses();
  let hasFocus = !embedded;

  const focus = () => root.focus({ preventScroll: true });
  const isPaused = () => sheet.isOpen || player.isCovered || document.hidden;

  function updateActivity(): void {
    if (isPaused()) session.resetClock();
    if (!player.isCovered) devices.setActive(hasFocus && !isPaused());
    player.standIn?.setPaused(isPaused());
  }

  function onSheetToggle(): void {
    view.setCovered(sheet.isOpen);
    if (!sheet.isOpen) focus();
    updateActivity();
  }

  function onCrash(error: Error): void {
    if (signal.aborted) return;
    console.error(error.message);
    menu.showCrash(error.message);
    player.onCrash?.();
  }

  function onKey(event: KeyboardEvent): void {
    if (player.isCovered || isShortcut(event)) return;
    if (sheet.isOpen) sheet.onKey(event);
    else onKeyInGame(event);
  }

  function onKeyInGame(event: KeyboardEvent): void {
    if (event.repeat || isGameKey(event.code)) return;
    // Enter is the way to press a button that has the focus.
    if (event.code === "Enter" && event.target instanceof HTMLButtonElement) return;
    if (MENU_KEYS.includes(event.code)) menu.open();
    else if (isRestartKey(event)) (player.standIn ?? session).restart();
    else if (!player.onKey?.(event.code)) return;
    event.preventDefault();
  }

  /** A browser keeps to itself the Escape that ends full screen, though the player meant it as a pause. */
  function onFullScreenChange(): void {
    if (!document.fullscreenElement && hasFocus && !sheet.isOpen && !player.isCovered) menu.open();
  }

  /** The picture cancels the press of the mouse that would bring the focus. A finger may only be scrolling past. */
  function focusOnPress({ type, pointerType }: PointerEvent): void {
    if (!sheet.isOpen && type === (pointerType === "mouse" ? "pointerdown" : "pointerup")) focus();
  }

  function explainBlankScreen(): void {
    for (const warning of warnings) if (BLANK_SCREEN.test(warning)) view.pin(`Warning: ${warning}.`);
  }

  function onRefresh(time: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(onRefresh);
    devices.pollPads();
    for (const { device, control } of padPresses()) {
      if (!hasFocus || player.isCovered) break;
      if (sheet.isOpen) sheet.onPad(device, control);
      else if (isMenuButton(device, control)) menu.open();
    }
    player.standIn?.tick(time);
    const frames = player.standIn || isPaused() ? 0 : session.tick(time);
    if (frames === 0) return;
    clip?.add(session.machine().memory, frames);
    player.onFrames?.();
  }

  function start(): Promise<void> {
    if (!session.saves.current() && session.saves.others().length > 0) {
      const text = `Another cartridge called “${game.name}” has a save here. Is this a new build of it?`;
      view.notify(text, button("See saves", "", menu.openSaves, "offer"));
    }
    return session.restart();
  }

  view.menuButton.onclick = menu.open;
  listen(scope, "keydown", onKey, signal);
  listen(document, "visibilitychange", updateActivity, signal);
  listen(document, "fullscreenchange", onFullScreenChange, signal);
  listen(root, "pointerdown", focusOnPress);
  listen(root, "pointerup", focusOnPress);
  for (const type of embedded ? (["focusin", "focusout"] as const) : []) {
    listen(root, type, () => {
      hasFocus = type === "focusin";
      updateActivity();
    });
  }

  root.append(sheet.element);
  signal.addEventListener("abort", () => root.remove());
  if (!embedded) focus();
  updateActivity();
  explainBlankScreen();
  requestAnimationFrame(onRefresh);
  return player;
}
