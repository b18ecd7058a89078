// Prints the Markdown tables of docs/performance.md and docs/validation.md.
// usage: node tools/tables.ts FILE...    where each file is the output of `bench --json` or `validate --json`
import { readFileSync } from "node:fs";

interface Timing {
  name: string;
  ms_per_step: number;
  elements: number;
  bytes: number;
  floor_ms: number;
  simulated_seconds_per_second: number;
}

interface Row {
  name: string;
  about: string;
  quantity: string;
  unit: string;
  measured: number | null;
  expected: number;
  tolerance: number;
  rule: "near" | "at most" | "at least";
  source: string;
  passed: boolean;
}

const records: (Timing | Row)[] = process.argv.slice(2).flatMap((path) => JSON.parse(readFileSync(path, "utf8")));
const figure = (value: number | null, digits = 3): string =>
  value === null
    ? "none"
    : Number(value.toPrecision(digits)).toLocaleString("en", { maximumSignificantDigits: digits });
const line = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
const heading = (...cells: string[]): void => {
  line(...cells);
  console.log(`|${"---|".repeat(cells.length)}`);
};

const timings = records.filter((record): record is Timing => "ms_per_step" in record);
if (timings.length)
  heading("Benchmark", "ms a step", "Floor, ms", "Elements", "MB", "Bytes an element", "Simulated s a second");
for (const each of timings) {
  const numbers = [
    each.ms_per_step,
    each.floor_ms,
    each.elements,
    each.bytes / 1e6,
    each.bytes / each.elements,
    each.simulated_seconds_per_second,
  ];
  line(`\`${each.name}\``, ...numbers.map((value) => figure(value)));
}

const rows = records.filter((record): record is Row => "quantity" in record);
if (rows.length) heading("Case", "Quantity", "Measured", "Expected", "Source", "");
for (const [index, row] of rows.entries()) {
  const expected = figure(row.expected, 4);
  line(
    rows[index - 1]?.name === row.name ? "" : `\`${row.name}\``,
    row.quantity.replaceAll("*", "\\*"),
    `${figure(row.measured, 4)} ${row.unit}`.trim(),
    row.rule === "near" ? `${expected} ± ${figure(row.tolerance, 2)}` : `${row.rule} ${expected}`,
    row.source,
    row.passed ? "" : "**miss**",
  );
}
