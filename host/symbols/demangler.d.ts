// The types of what demangle.ts imports.

/** The demangler's wasm, deflated and in base64, which the build writes to dist/. */
declare module "#demangler" {
  const packed: string;
  export default packed;
}

declare module "gecko-profiler-demangle/index_bg.js" {
  export function __wbg_set_wasm(exports: unknown): void;
  export function demangle_any(name: string): string;
}
