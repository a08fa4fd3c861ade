// Decides whose key a press is: a dialog's, a field's, the focused panel's, the game's, or else a command's.
import { effect } from "@preact/signals-core";
import { listen } from "../player/dom.js";
import { isGameKey } from "../player/input/bindings.js";
import { keyName, offeredCommands } from "./commands.js";
import type { PanelContext } from "./context.js";
import type { Controller } from "./controller/controller.js";
import { focusOn } from "./focus.js";

/** In live play every other key may be one of the game's, or a slip of the finger beside one. */
const LIVE_KEYS = ["Escape", "F8", "`", "?", "F1", "K", "R", "P", "J", "Y", "F9", "/"];
/** Keys that a focused control needs for itself. */
const OWN_KEYS = { "input, textarea": /^(?!(Shift\+)?F\d)/, select: /^(Space|Arrow|Home|End)/, "button, a": /^Space$/ };
/** The commands that only move by frames, calls or changes. They repeat. */
const STEP_KEYS = /Arrow|^[,.<>[\]BN]$/;
/** Those that step by lines repeat too, though no faster than their answers come. */
const LINE_KEYS = /^(Shift\+)?([TVQM]|F1[01])$/;
/** How long a player takes to see that the game has stopped, and to stop pressing its buttons. */
const REACTION_MS = 600;

/**
 * Keeps a key that was meant for the game from working the debugger when play stops: one that was already down, and
 * for a moment after a crash or a breakpoint, any other. After a crash a step by frames is let through, as it loses nothing.
 */
export function guardKeys({ timeline, transport, view }: Controller, signal: AbortSignal): void {
  let pressedAfresh: string | undefined;
  let stoppedAt = timeline.error ? performance.now() : Number.NEGATIVE_INFINITY;
  let lastStop = view.current.stop;

  function noteCrash(): void {
    if (timeline.error && transport.mode === "live") stoppedAt = performance.now();
  }

  function noteBreakpoint(): void {
    const { stop } = view.current;
    if (stop !== lastStop && stop?.wasLive) stoppedAt = performance.now();
    lastStop = stop;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isLive = transport.mode === "live";
    if (!event.repeat) pressedAfresh = isLive ? undefined : event.code;
    const isHarmless = !view.current.stop?.wasLive && STEP_KEYS.test(keyName(event));
    const isReflex = performance.now() - stoppedAt < REACTION_MS && isGameKey(event.code) && !isHarmless;
    if (isLive || (event.code === pressedAfresh && !isReflex)) return;
    // A player who is hammering a button has not yet seen the stop.
    if (isReflex && !event.repeat) stoppedAt = performance.now();
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  signal.addEventListener("abort", timeline.listen(noteCrash));
  signal.addEventListener("abort", effect(noteBreakpoint));
  listen(window, "keydown", onKeyDown, signal);
}

export function handleKey(event: KeyboardEvent, context: PanelContext): void {
  const { controller } = context;
  // Many layouts need AltGr for brackets, and Windows reports it as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (event.defaultPrevented || isShortcut || controller.view.current.dialog) return;

  const name = event.code === "Backquote" && event.key === "Dead" ? "`" : keyName(event);
  const target = event.target as HTMLElement;
  if (name === "Escape" && target.matches("input")) {
    event.preventDefault();
    focusOn("screen");
    return;
  }
  if (Object.entries(OWN_KEYS).some(([controls, keys]) => target.matches(controls) && keys.test(name))) return;
  if (controller.transport.mode === "live" && !LIVE_KEYS.includes(name)) return;

  const command = offeredCommands(controller).find(({ keys }) => keys.includes(name));
  if (!command) return;
  event.preventDefault();
  const canRepeat = STEP_KEYS.test(name) || (LINE_KEYS.test(name) && controller.jobs.running.length === 0);
  if (!event.repeat || canRepeat) command.run(controller, context);
}

/** A key handler for a panel. What it takes, no command gets. */
export function onKeys(actions: Record<string, (() => unknown) | false | undefined>) {
  return (event: KeyboardEvent): void => {
    const action = actions[keyName(event)];
    if (!action || event.defaultPrevented || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };
}
