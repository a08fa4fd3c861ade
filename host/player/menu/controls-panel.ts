// The panel that remaps keys and gamepads.
import { element } from "../dom.js";
import { bind, bindingsOf, buttonsOf, KEY_SETS, resetBindings, rivalsOf } from "../input/bindings.js";
import { readPads } from "../input/gamepads.js";
import { nameOf } from "../input/key-names.js";
import { BACK, DPAD, RESTART } from "./icons.js";
import { button, type SheetPanel } from "./sheet.js";

/** In the order of `BUTTONS`. */
const BUTTON_NAMES = ["Up", "Down", "Left", "Right", "Button X", "Button Z"];

const ownerOf = (device: string) => device.replace(" keys", "");

export function controlsPanel(notify: (message: string) => void, back: () => void): SheetPanel {
  let device = KEY_SETS[0];
  /** The button that waits for its new control, or -1. */
  let waiting = -1;

  const deviceName = element("span");
  const chooser = button("", DPAD, nextDevice, "wide");
  chooser.append(deviceName, element("small", {}, "Next device"));
  const values = BUTTON_NAMES.map(() => element("small", { ariaLive: "polite" }));
  const rows = BUTTON_NAMES.map((name, index) => {
    const row = button(name, "", () => refresh(index), "wide");
    row.append(values[index]);
    return row;
  });

  function nextDevice(): void {
    const devices = [...new Set([...KEY_SETS, ...readPads().map((pad) => pad.device)])];
    device = devices[(devices.indexOf(device) + 1) % devices.length];
    refresh();
  }

  function refresh(index = -1): void {
    waiting = index;
    deviceName.textContent = device;
    bindingsOf(device).forEach((bound, row) => {
      rows[row].classList.toggle("primary", row === waiting);
      values[row].textContent = row === waiting ? "Press it now…" : bound.map(nameOf).join(" · ") || "None";
    });
  }

  /** Says what a change did, and which buttons now have nothing to press them. */
  function report(change: string): void {
    const gaps = rivalsOf(device).map((rival) => {
      const unbound = BUTTON_NAMES.filter((_, index) => bindingsOf(rival)[index].length === 0);
      return unbound.length > 0 ? ` ${ownerOf(rival)} has nothing for ${unbound.join(", ")}.` : "";
    });
    const message = change + gaps.join("");
    if (message) notify(message);
  }

  function assign(control: string): void {
    const loser = rivalsOf(device).find((rival) => rival !== device && buttonsOf(rival, [control]));
    bind(device, waiting, control);
    report(loser ? `Took ${nameOf(control)} from ${ownerOf(loser)}.` : "");
  }

  function reset(): void {
    resetBindings(device);
    report(`Reset ${device}.`);
    refresh();
  }

  refresh();
  return {
    title: "Controls",
    text: "Choose a button, then press what should work it. A gamepad is listed once you have pressed one of its buttons.",
    content: [chooser, ...rows, button("Back", BACK, back), button("Reset", RESTART, reset)],
    back,
    intercept(control, pad) {
      if (waiting < 0) return false;
      // Escape and Tab stay the way out, and so does a press on any other device.
      const isOurs = pad ? pad === device : KEY_SETS.includes(device) && !["", "Escape", "Tab"].includes(control);
      if (isOurs) assign(control);
      refresh();
      return true;
    },
  };
}
