// What surrounds the picture: the stage, the touch controls, the reminder of the keys, and notices.
import { GAMEPADS, SYSTEM_FLAGS, SYSTEM_HIDE_GAMEPAD } from "../../assembly/abi.js";
import type { BrowserDevices } from "./devices.js";
import { addStyles, type Child, element, listen } from "./dom.js";
import { learnLayout } from "./input/key-names.js";
import touchStyles from "./input/touch.css?inline";
import { createTouchPad } from "./input/touch.js";
import { keyLegend } from "./legend.js";
import { icon, MENU } from "./menu/icons.js";
import sheetStyles from "./menu/sheet.css?inline";
import { createScreen, fitCanvas } from "./screen.js";
import { settings } from "./stored/settings.js";
import viewStyles from "./view.css?inline";

const NOTICE_MS_PER_LETTER = 120;

export interface PlayerView {
  root: HTMLElement;
  canvas: HTMLCanvasElement;
  menuButton: HTMLElement;
  /** The touch controls light up with the buttons of `pad`. */
  present(memory: Uint8Array, pad?: number): void;
  /** Shows a message for as long as it takes to read, with a button if one is given. */
  notify(message: string, action?: Child): void;
  /**
   * Shows a message until the function that it returns is called. It is in small print, and lies beside the picture or
   * above it where there is room, so keep it to one short sentence.
   */
  pin(message: string, action?: Child): () => void;
  fit(): void;
  /** Takes all but the notices out of reach, or gives them back, as a dialog opens and closes. */
  setCovered(covered: boolean): void;
}

/** `root` must be in its page already. `hints` say what the d-pad, X and Z do in this game. */
export function createView(
  title: string,
  hints: string[],
  devices: BrowserDevices,
  root: HTMLElement,
  signal: AbortSignal,
): PlayerView {
  const { canvas, draw } = createScreen(`The screen of ${title}`);
  const stage = element("div.stage", {}, canvas);
  const touch = createTouchPad(devices.latch, signal);
  const legend = element("dl");
  const menuButton = element("button.open", { ariaLabel: "Menu", ariaHasPopup: "dialog" }, icon(MENU));
  const body = element(
    "div.body",
    {},
    stage,
    element("header", {}, element("h1", {}, title), legend),
    touch.element,
    menuButton,
  );
  const passing = element("div.passing");
  const notices = element("div.notice", { role: "status", ariaAtomic: "false" }, passing);
  let noticeTimer = 0;

  const showKeys = () => legend.replaceChildren(...keyLegend([...hints, "Menu"]));
  const fit = () => fitCanvas(canvas, stage, settings.fill);
  const resizes = new ResizeObserver(fit);
  resizes.observe(stage);
  signal.addEventListener("abort", () => resizes.disconnect());

  // A laptop with a touch screen gets the controls once it is touched.
  root.classList.toggle("touched", matchMedia("(pointer:coarse)").matches);
  listen(root, "pointerup", ({ pointerType }) => pointerType === "touch" && root.classList.add("touched"));
  // A browser makes no click of a tap while another finger is down, as a thumb on the d-pad is.
  listen(root, "touchend", (event) => {
    const tapped = (event.target as Element).closest("button");
    if (!tapped || !event.cancelable || (event.touches.length === 0 && tapped !== menuButton)) return;
    event.preventDefault();
    tapped.click();
  });
  addStyles(root, viewStyles + touchStyles + sheetStyles, signal);
  root.append(body, notices);
  devices.watchMouse(canvas, stage);
  learnLayout().then(showKeys);

  return {
    root,
    canvas,
    menuButton,
    fit,
    present(memory, pad = 0) {
      draw(memory);
      touch.light(memory[GAMEPADS + pad]);
      root.classList.toggle("padless", (memory[SYSTEM_FLAGS] & SYSTEM_HIDE_GAMEPAD) !== 0);
    },
    notify(message, action) {
      passing.replaceChildren(element("p", {}, message, action));
      clearTimeout(noticeTimer);
      noticeTimer = window.setTimeout(() => passing.replaceChildren(), 2000 + message.length * NOTICE_MS_PER_LETTER);
    },
    pin(message, action) {
      const pinned = element("p.pinned", {}, message, action);
      passing.before(pinned);
      return () => pinned.remove();
    },
    setCovered(covered) {
      body.inert = covered;
      showKeys();
    },
  };
}
