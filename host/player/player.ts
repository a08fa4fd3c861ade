// The player: one game with its screen, controls, sound, saves and menu.
//
// Call `startPlayer(box, game, options)`. It fills `box`, boots the game with its stored save, and runs it from the
// display's refreshes until `options.signal` aborts, which removes all that it added. The game is paused while the
// menu or the debugger is open or the tab is hidden, and a crash opens a dialog that says why.
//
// It neither fetches nor prepares a cartridge, and it reaches the debugger, the shelf and the GIF encoder only through
// its options. So each of its three hosts carries only what it offers: the page of `cartwheel play` (page/), an
// exported page (standalone.ts) and <cartwheel-player> (element.ts). It evaluates no text as code and writes no inline
// style sheet, so it runs under a strict Content Security Policy.
import type { Clip } from "./clip.js";
import { type BrowserDevices, createDevices } from "./devices.js";
import { element, listen } from "./dom.js";
import { isGameKey } from "./input/bindings.js";
import { watchPadPresses } from "./input/gamepads.js";
import { isShortcut } from "./input/keyboard.js";
import { PLAIN_HINTS } from "./legend.js";
import { BUG, GRID } from "./menu/icons.js";
import { createMenu } from "./menu/menu.js";
import { button, createSheet, isMenuButton } from "./menu/sheet.js";
import { createSession, type PlayableGame, type Session } from "./session.js";
import { createView } from "./view.js";

const MENU_KEYS = ["Escape", "Enter"];
const DEBUGGER_KEYS = ["Backquote", "F8"];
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
  /** Opens the debugger as soon as the game has booted. */
  startsInDebugger?: boolean;
  /** Goes to the shelf. */
  leave?(): void;
  /** Opens the debugger on the session's machine, and resolves as that closes. */
  debug?(devices: BrowserDevices, session: Session): Promise<void>;
}

/** Fills `box`, which must be positioned, and starts the game. */
export function startPlayer(box: ParentNode, game: PlayableGame, options: PlayerOptions): void {
  const { signal, embedded, hints = PLAIN_HINTS, warnings = [], clip, leave, debug } = options;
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
    extras: () => [debug && button("Debugger", BUG, openDebugger), leave && button("All games", GRID, leave)],
  });
  const padPresses = watchPadPresses();
  let hasFocus = !embedded;
  let isDebugging = false;
  /** Set from the closing of the debugger until a frame has run, so that a crash does not lead straight back in. */
  let wasDebugged = false;

  const focus = () => root.focus({ preventScroll: true });
  const isPaused = () => sheet.isOpen || isDebugging || document.hidden;

  function updateActivity(): void {
    if (isPaused()) session.resetClock();
    if (!isDebugging) devices.setActive(hasFocus && !isPaused());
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
    if (!wasDebugged) openDebugger();
  }

  async function openDebugger(): Promise<void> {
    if (!debug || isDebugging) return;
    devices.setActive(false);
    root.inert = isDebugging = true;
    try {
      await debug(devices, session);
      await session.resume();
    } catch (error) {
      view.notify(`Cannot open the debugger: ${(error as Error).message}`);
    }
    root.inert = isDebugging = false;
    wasDebugged = true;
    // If the game has crashed where the debugger left it, the next frame says so again.
    sheet.close();
  }

  function onKey(event: KeyboardEvent): void {
    if (isDebugging || isShortcut(event)) return;
    if (sheet.isOpen) sheet.onKey(event);
    else onKeyInGame(event);
  }

  function onKeyInGame(event: KeyboardEvent): void {
    if (event.repeat || isGameKey(event.code)) return;
    // Enter is the way to press a button that has the focus.
    if (event.code === "Enter" && event.target instanceof HTMLButtonElement) return;
    if (MENU_KEYS.includes(event.code)) menu.open();
    else if (debug && DEBUGGER_KEYS.includes(event.code)) openDebugger();
    else if (isRestartKey(event)) session.restart();
    else return;
    event.preventDefault();
  }

  /** A browser keeps to itself the Escape that ends full screen, though the player meant it as a pause. */
  function onFullScreenChange(): void {
    if (!document.fullscreenElement && hasFocus && !sheet.isOpen && !isDebugging) menu.open();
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
      if (!hasFocus || isDebugging) break;
      if (sheet.isOpen) sheet.onPad(device, control);
      else if (isMenuButton(device, control)) menu.open();
    }
    const frames = isPaused() ? 0 : session.tick(time);
    if (frames === 0) return;
    clip?.add(session.machine().memory, frames);
    wasDebugged = false;
  }

  function offerEarlierSave(): void {
    if (session.saves.current() || session.saves.others().length === 0) return;
    const text = `Another cartridge called “${game.name}” has a save here. Is this a new build of it?`;
    view.notify(text, button("See saves", "", menu.openSaves, "offer"));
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
  offerEarlierSave();
  session.restart().then(options.startsInDebugger ? openDebugger : undefined);
  requestAnimationFrame(onRefresh);
}
