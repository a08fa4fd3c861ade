// The one table of the functions that the console offers a cartridge. Linking, `check`, the probes, the debugger's
// argument lists and firmware's names for the drawing calls all derive from it.

/** What an argument holds. Each is an i32, and the kind says how to show it. */
export type ParameterKind =
  | "number"
  | "pointer"
  /** A pointer to text that ends in a zero byte. */
  | "text"
  /** A pointer to 8-bit or 16-bit text, whose size in bytes is the next argument. */
  | "text8"
  | "text16"
  | "blitFlags"
  /** One of the four arguments of `tone`, which are read together. */
  | "tone";

export interface ImportDescription {
  /** By name, in order. */
  parameters: Record<string, ParameterKind>;
  result?: "i32" | "f64";
  /** Set for what only Cartwheel offers, for AssemblyScript. Every WASM-4 runtime has the others. */
  isExtra?: true;
}

const place = { x: "number", y: "number" } as const;
const box = { ...place, width: "number", height: "number" } as const;

/** The video core exports these, and numbers them in this order when it reports a fault. */
export const DRAWING_IMPORTS = {
  blit: { parameters: { sprite: "pointer", ...box, flags: "blitFlags" } },
  blitSub: {
    parameters: {
      sprite: "pointer",
      ...box,
      sourceX: "number",
      sourceY: "number",
      stride: "number",
      flags: "blitFlags",
    },
  },
  line: { parameters: { x1: "number", y1: "number", x2: "number", y2: "number" } },
  hline: { parameters: { ...place, length: "number" } },
  vline: { parameters: { ...place, length: "number" } },
  oval: { parameters: box },
  rect: { parameters: box },
  text: { parameters: { text: "text", ...place } },
  textUtf8: { parameters: { text: "text8", bytes: "number", ...place } },
  textUtf16: { parameters: { text: "text16", bytes: "number", ...place } },
} satisfies Record<string, ImportDescription>;

export type DrawingCall = keyof typeof DRAWING_IMPORTS;

export const IMPORTS: Record<string, ImportDescription> = {
  ...DRAWING_IMPORTS,
  tone: { parameters: { frequency: "tone", duration: "tone", volume: "tone", flags: "tone" } },
  diskr: { parameters: { destination: "pointer", bytes: "number" }, result: "i32" },
  diskw: { parameters: { source: "pointer", bytes: "number" }, result: "i32" },
  trace: { parameters: { text: "text" } },
  traceUtf8: { parameters: { text: "text8", bytes: "number" } },
  traceUtf16: { parameters: { text: "text16", bytes: "number" } },
  tracef: { parameters: { format: "text", values: "pointer" } },
  abort: { parameters: { message: "pointer", file: "pointer", line: "number", column: "number" }, isExtra: true },
  seed: { parameters: {}, result: "f64", isExtra: true },
};
