// A field that hands on its text on Enter or as the focus leaves. Escape puts back what it held.
import { useLayoutEffect, useRef } from "preact/hooks";
import { onKeys } from "../keyboard.js";

interface TextFieldProps {
  label: string;
  placeholder: string;
  /** Without one it is a field for adding: it acts only on Enter, and empties unless `onChange` returns false. */
  value?: string;
  onChange(text: string): unknown;
}

export function TextField({ label, placeholder, value, onChange }: TextFieldProps) {
  const input = useRef<HTMLInputElement>(null);

  function reset(): void {
    if (input.current) input.current.value = value ?? "";
  }

  function commit(): void {
    const text = input.current?.value.trim() ?? "";
    if (text !== (value ?? "") && onChange(text) !== false && value === undefined) reset();
  }

  useLayoutEffect(reset, [value]);
  return (
    <input
      ref={input}
      aria-label={label}
      placeholder={placeholder}
      title={value || label}
      autocomplete="off"
      spellcheck={false}
      onBlur={() => value !== undefined && commit()}
      onKeyDown={(event) => (event.key === "Escape" ? reset() : onKeys({ Enter: commit })(event))}
    />
  );
}
