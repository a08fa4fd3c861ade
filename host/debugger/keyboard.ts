// Decides whose key a press is: a dialog's, a field's, the focused panel's, the game's, or else a command's.
import { listen } from "../player/dom.js";
import { isGameKey } from "../player/input/bindings.js";
import { focusOn, keyName, offeredCommands } from "./commands.js";
import type { PanelContext } from "./context.js";
import type { Controller } from "./controller/controller.js";

/** In live play every other key may be one of the game's, or a slip of the finger beside one. */
const LIVE_KEYS = ["Escape", "F8", "`", "?", "F1", "K", "R", "P", "J", "Y"];
/** Keys that a focused control needs for itself. */
const OWN_KEYS = { "input, textarea": /^(?!F\d)/, select: /^(Space|Arrow|Home|End)/, "button, a": /^Space$/ };
/** The commands that only take a step. They alone repeat. */
const STEP_KEYS = /Arrow|^[,.<>[\]BN]$/;
/** How long a player takes to see that the game has crashed, and to stop pressing its buttons. */
const REACTION_MS = 600;

/**
 * Keeps a key that was meant for the game from working the debugger when play stops: one that was already down, and
 * for a moment after a crash, one that would do more than take a step.
 */
export function guardKeys({ timeline, transport }: Controller, signal: AbortSignal): void {
  let pressedAfresh: string | undefined;
  let crashedAt = timeline.error ? performance.now() : Number.NEGATIVE_INFINITY;

  function noteCrash(): void {
    if (timeline.error && transport.mode === "live") crashedAt = performance.now();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isLive = transport.mode === "live";
    if (!event.repeat) pressedAfresh = isLive ? undefined : event.code;
    const isReflex =
      performance.now() - crashedAt < REACTION_MS && isGameKey(event.code) && !STEP_KEYS.test(keyName(event));
    if (isLive || (event.code === pressedAfresh && !isReflex)) return;
    // A player who is hammering a button has not yet seen the crash.
    if (isReflex && !event.repeat) crashedAt = performance.now();
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  signal.addEventListener("abort", timeline.listen(noteCrash));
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
  if (!event.repeat || STEP_KEYS.test(name)) command.run(controller, context);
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
