// The .info file that describes a core to RetroArch, which offers no save states or rewind to a core without one.

/** RetroArch ends a value at a quotation mark or at the end of the line, and has no way to escape either. */
const quoted = (text: string): string => `"${text.replaceAll('"', "'").replace(/\p{Cc}/gu, " ")}"`;

export function libretroInfo(title: string, hasStates: boolean): string {
  const fields = {
    display_name: title,
    corename: title,
    categories: "Game",
    systemname: "Cartwheel",
    supports_no_game: true,
    single_purpose: true,
    libretro_saves: true,
    input_descriptors: true,
    core_options: true,
    savestate: hasStates,
    // This level also allows run-ahead and netplay.
    savestate_features: "deterministic",
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name} = ${quoted(String(value))}\n`)
    .join("");
}
