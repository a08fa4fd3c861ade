// The keyboard. Keys go by position, so the same fingers work on any layout.
import type { InputLatch } from "../../shim/input-latch.js";
import { listen } from "../dom.js";
import { buttonsOf, KEY_SETS } from "./bindings.js";

/** With one of these held, a key belongs to the browser. */
export const isShortcut = (event: KeyboardEvent): boolean => event.ctrlKey || event.altKey || event.metaKey;

/** Takes the keys pressed within `scope`, while `isActive`. */
export function watchKeyboard(
  scope: EventTarget,
  latch: InputLatch,
  isActive: () => boolean,
  signal?: AbortSignal,
): void {
  function onDown(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (!isActive() || isShortcut(event) || target.matches?.("input,textarea,select")) return;
    // Tab must still lead out of a player that shares its page, and through the debugger's dialog.
    if (event.code === "Tab" && (scope !== window || target.closest?.("dialog"))) return;
    KEY_SETS.forEach((device, player) => {
      const buttons = buttonsOf(device, [event.code]);
      if (buttons === 0) return;
      event.preventDefault();
      latch.setButtons(event.code, buttons, player);
    });
  }

  function onUp(event: KeyboardEvent): void {
    for (const player of KEY_SETS.keys()) latch.setButtons(event.code, 0, player);
    // macOS reports no release of other keys while Command is down.
    if (event.key === "Meta") latch.releaseAll();
  }

  listen(scope, "keydown", onDown, signal);
  listen(window, "keyup", onUp, signal);
}
