// A match's transport in a browser: a WebSocket to the relay, which connects again whenever it is lost.
import {
  EVERYONE,
  type Hello,
  MAX_MEMBERS,
  messageEvent,
  PROTOCOL_VERSION,
  REFUSAL,
  type RoomEvent,
  type Transport,
} from "../../netplay/transport.js";

/** In milliseconds. The wait between attempts doubles from the first to the last. */
const FIRST_RETRY = 200;
const LAST_RETRY = 2000;
const CONNECT_TIMEOUT = 10_000;
/** A message to everybody comes back. When nothing does for this long, the connection is dead though it looks open. */
const ECHO_TIMEOUT = 4000;

/** The relay frees the pad of a page that closes with the first code, and keeps it after the second. */
const LEAVING = 1000;
const RETURNING = 3000;
/** Trying again would not help. */
const FINAL: number[] = [REFUSAL.version, REFUSAL.roomFull, REFUSAL.replaced, REFUSAL.malformed, REFUSAL.tooLarge];

const isMember = (value: unknown) =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < MAX_MEMBERS;
const isMemberList = (value: unknown) => Array.isArray(value) && value.length <= MAX_MEMBERS && value.every(isMember);

/** The relay is trusted no more than the players are. */
function eventOf(data: string | ArrayBuffer): RoomEvent | undefined {
  if (typeof data !== "string") return messageEvent(new Uint8Array(data));
  try {
    const { you, members, kept } = JSON.parse(data);
    return isMember(you) && isMemberList(members) && isMemberList(kept)
      ? { kind: "roster", you, members, kept }
      : undefined;
  } catch {
    return undefined;
  }
}

export interface RelaySocketOptions {
  /** Asked at each connection. */
  hello(): Omit<Hello, "version">;
  onEntered(member: number): void;
  /** Gives up if the first connection fails. */
  isImpatient: boolean;
}

export class RelaySocket implements Transport {
  readonly #url: URL;
  readonly #options: RelaySocketOptions;
  #listener?: (event: RoomEvent) => void;
  #socket?: WebSocket;
  #isInRoom = false;
  #hasEntered = false;
  #retry = FIRST_RETRY;
  #timer?: ReturnType<typeof setTimeout>;
  #unansweredSince?: number;

  constructor(url: URL, options: RelaySocketOptions) {
    this.#url = url;
    this.#options = options;
  }

  listen(listener: (event: RoomEvent) => void): void {
    this.#listener = listener;
    this.#timer = setTimeout(() => this.#connect());
  }

  send(to: number, message: Uint8Array): void {
    if (!this.#isInRoom || this.#socket?.readyState !== WebSocket.OPEN) return;
    const bytes = new Uint8Array(1 + message.length);
    bytes[0] = to;
    bytes.set(message, 1);
    this.#socket.send(bytes);
    if (to !== EVERYONE || this.#unansweredSince !== undefined) return;
    this.#unansweredSince = Date.now();
    this.#timer ??= setTimeout(() => this.#checkEcho(), ECHO_TIMEOUT);
  }

  close(): void {
    this.#drop(LEAVING);
  }

  /** Leaves the room and enters it again, for a watcher who wants a pad. */
  reenter(): void {
    this.#drop(LEAVING);
    this.#lose("Taking a pad.");
  }

  #checkEcho(): void {
    const waited = Date.now() - (this.#unansweredSince ?? Date.now());
    if (waited >= ECHO_TIMEOUT) this.#lose("The relay has stopped answering.");
    else this.#timer = setTimeout(() => this.#checkEcho(), ECHO_TIMEOUT - waited);
  }

  #connect(): void {
    const { protocol, host } = this.#url;
    const unreachable = `The relay at ${host} cannot be reached.`;
    let socket: WebSocket;
    try {
      socket = new WebSocket(this.#url);
    } catch {
      const isInsecure = protocol === "ws:" && location.protocol === "https:";
      const reason = isInsecure
        ? "A page on HTTPS needs a relay on HTTPS too."
        : `This page may not use the relay at ${this.#url.origin}.`;
      this.#lose(reason, true);
      return;
    }
    this.#socket = Object.assign(socket, { binaryType: "arraybuffer" });
    this.#timer = setTimeout(() => this.#lose(unreachable), CONNECT_TIMEOUT);
    socket.onopen = () => socket.send(JSON.stringify({ version: PROTOCOL_VERSION, ...this.#options.hello() }));
    socket.onmessage = ({ data }) => this.#receive(eventOf(data));
    socket.onclose = ({ code, reason }) => {
      this.#lose(reason || (this.#isInRoom ? "The connection was lost." : unreachable), FINAL.includes(code));
    };
    // A browser tells the socket nothing of why.
    document.onsecuritypolicyviolation = ({ effectiveDirective, blockedURI, disposition }) => {
      if (effectiveDirective !== "connect-src" || disposition !== "enforce" || !blockedURI.startsWith("ws")) return;
      this.#lose(`This site’s Content Security Policy must allow “connect-src ${this.#url.origin}”.`, true);
    };
  }

  #receive(event?: RoomEvent): void {
    this.#unansweredSince = undefined;
    if (event?.kind === "roster" && !this.#isInRoom) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#isInRoom = this.#hasEntered = true;
      this.#retry = FIRST_RETRY;
      this.#options.onEntered(event.you);
    }
    if (event && this.#isInRoom) this.#listener?.(event);
  }

  #lose(reason: string, isHopeless = false): void {
    this.#drop(RETURNING);
    const isFinal = isHopeless || (this.#options.isImpatient && !this.#hasEntered);
    if (!isFinal) this.#timer = setTimeout(() => this.#connect(), this.#retry * (1 + Math.random() / 2));
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
    this.#listener?.({ kind: "lost", reason, isFinal });
  }

  #drop(code: number): void {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close(code);
    document.onsecuritypolicyviolation = null;
    this.#socket = this.#timer = this.#unansweredSince = undefined;
    this.#isInRoom = false;
  }
}
