// The system packages that some suites need, and whether this machine has them.
import { spawnSync } from "node:child_process";

/** Prints the first `rustc` on the path that has the wasm32 target. One from rustup often lacks it, and hides Debian's. */
export const FIND_RUSTC = `IFS=:; for folder in $PATH; do
  test -d "$("$folder/rustc" --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" && echo "$folder/rustc" && exit
done; exit 1`;

/** For each group of suites: a shell test that passes when its tools are present, and Debian's packages for them. */
export const TOOLS = {
  browser: { probe: "command -v chromium", packages: ["chromium"] },
  clang: { probe: "command -v clang && command -v wasm-ld", packages: ["clang", "lld"] },
  llvm: { probe: "command -v llvm-symbolizer", packages: ["llvm"] },
  rust: { probe: FIND_RUSTC, packages: ["rustc", "libstd-rust-dev-wasm32", "lld"] },
  firefox: { probe: "command -v firefox-esr", packages: ["firefox-esr"] },
  tiled: { probe: "command -v tiled && command -v tmxrasterizer", packages: ["tiled"] },
  terminal: { probe: "command -v tmux", packages: ["tmux"] },
  firmware: {
    probe:
      "command -v make && command -v qemu-system-arm && arm-none-eabi-gcc -print-file-name=libc.a | grep -q /libc.a",
    packages: ["make", "gcc-arm-none-eabi", "libnewlib-arm-none-eabi", "qemu-system-arm"],
  },
  desktop: {
    probe:
      "for tool in make cc aarch64-linux-gnu-gcc Xvfb xdotool import sdl2-config; do command -v $tool || exit 1; done; test -f /usr/aarch64-linux-gnu/include/stdio.h",
    packages: [
      "make",
      "gcc",
      "libc6-dev",
      "gcc-aarch64-linux-gnu",
      "libc6-dev-arm64-cross",
      "libsdl2-dev",
      "xvfb",
      "xdotool",
      "imagemagick",
    ],
  },
  runtimes: {
    probe:
      "for tool in make cc retroarch Xvfb import; do command -v $tool || exit 1; done; test -f /usr/include/libretro-common/libretro.h",
    packages: [
      "make",
      "gcc",
      "libc6-dev",
      "retroarch",
      "retroarch-dev",
      "libgl1",
      "libgl1-mesa-dri",
      "xvfb",
      "imagemagick",
    ],
  },
};

export const isInstalled = (group) => spawnSync("sh", ["-c", TOOLS[group].probe]).status === 0;

/** For `describe.skipIf(lacks("browser"))`. In CI nothing is skipped, so a missing tool fails its suite. */
export const lacks = (group) => !process.env.CI && !isInstalled(group);
