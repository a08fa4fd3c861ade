// What to call a control on screen. A key is named by what is printed on it, where the browser can say.

type KeyLabels = ReadonlyMap<string, string>;

const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };

let layout: KeyLabels | undefined;

/** Resolves once `nameOf` knows the user's layout, or will never know it. */
export async function learnLayout(): Promise<void> {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap(): Promise<KeyLabels> } };
  layout ??= await keyboard?.getLayoutMap().catch(() => undefined);
}

export function nameOf(control: string): string {
  const words = control.replace(/^Key|^Digit|(?<=^Num)pad/, "").replace(/([a-z])([A-Z\d])/, "$1 $2");
  return layout?.get(control)?.toUpperCase() ?? ARROWS[control] ?? words;
}
