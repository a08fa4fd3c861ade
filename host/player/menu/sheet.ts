// The dialog that lies over a paused game. It shows one panel at a time, and works by pointer, keyboard or gamepad.
import { BUTTON_B } from "../../../assembly/abi.js";
import { type Child, element, listen } from "../dom.js";
import { buttonsOf } from "../input/bindings.js";
import { icon } from "./icons.js";
import { arrowOf, steer } from "./steer.js";

/** The panel's padding in pixels, which may stay out of sight. */
const PADDING = 16;

export interface SheetPanel {
  title: string;
  /** A sentence or two under the title. */
  text?: string;
  content: Child[];
  /** What Escape and a pad's second button do. */
  back?(): void;
  /** Bad news. It is announced, and no button has the focus, so a key that was meant for the game chooses nothing. */
  isAlert?: boolean;
  /** Sees each key (with no device) and each pad's control first, and returns whether it took it. */
  intercept?(control: string, device?: string): boolean;
}

export interface Sheet {
  element: HTMLElement;
  readonly isOpen: boolean;
  show(panel: SheetPanel): void;
  close(): void;
  onKey(event: KeyboardEvent): void;
  onPad(device: string, control: string): void;
}

export function button(label: string, picture: string, action: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { className, onclick: () => void action() }, picture && icon(picture), label);
}

/** `onToggle` is called as it opens and as it closes. */
export function createSheet(onToggle: () => void): Sheet {
  const backdrop = element("div.sheet", {
    hidden: true,
    onclick: ({ target }) => target === backdrop && shown?.back?.(),
  });
  let shown: SheetPanel | undefined;

  /** A phone draws no scroll bar, so the sheet says when there is more below. */
  function markOverflow(): void {
    const dialog = backdrop.firstElementChild;
    backdrop.classList.toggle(
      "more",
      !!dialog && dialog.scrollHeight - dialog.scrollTop > dialog.clientHeight + PADDING,
    );
  }
  listen(backdrop, "scroll", markOverflow);
  new ResizeObserver(markOverflow).observe(backdrop);

  function change(panel?: SheetPanel): void {
    shown = panel;
    backdrop.hidden = !panel;
    markOverflow();
    onToggle();
  }

  return {
    element: backdrop,
    get isOpen() {
      return !!shown;
    },
    show(panel) {
      const { title, text, content, isAlert } = panel;
      const dialog = element(
        "div.panel",
        { role: isAlert ? "alertdialog" : "dialog", ariaLabel: title, tabIndex: -1 },
        element("h2", {}, title),
        text && element("p", { role: isAlert ? "alert" : null }, text),
        ...content,
      );
      // An embedded game that crashes must not pull the focus from the rest of its page.
      const mayFocus = !!backdrop.closest(":focus-within");
      backdrop.replaceChildren(dialog);
      change(panel);
      if (mayFocus || !isAlert) (isAlert ? dialog : dialog.querySelector("button"))?.focus();
    },
    close: () => change(),
    onKey(event) {
      const arrow = arrowOf(event);
      if (event.repeat && !arrow && event.code !== "Tab") {
        // The key that opened the menu may still be down.
        event.preventDefault();
      } else if (shown?.intercept?.(event.code)) {
        event.preventDefault();
      } else if (arrow || event.code === "Escape") {
        event.preventDefault();
        if (arrow) steer(backdrop, arrow);
        else shown?.back?.();
      }
    },
    onPad(device, control) {
      if (shown?.intercept?.(control, device)) return;
      const pressed = buttonsOf(device, [control]);
      if (pressed === BUTTON_B || isMenuButton(device, control)) shown?.back?.();
      else steer(backdrop, pressed);
    },
  };
}

/** Start, in the standard layout, unless the user has given it to the game. */
export const isMenuButton = (device: string, control: string): boolean =>
  control === "Button 9" && buttonsOf(device, [control]) === 0;
