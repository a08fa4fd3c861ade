// One line of what `check` says.

export interface Finding {
  subject: "size" | "imports" | "features" | "module" | "tables" | "play" | "coverage" | "stack" | "speed" | "mouse";
  /** A problem stops the cartridge from running somewhere. With a warning it may be slow there, or go wrong. */
  verdict: "ok" | "warning" | "problem";
  text: string;
}

export const count = (value: number): string => value.toLocaleString("en");

export const finding = (subject: Finding["subject"], verdict: Finding["verdict"], text: string): Finding => ({
  subject,
  verdict,
  text,
});
