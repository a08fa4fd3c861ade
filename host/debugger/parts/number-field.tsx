// A field that takes a number on Enter or as the focus leaves, and says so if it is not one that it can use.
import { useLayoutEffect, useRef } from "preact/hooks";
import { useDebugger } from "../context.js";
import { clamp, hex } from "../format.js";
import { onKeys } from "../keyboard.js";

interface NumberFieldProps {
  label: string;
  value?: number;
  min: number;
  max: number;
  /** Read and written in hexadecimal, with or without `0x`. */
  isHex?: boolean;
  /** What the up and down arrows add. */
  step?: number;
  onChange(value: number): void;
  /** Hears what is wrong with the text, or that nothing is. With this, wrong text stays in the field to be mended. */
  onMistake?(text?: string): void;
  /** Called after Enter has been accepted. */
  onEnter?(): void;
}

function readNumber(text: string, isHex?: boolean): number {
  if (isHex) return /^(0x|\$)?[\da-f]+$/i.test(text) ? Number.parseInt(text.replace("$", ""), 16) : Number.NaN;
  return /^-?(\d+|\d{1,3}(,\d{3})+)$/.test(text) ? Number(text.replaceAll(",", "")) : Number.NaN;
}

export function NumberField({
  label,
  value,
  min,
  max,
  isHex,
  step = 1,
  onChange,
  onMistake,
  onEnter,
}: NumberFieldProps) {
  const { controller } = useDebugger();
  const input = useRef<HTMLInputElement>(null);
  /** While the user is typing, `value` may change and must not overwrite that. */
  const isTyping = useRef(false);
  const write = (number?: number) => (number === undefined ? "" : isHex ? hex(number) : `${number}`);

  function show(number?: number): void {
    isTyping.current = false;
    if (input.current) input.current.value = write(number);
  }

  function accept(number: number): void {
    show(number);
    onMistake?.();
    onChange(number);
  }

  function read(): { text: string; number: number; mistake?: string } {
    const text = input.current?.value.trim() ?? "";
    const number = readNumber(text, isHex);
    if (number >= min && number <= max) return { text, number };
    return { text, number, mistake: `${label}: "${text}" is not a number from ${write(min)} to ${write(max)}.` };
  }

  function commit(): boolean {
    if (!isTyping.current) return true;
    const { text, number, mistake } = read();
    if (!mistake) accept(number);
    else if (onMistake) onMistake(mistake);
    else {
      show(value);
      if (text) controller.notices.refuse(mistake);
    }
    return !mistake;
  }

  useLayoutEffect(() => {
    if (!isTyping.current) show(value);
  }, [value]);

  const nudge = (by: number) => () => accept(clamp((value ?? min) + by, min, max));
  const keys = onKeys({ Enter: () => commit() && onEnter?.(), ArrowUp: nudge(step), ArrowDown: nudge(-step) });
  return (
    <label class="field">
      {label}
      <input
        ref={input}
        placeholder={write(min)}
        style={{ width: `${Math.max(write(max).length, 3) + 2.5}ch` }}
        autocomplete="off"
        spellcheck={false}
        onFocus={(event) => event.currentTarget.select()}
        onInput={() => {
          isTyping.current = true;
          if (!read().mistake) onMistake?.();
        }}
        onBlur={commit}
        onKeyDown={(event) => (event.key === "Escape" ? show(value) : keys(event))}
      />
    </label>
  );
}
