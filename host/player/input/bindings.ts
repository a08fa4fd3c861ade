// Which controls press which button. A device is a set of keys or a model of gamepad; a control is a key's position
// (`KeyboardEvent.code`) or a part of a pad (see gamepads.ts).
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_UP } from "../../../assembly/abi.js";
import { changeSettings, settings } from "../stored/settings.js";

/** A device's bindings are a list of controls for each of these, in this order. */
export const BUTTONS = [BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_A, BUTTON_B];

/** The keyboard's devices, by player. */
export const KEY_SETS = ["Player 1 keys", "Player 2 keys", "Player 3 keys"];

/** WASM-4's keys, which its games name in their instructions. */
const DEFAULT_KEYS = [
  [
    ["ArrowUp"],
    ["ArrowDown"],
    ["ArrowLeft"],
    ["ArrowRight"],
    ["KeyX", "Space", "KeyV", "Period"],
    ["KeyZ", "KeyC", "Comma"],
  ],
  [["KeyE"], ["KeyD"], ["KeyS"], ["KeyF"], ["KeyA", "KeyQ"], ["ShiftLeft", "Tab"]],
  [
    ["Numpad8"],
    ["Numpad5"],
    ["Numpad4"],
    ["Numpad6"],
    ["NumpadMultiply", "NumpadDecimal"],
    ["NumpadSubtract", "NumpadEnter"],
  ],
];

/** By player, the shorter defaults for X and Z that release 0.1 stored beside any key that was remapped. */
const EARLY_DEFAULTS = [
  ["KeyX,Space", "KeyZ,KeyC"],
  ["KeyA", "KeyQ"],
];
const FIRST_ACTION = 4;

/** The standard layout's d-pad, left stick and face buttons, and the hat switch of pads that have no standard one. */
const DEFAULT_PAD = [
  ["Button 12", "Axis 1-", "Hat up"],
  ["Button 13", "Axis 1+", "Hat down"],
  ["Button 14", "Axis 0-", "Hat left"],
  ["Button 15", "Axis 0+", "Hat right"],
  ["Button 0", "Button 3"],
  ["Button 1", "Button 2"],
];

/** A stored key always wins. A button that the user has not chosen keys for also gets the defaults that are free. */
export function bindingsOf(device: string): string[][] {
  const stored = settings.bindings[device];
  const player = KEY_SETS.indexOf(device);
  if (player < 0) return stored ?? DEFAULT_PAD;
  const taken = KEY_SETS.flatMap((each) => settings.bindings[each] ?? []).flat();
  return DEFAULT_KEYS[player].map((defaults, index) => {
    const keys = stored?.[index] ?? [];
    const isChosen = keys.length > 0 && keys.join() !== EARLY_DEFAULTS[player]?.[index - FIRST_ACTION];
    return isChosen ? keys : [...keys, ...defaults.filter((key) => !taken.includes(key))];
  });
}

export function buttonsOf(device: string, controls: string[]): number {
  const isHeld = (control: string) => controls.includes(control);
  return bindingsOf(device).reduce((sum, bound, index) => (bound.some(isHeld) ? sum | BUTTONS[index] : sum), 0);
}

export const isGameKey = (code: string): boolean => KEY_SETS.some((device) => buttonsOf(device, [code]));

/** The devices that compete with this one for controls, itself included. The sets of keys share one keyboard. */
export const rivalsOf = (device: string): string[] => (KEY_SETS.includes(device) ? KEY_SETS : [device]);

/** Makes `control` the one control of the button at `index`, and takes it from any other. */
export function bind(device: string, index: number, control: string): void {
  const bindings = { ...settings.bindings, [device]: bindingsOf(device) };
  for (const rival of rivalsOf(device)) {
    bindings[rival] &&= bindings[rival].map((bound) => bound.filter((each) => each !== control));
  }
  bindings[device][index] = [control];
  changeSettings({ bindings });
}

export function resetBindings(device: string): void {
  const bindings = { ...settings.bindings };
  delete bindings[device];
  changeSettings({ bindings });
}
