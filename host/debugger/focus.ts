// Moves the keyboard's focus between the debugger's landmarks.

export const landmark = (name: string) => document.querySelector<HTMLElement>(`.debugger [data-landmark="${name}"]`);

const firstControl = (area: HTMLElement) =>
  area.querySelector<HTMLElement>('[tabindex="0"]') ?? area.querySelector<HTMLElement>("input, button");

/** A panel that waits for an answer has no control yet, so it holds the focus itself until one appears. */
function holdFocus(area: HTMLElement): void {
  area.focus();
  if (document.activeElement !== area) return;
  const observer = new MutationObserver(() => firstControl(area)?.focus());
  observer.observe(area, { childList: true, subtree: true });
  area.addEventListener("blur", () => observer.disconnect(), { once: true });
}

/** Moves the focus to a landmark's first control, once the page shows the latest changes. */
export function focusOn(name: string): void {
  queueMicrotask(() => {
    const area = landmark(name);
    if (!area) return;
    const control = firstControl(area);
    if (control) control.focus();
    else holdFocus(area);
  });
}
