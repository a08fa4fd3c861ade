// The entry point of cartwheel-player.js, which defines <cartwheel-player src="…"> for any page to use.
import { instantiate } from "../machine/instantiate.js";
import { cartridgeFromUrl } from "./cartridge.js";
import { Clip } from "./clip.js";
import { addStyles, element } from "./dom.js";
import styles from "./element.css?inline";
import { createPlayer } from "./player.js";
import { createProgress } from "./progress.js";

class CartwheelPlayer extends HTMLElement {
  static observedAttributes = ["src"];

  readonly #shadow = this.attachShadow({ mode: "open", delegatesFocus: true });
  #running?: AbortController;

  get src(): string {
    return this.getAttribute("src") ?? "";
  }

  set src(url: string) {
    this.setAttribute("src", url);
  }

  connectedCallback(): void {
    this.#start();
  }

  disconnectedCallback(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  attributeChangedCallback(): void {
    if (this.#running) this.#start();
  }

  async #start(): Promise<void> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const box = element("div.box");
    this.#shadow.replaceChildren(box);
    addStyles(box, styles, signal);
    if (!this.src) return;

    const progress = createProgress();
    box.append(progress.element);
    try {
      const { name, prepared } = await cartridgeFromUrl(this.src, { signal, onProgress: progress.show });
      if (signal.aborted) return;
      box.replaceChildren();
      const game = { name: this.getAttribute("name") || name, hash: prepared.hash, id: prepared.id };
      createPlayer(
        box,
        { ...game, boot: (options) => instantiate(prepared, options) },
        { signal, embedded: true, clip: new Clip(), warnings: prepared.warnings },
      ).start();
    } catch (error) {
      box.replaceChildren(element("p.refusal", { role: "alert" }, (error as Error).message));
    }
  }
}

// A page may well include the script twice, once with each game.
if (!customElements.get("cartwheel-player")) customElements.define("cartwheel-player", CartwheelPlayer);
