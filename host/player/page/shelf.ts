// The shelf: a card for each cartridge, whose picture comes from running it.
import { instantiate } from "../../machine/instantiate.js";
import { runToCover } from "../../media/cover.js";
import type { DownloadOptions, LoadedCartridge } from "../cartridge.js";
import { element } from "../dom.js";
import { keyLegend, PLAIN_HINTS } from "../legend.js";
import { createScreen } from "../screen.js";
import { CATALOGUE } from "./catalogue.js";

export interface ShelfItem {
  name: string;
  /** The page's address while this is played. */
  href: string;
  load(options?: DownloadOptions): Promise<LoadedCartridge>;
}

export interface ShelfCard {
  element: HTMLElement;
  /** Shows the keys as they are now bound. */
  showKeys(): void;
}

/** The card loads its cartridge once it is near the screen, so that a shelf of hundreds opens at once. */
export function createCard({ name, href, load }: ShelfItem, onChoose: () => void): ShelfCard {
  const { canvas, draw } = createScreen(`A picture of ${name}`);
  const title = element("h2", {}, name);
  const blurb = element("p");
  const link = element("a", { href, ariaLabel: `Play ${name}` }, element("div.label", {}, canvas), title, blurb);
  const legend = element("dl");
  const card = element("li.card", {}, link, legend);
  let hints: string[] = [];
  const showKeys = () => legend.replaceChildren(...keyLegend(hints));

  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onChoose();
  };

  async function fill(): Promise<void> {
    const { prepared, bytes } = await load();
    const description = CATALOGUE.get(prepared.id);
    title.textContent = description?.title ?? name;
    link.ariaLabel = `Play ${title.textContent}`;
    blurb.textContent = description?.blurb ?? `${bytes.length.toLocaleString()} bytes`;
    hints = description?.hints ?? PLAIN_HINTS;
    showKeys();
    const machine = await instantiate(prepared, { onTrace() {} });
    runToCover(machine);
    draw(machine.memory);
  }

  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      fill().catch((error) => blurb.replaceChildren(error.message));
    },
    { rootMargin: "200%" },
  );
  observer.observe(card);
  return { element: card, showKeys };
}
