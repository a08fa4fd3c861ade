// Takes over the terminal, and gives it back as it was: on quitting, on a signal, while suspended, and on a crash.
import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";
import { EventDecoder, type TerminalEvent } from "./events.js";
import { Link } from "./link.js";

/** The alternate screen, no cursor, no wrapping, a distinct keypad, mouse and focus reports, and kitty's key events. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b=\x1b[?1003h\x1b[?1006h\x1b[?1004h\x1b[>15u\x1b[?u";
const LEAVE = "\x1b[<u\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b>\x1b[?7h\x1b[m\x1b[?25h\x1b[?1049l";

const FATAL_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR2", "SIGALRM"] as const;

export interface TtyListener {
  onEvent(event: TerminalEvent): void;
  /** What was on the screen is gone, or the window has a new size. */
  onReset(): void;
  /** The program is about to stop, and may never be continued. */
  onSuspend(): void;
  /** The program must end: by this signal, or because the terminal has gone, which counts as SIGHUP. */
  onSignal(signal: NodeJS.Signals): void;
}

export class Tty {
  readonly #listener: TtyListener;
  readonly #link: Link;
  readonly #decoder = new EventDecoder();
  readonly #cleanups: (() => void)[] = [];
  /** Between the two, the terminal's last reports are read and dropped. */
  #state: "ours" | "leaving" | "theirs" = "theirs";
  /** Handovers wait their turn, so that quitting in the middle of a suspension is safe. */
  #handover = Promise.resolve();

  constructor(listener: TtyListener) {
    this.#listener = listener;
    // process.stdout would block the game whenever the terminal is behind. But a Windows console reads a descriptor's
    // bytes in its own code page, and only process.stdout gives it Unicode.
    const output: Writable =
      process.platform === "win32"
        ? process.stdout
        : createWriteStream("", { fd: process.stdout.fd, autoClose: false });
    this.#link = new Link(output.on("error", () => listener.onSignal("SIGHUP")));
  }

  get isOurs(): boolean {
    return this.#state === "ours";
  }

  get isBusy(): boolean {
    return this.#link.isBusy;
  }

  write(text: string): void {
    this.#link.write(text);
  }

  open(): void {
    const listener = this.#listener;
    for (const signal of FATAL_SIGNALS) this.#listen(process, signal, () => listener.onSignal(signal));
    this.#listen(process, "SIGTSTP", this.#onStop);
    // After a stop that cannot be caught, the shell has had the terminal.
    this.#listen(process, "SIGCONT", () => this.isOurs && this.#step(() => this.#leave().then(() => this.#enter())));
    this.#listen(process, "exit", () => this.isOurs && process.stdout.write(LEAVE));
    this.#listen(process.stdout, "resize", () => listener.onReset());
    this.#listen(process.stdin, "end", () => listener.onSignal("SIGHUP"));
    for (const end of [process.stdin, process.stdout]) this.#listen(end, "error", () => listener.onSignal("SIGHUP"));
    // The old form of mouse report has bytes that are not UTF-8, and no key of ours is beyond ASCII.
    this.#listen(process.stdin.setEncoding("latin1"), "data", (chunk) => this.#read(chunk));
    this.#enter();
  }

  /** Stops the whole job, as the terminal itself would on Ctrl+Z, and comes back when the shell continues it. */
  suspend(): void {
    if (this.isOurs && process.platform !== "win32") this.#stop(0);
  }

  async close(): Promise<void> {
    await this.#step(() => this.#leave());
    process.stdin.pause();
    for (const cleanup of this.#cleanups) cleanup();
  }

  readonly #onStop = (): void => {
    if (this.isOurs) this.#stop(process.pid);
  };

  #stop(target: number): void {
    this.#step(async () => {
      await this.#leave();
      this.#listener.onSuspend();
      process.off("SIGTSTP", this.#onStop);
      process.kill(target, "SIGTSTP");
      process.on("SIGTSTP", this.#onStop);
      this.#enter();
    });
  }

  #step(action: () => Promise<void>): Promise<void> {
    this.#handover = this.#handover.then(action);
    return this.#handover;
  }

  #enter(): void {
    process.stdin.setRawMode(true);
    this.#state = "ours";
    this.#link.write(ENTER);
    // The window may have been resized while another job had it.
    process.emit("SIGWINCH");
    this.#listener.onReset();
  }

  async #leave(): Promise<void> {
    if (!this.isOurs) return;
    this.#state = "leaving";
    this.#link.write(LEAVE);
    await this.#link.drain();
    process.stdin.setRawMode(false);
    this.#state = "theirs";
  }

  #read(chunk: string): void {
    for (const event of this.#decoder.decode(chunk)) {
      if (event.type === "ready") this.#link.onAnswer();
      else if (this.isOurs) this.#listener.onEvent(event);
    }
  }

  #listen(emitter: NodeJS.EventEmitter, name: string, handler: (value: string) => unknown): void {
    emitter.on(name, handler);
    this.#cleanups.push(() => emitter.off(name, handler));
  }
}
