// Reads a game's settings: the `cartwheel` field of its package.json. A game needs neither.
import { BuildError } from "./problems.js";
import type { Sources } from "./sources.js";

export interface Settings {
  /** Names the game across its builds, so that it keeps its save. */
  id?: string;
}

const FILE = "package.json";
/** Short enough for the length of its section to take one byte. */
const ID = /^[\w.-]{1,64}$/;

const problem = (message: string) => new BuildError([{ file: FILE, message }]);

function parse(text: string): { cartwheel?: unknown } | null {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw problem((error as Error).message);
  }
}

export async function readSettings(sources: Sources): Promise<Settings> {
  const settings = parse((await sources.read(FILE)) || "{}")?.cartwheel ?? {};
  if (typeof settings !== "object") throw problem('"cartwheel" must be an object, such as { "id": "my-game" }');
  // assets/palette.ts reads the palette.
  const { id, palette: _, ...others } = settings as Record<string, unknown>;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw problem(`"cartwheel" has no setting "${unknown}", only "id" and "palette"`);
  if (id === undefined || (typeof id === "string" && ID.test(id))) return { id };
  throw problem('"id" must be from 1 to 64 letters, digits, dots, dashes and underscores');
}
