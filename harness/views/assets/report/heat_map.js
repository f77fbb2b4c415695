import { cssColour, mix } from "../page/colours.js";
import { fittedAxis } from "./axes.js";
import { aside, html } from "./elements.js";
import { sortableTable } from "./sortable.js";

/** @type {import("./drawings.js").Drawing} Heuristics against tie-breakers, as tables with shaded cells. */
export function drawHeatMap(results, { panels }) {
  /** @type {any[]} */
  const shown = panels
    .flatMap((/** @type {any} */ panel) => panel.cells)
    .filter((/** @type {any} */ cell) => !results.hidden.has(cell.variant));
  if (shown.length === 0) return [];
  const values = shown.map(({ value }) => value);
  // A few percent should not look like the whole range.
  const { share } = fittedAxis([...values, 1.5 * Math.min(...values)], "ratio");
  /** @type {(cell: any) => import("./sortable.js").TableCell} */
  const tile = (cell) => {
    if (!cell) return { text: "" };
    const text =
      results.cell(results.scope, cell.variant, results.measure.mean)[0] +
      (cell.failed ? "†" : cell.optimal ? "" : "*");
    const swatch = html("span", { className: "tile" }, text);
    swatch.style.background = cssColour(mix(0xf4f9fd, 0x6aaede, share(cell.value)));
    return { text, value: cell.value, contents: () => swatch };
  };
  const heading = results.columns[results.scope.level][results.measure.mean]?.heading;
  const tables = panels.flatMap(
    (
      /** @type {{ title: string, columns: string[], rows: string[], cells: any[] }} */ panel,
      /** @type {number} */ number,
    ) => {
      const cells = panel.cells.filter((cell) => shown.includes(cell));
      const lines = panel.rows.map((text, row) => [
        { text },
        ...panel.columns.map((_, column) =>
          tile(cells.find((cell) => cell.row === row && cell.column === column)),
        ),
      ]);
      const columns = [
        { key: " name", heading: "Tie-breaker", isText: true },
        ...panel.columns.map((key) => ({ key, heading: key })),
      ];
      return cells.length === 0
        ? []
        : [html("h4", {}, `${heading}: ${panel.title}`), sortableTable(`heat-${number}`, columns, lines)];
    },
  );
  return [
    ...tables,
    shown.some((cell) => !cell.optimal && !cell.failed) && aside("* Some paths were longer than optimal."),
    shown.some((cell) => cell.failed) && aside("† Some queries failed."),
  ];
}
