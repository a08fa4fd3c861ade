// The bundled games, as `{ name, path }`.
import { fileURLToPath } from "node:url";
import { cartridgesIn } from "../support/folder.js";

export const ROMS = cartridgesIn(fileURLToPath(new URL("../../roms", import.meta.url)));
