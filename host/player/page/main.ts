// The entry point of `cartwheel play`: the shelf, the ways to open a cartridge, and the address of each.
import { cartridgeFromDrop, cartridgeFromFile, cartridgeFromUrl, type LoadedCartridge } from "../cartridge.js";
import { listen } from "../dom.js";
import { pickFile } from "../files.js";
import { buttonsOf } from "../input/bindings.js";
import { watchPadPresses } from "../input/gamepads.js";
import { learnLayout } from "../input/key-names.js";
import { isShortcut } from "../input/keyboard.js";
import { arrowOf, steer } from "../menu/steer.js";
import { isInvitation } from "../netplay/link.js";
import { createProgress } from "../progress.js";
import { joinAndPlay, play } from "./play.js";
import { createCard, type ShelfCard, type ShelfItem } from "./shelf.js";

/** The query that shows the shelf even when it holds a single cartridge. */
const SHELF = "?shelf";

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const shelf = byId("shelf");
const problem = byId("problem");
const items: ShelfItem[] = [];
const cards: ShelfCard[] = [];
let playing: AbortController | undefined;
/** Where the user was on the shelf, which a browser forgets once it is hidden. */
let place: { top: number; focus: HTMLElement | null } | undefined;

const hrefOf = (cart: string) => `?${new URLSearchParams({ cart })}`;

function addItem(name: string, cart: string, load: ShelfItem["load"]): ShelfItem {
  const item = { name, href: hrefOf(cart), load };
  items.push(item);
  const card = createCard(item, () => go(item.href));
  cards.push(card);
  byId("cards").append(card.element);
  return item;
}

function go(href: string): void {
  history.pushState(null, "", href);
  show();
}

function report(error: Error): void {
  problem.replaceChildren(error.message);
}

function hideShelf(): void {
  if (!shelf.hidden) place = { top: scrollY, focus: shelf.querySelector(":focus") };
  shelf.hidden = true;
}

function showShelf(): void {
  if (!shelf.hidden) return;
  shelf.hidden = false;
  document.title = "Cartwheel";
  for (const card of cards) card.showKeys();
  // Full screen is the game's: the shelf has no button to leave it with.
  if (document.fullscreenElement) document.exitFullscreen();
  place?.focus?.focus({ preventScroll: true });
  scrollTo({ top: place?.top });
}

/** Shows what the address says. */
async function show(): Promise<void> {
  playing?.abort();
  playing = new AbortController();
  const { signal } = playing;
  const cart = new URLSearchParams(location.search).get("cart");
  const item = cart
    ? items.find(({ href }) => href === hrefOf(cart))
    : items.length === 1 && location.search !== SHELF && items[0];
  problem.replaceChildren();
  if (isInvitation(location)) {
    hideShelf();
    return joinAndPlay(() => go(SHELF), signal);
  }

  let cartridge: LoadedCartridge | undefined;
  const progress = createProgress();
  const download = { signal, onProgress: progress.show };
  document.body.append(progress.element);
  try {
    if (item) cartridge = await item.load(download);
    else if (cart?.startsWith("file:"))
      throw new Error("A page forgets its files when it is reloaded. Open the file again.");
    else if (cart) cartridge = await cartridgeFromUrl(cart, download);
  } catch (error) {
    if (!signal.aborted) report(error as Error);
  }
  progress.element.remove();
  if (signal.aborted) return;
  if (!cartridge) return showShelf();
  hideShelf();
  play(cartridge, () => go(SHELF), signal);
}

/** A file that is refused leaves the running game as it is. */
function openFile(reading: Promise<LoadedCartridge>): void {
  reading.then((cartridge) => {
    go(addItem(cartridge.name, `file:${items.length}/${cartridge.name}`, async () => cartridge).href);
  }, report);
}

function watchDrops(): void {
  // The debugger is a dialog, and takes its own files.
  const isOurs = (event: DragEvent) => !document.querySelector("dialog[open]") && event.dataTransfer;
  const showTarget = (shown: boolean) => document.body.classList.toggle("dropping", shown);
  listen(window, "dragover", (event) => isOurs(event) && showTarget(true) && event.preventDefault());
  listen(window, "dragleave", (event) => event.relatedTarget || showTarget(false));
  listen(window, "drop", (event) => {
    showTarget(false);
    const data = isOurs(event);
    if (!data) return;
    event.preventDefault();
    if (isInvitation(location)) return report(new Error("Leave this match before you open another cartridge."));
    const link = data.getData("text/uri-list").split(/\r?\n/)[0];
    if (data.files.length > 0) openFile(cartridgeFromDrop(data));
    else if (link && !link.startsWith(`${location.origin}/?`)) go(hrefOf(link));
  });
}

/** The shelf can be browsed with the arrow keys or a gamepad. */
function watchSteering(): void {
  listen(window, "keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement && !["ArrowUp", "ArrowDown"].includes(event.code);
    if (shelf.hidden || isTyping || isShortcut(event) || !arrowOf(event)) return;
    event.preventDefault();
    steer(shelf, arrowOf(event));
  });
  const padPresses = watchPadPresses();
  requestAnimationFrame(function poll() {
    requestAnimationFrame(poll);
    for (const { device, control } of padPresses()) if (!shelf.hidden) steer(shelf, buttonsOf(device, [control]));
  });
}

byId("pick").onclick = () => pickFile((file) => openFile(cartridgeFromFile(file)));
byId("by-url").onsubmit = (event) => {
  event.preventDefault();
  go(hrefOf((byId("url") as HTMLInputElement).value.trim()));
};
problem.onclick = () => getSelection()?.isCollapsed && problem.replaceChildren();
history.scrollRestoration = "manual";
listen(window, "popstate", show);
watchDrops();
watchSteering();

const [served] = await Promise.all([
  fetch("carts.json").then((response): Promise<{ name: string; url: string }[]> => response.json()),
  learnLayout(),
]);
for (const { name, url } of served) {
  const isUnique = served.every((other) => other.url === url || other.name !== name);
  addItem(name, isUnique ? name : url, (options) => cartridgeFromUrl(url, options));
}
show();
