// The chart of docs/figures.md: a bar for each cartridge, slowest first, on a logarithmic scale.
import { times } from "./report.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [760, 340, 48, 744, 44, 304];

const asText = (text) =>
  text.replace(/[<&\p{Cc}]/gu, (character) => (character < " " ? "" : `&#${character.charCodeAt(0)};`));

/** `results` are `{ name, ratio }` in rising order. */
export function chart(results, mean) {
  const lowest = Math.min(-1, Math.floor(Math.log2(results[0].ratio)));
  const highest = Math.max(1, Math.ceil(Math.log2(results.at(-1).ratio)));
  const y = (ratio) => Math.round(BOTTOM - ((Math.log2(ratio) - lowest) / (highest - lowest)) * (BOTTOM - TOP));
  const pitch = (RIGHT - LEFT) / results.length;

  const grid = Array.from({ length: highest - lowest + 1 }, (_, index) => 2 ** (lowest + index)).map(
    (ratio) =>
      `<path d="M${LEFT} ${y(ratio)}H${RIGHT}" stroke="${ratio === 1 ? "#071821" : "#ddd"}"/>` +
      `<text x="${LEFT - 6}" y="${y(ratio) + 4}" text-anchor="end">${ratio}×</text>`,
  );
  const bars = results.map(
    ({ name, ratio }, index) =>
      `<path d="M${(LEFT + (index + 0.5) * pitch).toFixed(1)} ${y(1)}V${y(ratio)}">` +
      `<title>${asText(name)}: ${times(ratio)}</title></path>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">
<title>Cartwheel's speed against WASM-4, for each cartridge</title>
<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>
<text x="${LEFT}" y="24" font-size="16" font-weight="bold">Frames per second, as a multiple of WASM-4's</text>
${grid.join("\n")}
<g stroke="#306850" stroke-width="${(pitch * 0.75).toFixed(1)}">
${bars.join("\n")}
</g>
<path d="M${LEFT} ${y(mean)}H${RIGHT}" stroke="#c2410c" stroke-width="2" stroke-dasharray="6 4"/>
<text x="${LEFT + 6}" y="${y(mean) - 6}" fill="#c2410c" font-weight="bold">geometric mean ${times(mean)}</text>
<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 12}" text-anchor="middle">${results.length} cartridges, slowest first</text>
</svg>
`;
}
