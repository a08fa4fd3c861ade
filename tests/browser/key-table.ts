// The keys of WASM-4's web runtime.
import { DOWN, LEFT, RIGHT, UP, X, Z } from "./probe.js";

const BY_PLAYER = [
  {
    ArrowUp: UP,
    ArrowDown: DOWN,
    ArrowLeft: LEFT,
    ArrowRight: RIGHT,
    KeyX: X,
    KeyV: X,
    Space: X,
    Period: X,
    KeyZ: Z,
    KeyC: Z,
    Comma: Z,
  },
  { KeyE: UP, KeyD: DOWN, KeyS: LEFT, KeyF: RIGHT, KeyA: X, KeyQ: X, ShiftLeft: Z, Tab: Z },
  {
    Numpad8: UP,
    Numpad5: DOWN,
    Numpad4: LEFT,
    Numpad6: RIGHT,
    NumpadMultiply: X,
    NumpadDecimal: X,
    NumpadSubtract: Z,
    NumpadEnter: Z,
  },
];

/** What the four gamepads hold while each key is down. */
export const WASM4_KEYS = Object.fromEntries(
  BY_PLAYER.flatMap((keys, player) =>
    Object.entries(keys).map(([key, button]) => [key, [0, 0, 0, 0].with(player, button)]),
  ),
);
