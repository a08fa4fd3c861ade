// Demangling, and which files are not the game's own.
import { expect, test } from "vitest";
import { demangle } from "../../host/symbols/demangle.js";
import { isLibrary, resolvePath } from "../../host/symbols/dwarf/paths.js";

test.each([
  ["_ZN4cart3bat3Bat3fly17h0123456789abcdefE", "cart::bat::Bat::fly"],
  ["_ZN4core6option15Option$LT$T$GT$6unwrap17h0123456789abcdefE", "core::option::Option<T>::unwrap"],
  ["core::option::Option$LT$T$GT$::unwrap::h0123456789abcdef", "core::option::Option<T>::unwrap"],
  ["_RNvNtCs1234_4cart3bat3fly", "cart::bat::fly"],
  ["_ZN4cave3Bat4moveEi", "cave::Bat::move(int)"],
  ["_ZN4cave4RingIsLi3EE4pushERKs", "cave::Ring<short, 3>::push(short const&)"],
  ["update", "update"],
  ["_Zebra", "_Zebra"],
  ["_ZN99cut", "_ZN99cut"],
])("%s is shown as %s", (name, plain) => expect(demangle(name)).toBe(plain));

test("a name that nests too deeply spoils no later one", () => {
  expect(demangle(`_Z1f${"P".repeat(990)}i`).length).toBeLessThanOrEqual(1000);
  expect(demangle("_ZN4cave3Bat4moveEi")).toBe("cave::Bat::move(int)");
});

test.each([
  ["/rustc/90b35a6239c3d8bdabc530a6a0816f7ff89a0aaf/library/core/src/option.rs", true],
  ["C:\\Users\\ann\\.cargo\\registry\\src\\index.crates.io-6f17d22bba15001f\\libm-0.2.8\\src\\lib.rs", true],
  ["/opt/zig-0.15.2/lib/std/mem.zig", true],
  ["/opt/wasi-sdk/share/wasi-sysroot/include/string.h", true],
  ["/home/ann/bats/src/wasm4.rs", true],
  ["/home/ann/wasm4/src/lib.rs", false],
  ["/home/ann/bats/src/wasm4_game.c", false],
  ["/home/ann/bats/lib/maths.c", false],
])("%s is of a library: %s", (path, expected) => expect(isLibrary(resolvePath(path))).toBe(expected));
