// The terminal as a Board: keys and mouse in, coloured blocks out. It has no sound.
import { MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT } from "../../assembly/abi.js";
import type { Board, BoardInput } from "../shim/board.js";
import { InputLatch } from "../shim/input-latch.js";
import { type KeyEvent, NO_BUTTON, type TerminalEvent } from "./events.js";
import { Keyboard } from "./keyboard.js";
import { pixelUnder } from "./layout.js";
import type { SaveFile } from "./save-file.js";
import { Tty } from "./tty.js";
import { TerminalWindow } from "./window.js";

const MOUSE_BUTTONS = [MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT];

export class TerminalBoard implements Board {
  readonly #saveFile: SaveFile;
  readonly #onEnd: (signal?: NodeJS.Signals) => void;
  readonly tty: Tty;
  /** Whether the arrows move the pointer. */
  isPointing = false;
  /** Set by the R key, for whoever boots the cartridge to clear. */
  wantsRestart = false;
  #isPaused = false;
  readonly #latch = new InputLatch();
  readonly #keyboard = new Keyboard(this.#latch);
  #window = new TerminalWindow(0, 0);
  #picture?: Uint8Array;
  #isStale = false;

  /** `onEnd` is given the signal that ends the game, or nothing when the player quits. */
  constructor(saveFile: SaveFile, onEnd: (signal?: NodeJS.Signals) => void) {
    this.#saveFile = saveFile;
    this.#onEnd = onEnd;
    this.tty = new Tty({
      onEvent: (event) => this.#onEvent(event),
      onReset: () => this.#redraw(),
      onSuspend: () => saveFile.flush(),
      onSignal: onEnd,
    });
  }

  /** A game that cannot be seen waits. */
  get isRunning(): boolean {
    return this.tty.isOurs && !this.#isPaused && !!this.#window.layout;
  }

  now(): number {
    return performance.now();
  }

  readInput(input: BoardInput): void {
    this.#keyboard.expire(this.now());
    this.#latch.read(input);
  }

  present(memory: Uint8Array): void {
    this.#picture = memory;
    this.#isStale = true;
  }

  load(): Uint8Array {
    return this.#saveFile.load();
  }

  save(disk: Uint8Array): void {
    this.#saveFile.save(disk);
  }

  /** Writes the save if that is due, and sends the newest picture, unless the terminal is still busy with older ones. */
  flush(): void {
    const noticeBefore = this.#saveFile.notice;
    this.#saveFile.tend(this.now());
    const { notice } = this.#saveFile;
    this.#isStale ||= notice !== noticeBefore;
    if (!this.#isStale || !this.tty.isOurs || this.tty.isBusy) return;
    this.#isStale = false;
    const notices = notice ? [notice] : [];
    if (this.#isPaused) notices.push("PAUSED");
    if (this.isPointing) notices.push("POINTER");
    const text = this.#window.update(this.#picture, notices);
    // Terminals that know these brackets show the update all at once.
    if (text) this.tty.write(`\x1b[?2026h${text}\x1b[?2026l`);
  }

  #redraw(): void {
    // A serial line has no size.
    this.#window = new TerminalWindow(process.stdout.columns || 80, process.stdout.rows || 24);
    this.#keyboard.releaseAll();
    this.#isStale = true;
  }

  #onEvent(event: TerminalEvent): void {
    const { layout } = this.#window;
    if (event.type === "releases") this.#keyboard.hasReleases = true;
    else if (event.type === "blur") this.#keyboard.releaseAll();
    else if (event.type === "key") this.#onKey(event);
    else if (event.type === "mouse" && layout) {
      this.#latch.moveMouse(...pixelUnder(layout, event.column, event.row));
      const isPress = event.action === "press" && this.isRunning;
      // The old form of report does not say which button was released.
      const buttons = event.action === "move" ? [] : event.button === NO_BUTTON ? [0, 1, 2] : [event.button];
      for (const button of buttons) this.#latch.setMouseButtons(button, isPress ? MOUSE_BUTTONS[button] : 0);
    }
  }

  #onKey(event: KeyEvent): void {
    if (event.action === "press") this.#obey(event.control ? `^${event.key}` : event.key);
    if (event.action === "release" || (this.isRunning && !event.control)) this.#keyboard.handle(event, this.now());
  }

  #obey(command: string): void {
    if (command === "q" || command === "^c" || command === "^d") this.#onEnd();
    else if (command === "^\\") this.#onEnd("SIGQUIT");
    else if (command === "^z") this.tty.suspend();
    else if (command === "^l") this.#redraw();
    else if (command === "p") this.#isPaused = !this.#isPaused;
    else if (command === "m") this.isPointing = !this.isPointing;
    else if (command === "r") [this.wantsRestart, this.#isPaused] = [true, false];
    this.#isStale = true;
  }
}
