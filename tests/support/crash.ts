// Runs a cartridge that is meant to fail.
import { boot, CartError } from "cartwheel";
import { expect } from "vitest";

/** The CartError with which a cartridge is refused, or fails within a few frames. */
export async function crashOf(bytes, options) {
  try {
    const machine = await boot(bytes, options);
    for (let frame = 0; frame < 5; frame++) machine.step();
  } catch (error) {
    expect(error).toBeInstanceOf(CartError);
    return error;
  }
  throw new Error("the cartridge did not fail");
}
