// Makes elements. Text goes in as text nodes, so a title or a file name can never become markup.

export type Child = Node | string | false | undefined;

/** `selector` is a tag, with `.class` added if it has one. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, className] = selector.split(".");
  const node = Object.assign(document.createElement(tag as Tag), className && { className }, properties);
  node.append(...(children.filter(Boolean) as (Node | string)[]));
  return node;
}

/** Styles the tree that holds `node`, until `signal` aborts. A Content Security Policy may forbid a `<style>`. */
export function addStyles(node: Node, css: string, signal: AbortSignal): void {
  const tree = node.getRootNode() as Document | ShadowRoot;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  tree.adoptedStyleSheets.push(sheet);
  signal.addEventListener("abort", () => {
    tree.adoptedStyleSheets = tree.adoptedStyleSheets.filter((each) => each !== sheet);
  });
}

/** Listens in the capture phase, where no other handler can hide the event, until `signal` aborts. */
export function listen<Type extends keyof WindowEventMap | keyof DocumentEventMap>(
  target: EventTarget,
  type: Type,
  handler: (event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void,
  signal?: AbortSignal,
): void {
  target.addEventListener(type, handler as EventListener, { capture: true, signal });
}
