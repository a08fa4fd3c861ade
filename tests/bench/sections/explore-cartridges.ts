// How much of each cartridge of the user's folder a search reaches, and how much random input does in the same time.
import { readFileSync } from "node:fs";
import { chanceFor, searchFor } from "../exploring.js";
import { table } from "../report.js";

const SECONDS = 10;
/** In hundredths of a cartridge's instructions. */
const CLEARLY = 1;

const percentOf = ({ reached, total }) => (100 * reached) / total;

export async function compare(name, bytes) {
  const { search, seconds } = await searchFor(SECONDS, bytes);
  const chance = await chanceFor(seconds, bytes);
  return { name, searched: percentOf(search.reached), random: percentOf(chance.reached), crashes: search.stops.size };
}

export function describe(results) {
  const lead = ({ searched, random }) => searched - random;
  const percent = (value) => `${value.toFixed(1)}%`;
  const each = table(
    ["Cartridge", "Search", "Random input", "Crashes that the search found"],
    results
      .toSorted((a, b) => lead(a) - lead(b))
      .map(({ name, searched, random, crashes }) => [name, percent(searched), percent(random), crashes || ""]),
  );
  const open = results.filter(({ searched, random }) => Math.min(searched, random) < 100);
  const count = (holds) => open.filter((result) => holds(lead(result))).length;
  const summary = table(
    [`${open.length} cartridges where either leaves code unreached`, "Count"],
    [
      ["The search reaches more", count((lead) => lead > 0)],
      ["As much", count((lead) => lead === 0)],
      ["A little less", count((lead) => lead < 0 && lead >= -CLEARLY)],
      ["Clearly less", count((lead) => lead < -CLEARLY)],
    ],
  );
  return `<details><summary>Each cartridge</summary>\n\n${each}\n\n</details>\n\n${summary}`;
}

export default async function measure({ cartridges }) {
  if (cartridges.length === 0) return;
  const results = [];
  for (const { name, path } of cartridges) results.push(await compare(name, readFileSync(path)));
  return describe(results);
}
