// How long a search takes to solve each puzzle, and whether random input does in the same time.
import { buildPuzzle, PUZZLES } from "../../explore/puzzles.js";
import { lacks } from "../../setup/tools.js";
import { chanceFor, searchFor } from "../exploring.js";
import { table } from "../report.js";

const SECONDS = 30;

export default async function measure() {
  if (lacks("clang")) return;
  const rows = [];
  for (const [kind, names] of Object.entries(PUZZLES)) {
    for (const name of names) {
      const times = [];
      let solvedByChance = 0;
      for (const level of ["-O0", "-O2"]) {
        const bytes = buildPuzzle(kind, name, level);
        const { search, seconds } = await searchFor(SECONDS, bytes, ({ stops }) => stops.size > 0);
        times.push(search.stops.size > 0 ? seconds : "unsolved");
        if ((await chanceFor(Math.max(1, seconds), bytes)).crashes > 0) solvedByChance++;
      }
      rows.push([`${kind}: ${name.replaceAll("_", " ")}`, ...times, ["neither", "one", "both"][solvedByChance]]);
    }
  }
  return table(["Puzzle", "Plain build, s", "Optimised, s", "Random input solves"], rows);
}
