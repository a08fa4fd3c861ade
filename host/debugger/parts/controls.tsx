// Buttons and menus that several panels use.
import type { ComponentChildren } from "preact";
import type { Command } from "../commands.js";
import { useDebugger } from "../context.js";
import { selectCall } from "../controller/selecting.js";
import { frameName } from "../format.js";
import { ICONS } from "./icons.js";

const KEY_CAPS: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };
const keyCap = (key: string): string => key.replace(/\w+$/, (name) => KEY_CAPS[name] ?? name);

export const Key = ({ name }: { name: string }) => <kbd>{keyCap(name)}</kbd>;

interface CommandButtonProps {
  command: Command;
  icon?: keyof typeof ICONS;
  children?: ComponentChildren;
  pressed?: boolean;
  disabled?: boolean;
}

export function CommandButton({ command, icon, children, pressed, disabled }: CommandButtonProps) {
  const context = useDebugger();
  if (command.isOffered?.(context.controller) === false) return null;
  return (
    <button
      type="button"
      title={`${command.label} (${keyCap(command.keys[0])})`}
      aria-label={children ? undefined : command.label}
      aria-pressed={pressed}
      disabled={disabled}
      // A click leaves the focus where it was, so that Space still plays and pauses.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => command.run(context.controller, context)}
    >
      {icon && (
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}

export function FrameLink({ frame }: { frame: number }) {
  const { controller } = useDebugger();
  return (
    <button type="button" class="link" onClick={() => selectCall(controller, frame)}>
      {frameName(frame)}
    </button>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  name(value: Value): string;
  onChange(value: Value): void;
}

export function Choice<Value>({ label, options, value, name, onChange }: ChoiceProps<Value>) {
  return (
    <select
      aria-label={label}
      title={label}
      value={options.indexOf(value)}
      onChange={(event) => onChange(options[event.currentTarget.selectedIndex])}
    >
      {options.map((option, index) => (
        <option key={name(option)} value={index}>
          {name(option)}
        </option>
      ))}
    </select>
  );
}
