// The arithmetic and the formatting that the benchmark's sections share.

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Three significant digits, or all of a whole part that has more. */
export const figure = (value) =>
  value.toLocaleString("en", value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });

export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}×`;

/** A Markdown table that also lines up in a terminal. The first column is words, and the others are figures. */
export function table(heads, rows) {
  const cells = [heads, ...rows].map((row) =>
    row.map((cell) => (typeof cell === "number" ? figure(cell) : cell.replace(/[|<]/g, "\\$&"))),
  );
  const widths = heads.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  cells.splice(
    1,
    0,
    widths.map((width, column) => (column ? ":".padStart(width, "-") : "-".repeat(width))),
  );
  const pad = (cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[column]));
  return cells.map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}
