// The library. Whatever is exported here is kept in every later release.

export { boot } from "./machine/boot.js";
export type { BootOptions, Input, Machine, Mouse, Tones } from "./machine/machine.js";
export { parseReplay } from "./replay/text.js";
export { CartError, type FaultKind } from "./wasm/cart-error.js";
