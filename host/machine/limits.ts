// The machine's constants, which the firmware shares. Only fuel stops a frame: the other limits drop what passes them.

/**
 * What a frame or the boot may spend on the cartridge's own code, in the units of wasm/prices.ts. It may spend as much
 * again on calls for sound, the disk and traces, at the prices below. The video core has its own allowance.
 */
export const FRAME_FUEL = 2_000_000_000;

export const CALL_PRICE = 1000;
/** For each byte of a save or of traced text. */
export const BYTE_PRICE = 8;
/** For each character of a `tracef` format. */
export const FORMAT_PRICE = 200;
/** For each `%f`. Firmware finds a double's shortest digits by long arithmetic. */
export const FLOAT_PRICE = 20_000;

/** Past this many tones in a frame, only the last on each channel is listed. It is the one that is heard. */
export const MAX_TONES = 65536;

/** A frame's traces are dropped once it has traced this many lines, or read this many bytes for them. */
export const MAX_TRACES = 16384;
export const MAX_TRACE_BYTES = 2 ** 20;
/** The line that stands for all that a frame dropped. */
export const TRACES_DROPPED = `(the rest of this frame's traces were dropped: the limit is ${MAX_TRACES} lines or 1 MiB)`;

/** The nth call of `seed` returns n times this, modulo 2^32. */
export const SEED_STEP = 0x9e3779b9;
