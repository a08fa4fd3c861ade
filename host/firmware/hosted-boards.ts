// The boards that run under an operating system, and so are built by this computer's compiler or the one that CC names.
import { libretroInfo } from "./libretro-info.js";
import { MAKE, outputOf, type Tool } from "./tools.js";

const COMPILER: Tool = {
  what: "a C compiler (cc, or the one that CC names)",
  probe: `${process.env.CC || "cc"} -dumpmachine`,
  package: "gcc",
};

/** How the compiler's target system ends the names of its files. native/hosted/hosted.mk asks the same question. */
async function suffixes(): Promise<{ library: string; program: string }> {
  const machine = (await outputOf(COMPILER.probe)) ?? "";
  if (/mingw|windows|cygwin/.test(machine)) return { library: ".dll", program: ".exe" };
  return { library: /apple|darwin|macos/.test(machine) ? ".dylib" : ".so", program: "" };
}

/** A project's own folders and rules, as native/boards/desktop/board.mk lists them. */
const TAKEN_NAMES = ["always", "build", "clean", "generated", "makefile", "wiring"];

const HOSTED = { shares: ["hosted"], tools: [COMPILER, MAKE] };

export const HOSTED_BOARDS = {
  libretro: {
    ...HOSTED,
    target: async (game: string) => `${game}_libretro${(await suffixes()).library}`,
    files: (game: string, title: string, hasStates: boolean) => ({
      [`${game}_libretro.info`]: libretroInfo(title, hasStates),
    }),
  },
  desktop: {
    ...HOSTED,
    target: async (game: string) => `${game}${TAKEN_NAMES.includes(game) ? "_game" : ""}${(await suffixes()).program}`,
  },
};
