// The one message that the debugger shows at a time: the outcome of what the user last asked for.
import { signal } from "@preact/signals-core";
import { ReplayError } from "../../replay/replay.js";
import { CartError } from "../../wasm/cart-error.js";

/** The user asked for something that cannot be done, and the message says why. */
export class Refusal extends Error {}

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; run(): unknown };
}

export class Notices {
  readonly #current = signal<Notice | undefined>(undefined);
  readonly #reportFault: (error: unknown) => void;

  constructor(reportFault: (error: unknown) => void) {
    this.#reportFault = reportFault;
  }

  get current(): Notice | undefined {
    return this.#current.value;
  }

  say(text: string, offer?: Notice["offer"]): void {
    this.#current.value = { text, offer };
  }

  /** Says what cannot be done, or what is wrong. It stays until it is dismissed. */
  refuse(text: string, offer?: Notice["offer"]): void {
    this.#current.value = { text, offer, isError: true };
  }

  report(error: unknown, offer?: Notice["offer"]): void {
    this.refuse(error instanceof Error ? error.message : String(error), offer);
    if (![Refusal, ReplayError, CartError].some((kind) => error instanceof kind)) this.#reportFault(error);
  }

  dismiss(): void {
    this.#current.value = undefined;
  }

  /** Does what the notice offers. */
  accept(): unknown {
    const offer = this.current?.offer;
    this.dismiss();
    return offer?.run();
  }
}
