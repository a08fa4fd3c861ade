// Decodes what a terminal sends: plain keys, kitty's key events, xterm's mouse and focus reports, and replies.

export interface KeyEvent {
  type: "key";
  /** A character in lower case, or `up`, `down`, `left` or `right`. */
  key: string;
  /** Only kitty's protocol reports the last two. Elsewhere a repeat looks like a press. */
  action: "press" | "repeat" | "release";
  shift: boolean;
  control: boolean;
}

export type TerminalEvent =
  | KeyEvent
  /** `button` is 0 for left, 1 for middle, 2 for right and 3 for none. Columns and rows count from 1. */
  | { type: "mouse"; column: number; row: number; button: number; action: "press" | "move" | "release" }
  | { type: "blur" }
  /** The terminal will report keys as they are released. */
  | { type: "releases" }
  /** The answer to a status request. */
  | { type: "ready" };

const ESCAPE = "\x1b";
const ARROWS: Record<string, string> = { A: "up", B: "down", C: "right", D: "left" };
const ACTIONS = ["press", "repeat", "release"] as const;
/** What follows an escape in a control sequence. Without its final byte it is the start of one, cut short. */
const SEQUENCE = /^(?:([[O])([0-?]{0,64})([@-~]|$)|$)/;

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

function mouseEvent(parameters: string, final: string): TerminalEvent | undefined {
  const [code, column, row] = parameters.split(";").map(Number);
  const isWheel = code >= 64;
  if (isWheel || !(column >= 0 && row >= 0)) return undefined;
  const action = final === "m" ? "release" : code & 32 ? "move" : "press";
  return { type: "mouse", column, row, button: code & 3, action };
}

function sequenceEvent(parameters: string, final: string): TerminalEvent | undefined {
  if (parameters[0] === "<") return mouseEvent(parameters.slice(1), final);
  if (parameters[0] === "?") return final === "u" && Number(parameters.slice(1)) & 2 ? { type: "releases" } : undefined;
  if (final === "n") return { type: "ready" };
  if (final === "O") return { type: "blur" };

  const [[code, , codeOnUsLayout], [modifiers, action] = [1]] = parameters
    .split(";")
    .map((field) => field.split(":").map(Number));
  // On a Cyrillic or Greek layout, a key goes by the Latin letter in its place.
  const character = final === "u" && String.fromCharCode(code > 127 && codeOnUsLayout ? codeOnUsLayout : code);
  const key = character || ARROWS[final];
  return key ? keyEvent(key, (modifiers || 1) - 1, action) : undefined;
}

export class EventDecoder {
  /** The start of a sequence whose end is still on its way. */
  #pending = "";

  *decode(chunk: string): Generator<TerminalEvent> {
    const [plain, ...escaped] = (this.#pending + chunk).split(ESCAPE);
    this.#pending = "";
    yield* Array.from(plain, plainKey);
    for (const [i, part] of escaped.entries()) {
      const [sequence = "", , parameters, final] = SEQUENCE.exec(part) ?? [];
      if (!final && sequence === part && i === escaped.length - 1) this.#pending = ESCAPE + part;
      const event = final && sequenceEvent(parameters, final);
      if (event) yield event;
      yield* Array.from(part.slice(sequence.length), plainKey);
    }
  }
}
