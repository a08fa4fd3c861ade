// The size of each bundled game.
import { statSync } from "node:fs";
import { table } from "../report.js";
import { ROMS } from "../roms.js";

export default function measure() {
  return table(
    ["Game", "Bytes"],
    ROMS.map(({ name, path }) => [name, statSync(path).size]),
  );
}
