// Keeps the breakpoints and the watched expressions for as long as the tab is open, so that a reload loses none.
import { effect } from "@preact/signals-core";
import { findWritesAgain } from "./controller/breaking.js";
import type { Controller } from "./controller/controller.js";

const KEY = "cartwheel/breakpoints";

/** `game` says what is open, so that another game starts with none. Returns the function that ends the keeping. */
export function keepChoices(controller: Controller, game: string): () => void {
  const { timeline, breakpoints, view, shown } = controller;
  const key = `${KEY}/${game}`;
  try {
    const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
    if (kept) {
      breakpoints.replace(() => false, kept.breakpoints);
      view.set({ watches: kept.watches });
      if (kept.build !== timeline.cartridge.prepared.hash) void findWritesAgain(controller);
    }
  } catch {
    // Storage is blocked, so nothing was kept.
  }

  let written: string | undefined;
  return effect(() => {
    const text = JSON.stringify({
      build: shown.current.recording.origin.cartridge.prepared.hash,
      // An editor sends its own again.
      breakpoints: breakpoints.all.filter(({ isEditors }) => !isEditors),
      watches: view.current.watches,
    });
    try {
      if (text !== written) sessionStorage.setItem(key, text);
    } catch {
      // They then last only until the page is left.
    }
    written = text;
  });
}
