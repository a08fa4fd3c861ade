// Decodes what a terminal sends, a byte to a character: plain keys, the keypad, kitty's key events, xterm's two forms
// of mouse report, focus reports, and replies.

export interface KeyEvent {
  type: "key";
  /** A character in lower case, or `up`, `down`, `left`, `right`, `left shift`, or `keypad ` and a character. */
  key: string;
  /** Only kitty's protocol reports the last two. Elsewhere a repeat looks like a press. */
  action: "press" | "repeat" | "release";
  shift: boolean;
  control: boolean;
}

export type TerminalEvent =
  | KeyEvent
  /** `button` is 0 for left, 1 for middle, 2 for right, or NO_BUTTON. Columns and rows count from 1. */
  | { type: "mouse"; column: number; row: number; button: number; action: "press" | "move" | "release" }
  | { type: "blur" }
  /** The terminal will report keys as they are released. */
  | { type: "releases" }
  /** The answer to a status request. */
  | { type: "ready" };

export const NO_BUTTON = 3;

const ESCAPE = "\x1b";
/** By the final byte of their sequences. The keypad's 5 sends E when Num Lock is off. */
const CURSOR_KEYS: Record<string, string> = { A: "up", B: "down", C: "right", D: "left", E: "keypad 5" };
/** What follows `ESC O` for the keypad's keys, in application mode. */
const KEYPAD: Record<string, string> = { x: "8", t: "4", u: "5", v: "6", j: "*", n: ".", m: "-", M: "\r" };
/** kitty's numbers for keys that have no character. Each of the keypad's goes by its place, with Num Lock on or off. */
const KITTY_KEYS: Record<number, string> = {
  57403: "keypad 4",
  57404: "keypad 5",
  57405: "keypad 6",
  57407: "keypad 8",
  57409: "keypad .",
  57411: "keypad *",
  57412: "keypad -",
  57414: "keypad \r",
  57417: "keypad 4",
  57418: "keypad 6",
  57419: "keypad 8",
  57426: "keypad .",
  57427: "keypad 5",
  57441: "left shift",
};
const ACTIONS = ["press", "repeat", "release"] as const;
/** What follows an escape in a control sequence. Without its final byte it is the start of one, cut short. */
const SEQUENCE = /^(?:([[O])([0-?]{0,64})([@-~]|$)|$)/;

/**
 * The old form of mouse report: three numbers, each a byte with 32 added, or 0 for a place too far for a byte. A control
 * character cuts it short, so that Ctrl+C is always heard.
 */
const OLD_MOUSE_REPORT = /^\[M([\0 -\xff]{0,3})/;

function keyEvent(key: string, modifiers: number, action = 1): KeyEvent {
  return {
    type: "key",
    key,
    action: ACTIONS[action - 1] ?? "press",
    shift: !!(modifiers & 1),
    control: !!(modifiers & 4),
  };
}

function plainKey(character: string): KeyEvent {
  const code = character.charCodeAt(0);
  const isControl = code >= 1 && code < 32 && !"\r\t".includes(character);
  return isControl ? keyEvent(String.fromCharCode(code + 64).toLowerCase(), 4) : keyEvent(character.toLowerCase(), 0);
}

function mouseEvent([code, column, row]: number[], isRelease: boolean): TerminalEvent | undefined {
  const isWheel = code >= 64;
  if (isWheel || !(column >= 0 && row >= 0)) return undefined;
  const button = code & 3;
  const action = code & 32 && !isRelease ? "move" : isRelease || button === NO_BUTTON ? "release" : "press";
  return { type: "mouse", column, row, button, action };
}

function oldMouseEvent(bytes: string): TerminalEvent | undefined {
  const numbers = Array.from(bytes, (byte) => (byte.charCodeAt(0) || 256) - 32);
  return mouseEvent(numbers, false);
}

function sequenceEvent(introducer: string, parameters: string, final: string): TerminalEvent | undefined {
  if (introducer === "O" && !CURSOR_KEYS[final])
    return KEYPAD[final] ? keyEvent(`keypad ${KEYPAD[final]}`, 0) : undefined;
  if (parameters[0] === "<") return mouseEvent(parameters.slice(1).split(";").map(Number), final === "m");
  if (parameters[0] === "?") return final === "u" && Number(parameters.slice(1)) & 2 ? { type: "releases" } : undefined;
  if (final === "n") return { type: "ready" };
  if (final === "O") return { type: "blur" };

  const [[code, , codeOnUsLayout], [modifiers, action] = [1]] = parameters
    .split(";")
    .map((field) => field.split(":").map(Number));
  // On a Cyrillic or Greek layout, a key goes by the Latin letter in its place.
  const character = final === "u" && String.fromCharCode(code > 127 && codeOnUsLayout ? codeOnUsLayout : code);
  const key = ("u~".includes(final) && KITTY_KEYS[code]) || character || CURSOR_KEYS[final];
  return key ? keyEvent(key, (modifiers || 1) - 1, action) : undefined;
}

/** Reads the sequence at the start of what followed an escape. */
function readSequence(part: string): { length: number; isWhole: boolean; event?: TerminalEvent } {
  const [report, bytes] = OLD_MOUSE_REPORT.exec(part) ?? [];
  if (report) return { length: report.length, isWhole: bytes?.length === 3, event: oldMouseEvent(bytes ?? "") };
  const [sequence = "", introducer, parameters, final] = SEQUENCE.exec(part) ?? [];
  return {
    length: sequence.length,
    isWhole: !!final,
    event: final ? sequenceEvent(introducer, parameters, final) : undefined,
  };
}

export class EventDecoder {
  /** The start of a sequence whose end is still on its way. */
  #pending = "";

  *decode(chunk: string): Generator<TerminalEvent> {
    const [plain, ...escaped] = (this.#pending + chunk).split(ESCAPE);
    this.#pending = "";
    yield* Array.from(plain, plainKey);
    for (const [i, part] of escaped.entries()) {
      const { length, isWhole, event } = readSequence(part);
      if (!isWhole && length === part.length && i === escaped.length - 1) this.#pending = ESCAPE + part;
      if (event) yield event;
      yield* Array.from(part.slice(length), plainKey);
    }
  }
}
