import { fittedAxis, linearAxis } from "./axes.js";
import { Marks, figureCard, guideLook, planeChart } from "./charts.js";
import { aside, dropDown, fillSection, html, toolbar } from "./elements.js";
import { ratioWords } from "./figures.js";
import { Level, isHigherRatioBetter } from "./results.js";
import { sortableTable } from "./sortable.js";
import { resultCell, scopeColumns } from "./tables.js";

// One variant against the baseline, map by map and query by query.

/** @typedef {import("./results.js").Results} Results */
/** @typedef {import("./results.js").ComparisonKeys} ComparisonKeys */
/** @typedef {{ scope: import("./results.js").Scope, text: string, ratio: number, loses: boolean }} MapRatio */

const headToHeadChoice = { challenger: -1 };
const lossLook = { name: "", colour: "#b3173f", marker: "o", glyph: "●" };

/**
 * The reader's choice, or else the best of those with the strongest promise and no failure.
 * @param {Results} results
 * @param {number[]} others
 * @param {ComparisonKeys} keys
 */
function challengerAmong(results, others, keys) {
  if (others.includes(headToHeadChoice.challenger)) return headToHeadChoice.challenger;
  const sign = isHigherRatioBetter(results.measure) ? -1 : 1;
  /** @type {(variant: number, key: string) => number} */
  const value = (variant, key) => results.cell(results.scopes[0], variant, key)[1];
  const ranked = [...others].sort(
    (a, b) =>
      value(a, "failed") - value(b, "failed") ||
      value(a, "guarantee") - value(b, "guarantee") ||
      sign * (value(a, keys.ratio) - value(b, keys.ratio)),
  );
  return ranked[0];
}

/**
 * @param {Results} results
 * @param {number} challenger
 * @param {MapRatio[]} mapRatios
 */
function mapsFigure(results, challenger, mapRatios) {
  const x = linearAxis([1, mapRatios.length], "count");
  x.ticks = x.ticks.filter(({ value }) => value > 0 && Number.isInteger(value));
  const y = fittedAxis([1, ...mapRatios.map(({ ratio }) => ratio)], "ratio");
  const [won, lost] = [new Marks(x, y, { ...guideLook, colour: "#0b62a4" }), new Marks(x, y, lossLook)];
  mapRatios.forEach(({ scope, text, ratio, loses }, rank) =>
    (loses ? lost : won).point(
      [rank + 1, ratio],
      `${scope.map} (${scope.group}): ${text}`,
      mapRatios.length > 60 ? "point small" : "point",
    ),
  );
  const even = new Marks(x, y, guideLook).line(
    [
      [-Infinity, 1],
      [Infinity, 1],
    ],
    "whisker",
  );
  const caption = `A point is a map, and a red one is where ${results.variants[challenger].name} loses.`;
  return figureCard("maps", "Map by map", caption, [
    planeChart({ x, y, xTitle: "maps, from its worst to its best", yTitle: ratioWords(results).axis }, [
      even,
      won,
      lost,
    ]),
  ]);
}

/**
 * @param {Results} results
 * @param {number} challenger
 * @param {ComparisonKeys} keys
 */
function queriesFigure(results, challenger, keys) {
  const { measure, variants, baseline } = results;
  const sample = results.figures?.[results.measures.indexOf(measure)].sample;
  const points = (sample?.values[baseline] ?? []).flatMap((across, query) => {
    const up = sample?.values[challenger][query] ?? null;
    return across === null || up === null ? [] : [[across, up]];
  });
  if (points.length === 0) return null;
  const axis = fittedAxis(points.flat(), measure.axis.unit);
  const diagonal = new Marks(axis, axis, guideLook).line(
    [
      [-Infinity, -Infinity],
      [Infinity, Infinity],
    ],
    "whisker",
  );
  const marks = new Marks(axis, axis, variants[challenger]);
  for (const point of points) marks.point(point, "", points.length > 60 ? "point small" : "point");
  const [, ...counts] = results.cell(results.scope, challenger, keys.wins);
  const [better, same, worse] = counts.map((count) => count.toLocaleString("en"));
  const caption =
    `Of the queries that both passed, ${variants[challenger].name} wins ${better}, below the diagonal, ties ${same} and loses ${worse}.` +
    (sample?.is_whole ? "" : " The points are a sample.");
  const [xTitle, yTitle] = [baseline, challenger].map(
    (variant) => `${measure.axis.label}, ${variants[variant].name}`,
  );
  return figureCard("scatter", "Query by query", caption, [
    planeChart({ x: axis, y: axis, xTitle, yTitle }, [diagonal, marks]),
  ]);
}

/**
 * @param {Results} results
 * @param {number} challenger
 * @param {ComparisonKeys} keys
 * @param {import("./results.js").Scope[]} scopes
 */
function lossTable(results, challenger, { ratio, interval, wins }, scopes) {
  const { measure, variants, baseline } = results;
  const own = results.columns[Level.map];
  const names = scopeColumns(results, Level.map);
  const parts = [
    ...[ratio, interval, wins, "failed"]
      .filter((key) => key in own)
      .map((key) => ({ key, variant: challenger, heading: own[key].heading })),
    ...[challenger, baseline].map((variant) => ({
      key: measure.mean,
      variant,
      heading: `${own[measure.mean].heading}, ${variants[variant].name}`,
    })),
  ];
  const lines = scopes.map((scope) => [
    ...names.cells(scope),
    ...parts.map(({ key, variant }) => resultCell(results, scope, variant, key)),
  ]);
  return sortableTable(
    "losses",
    [...names.columns, ...parts.map(({ heading }, place) => ({ key: String(place), heading }))],
    lines,
  );
}

/**
 * @param {Results} results
 * @param {number} challenger
 * @param {ComparisonKeys} keys
 */
function mapsCompared(results, challenger, keys) {
  const { measure, variants, baseline } = results;
  const sign = isHigherRatioBetter(measure) ? 1 : -1;
  const maps = results.within(Level.map);
  /** @type {MapRatio[]} From its worst to its best. */
  const mapRatios = maps
    .map((scope) => ({ scope, cell: results.cell(scope, challenger, keys.ratio) }))
    .filter(({ cell }) => cell.length > 1)
    .map(({ scope, cell: [text, ratio] }) => ({ scope, text, ratio, loses: sign * (ratio - 1) < 0 }))
    .sort((a, b) => sign * (a.ratio - b.ratio));
  const lost = mapRatios.filter(({ loses }) => loses).map(({ scope }) => scope);
  const unsure = lost.filter((scope) => {
    const [, low, high] = results.cell(scope, challenger, keys.interval);
    return low <= 1 && high >= 1;
  });
  // A ratio leaves out the queries that failed, and failing is a loss too.
  const failed = maps.filter(
    (scope) =>
      results.cell(scope, challenger, "failed")[1] > (results.cell(scope, baseline, "failed")[1] ?? 0),
  );
  const count = (/** @type {number} */ number) =>
    `${number.toLocaleString("en")} map${number === 1 ? "" : "s"}`;
  const holder = variants[baseline].name;
  const outcome =
    maps.length === 1
      ? `${lost.length > 0 ? "loses" : "does not lose"} to ${holder} on this map`
      : `loses to ${holder} on ${lost.length > 0 ? lost.length.toLocaleString("en") : "none"} of ${count(mapRatios.length)}`;
  const sentences = [
    mapRatios.length > 0 && `In ${measure.axis.label}, ${variants[challenger].name} ${outcome}.`,
    unsure.length > 0 && `The interval allows a tie on ${count(unsure.length)} where it loses.`,
    failed.length > 0 && `It fails more queries on ${count(failed.length)}.`,
    mapRatios.length < maps.length && `They have no ratio on ${count(maps.length - mapRatios.length)}.`,
  ];
  const listed = [...new Set([...failed, ...lost])];
  return {
    outcome: html("p", { id: "outcome" }, sentences.filter(Boolean).join(" ")),
    figure: mapRatios.length > 5 && mapsFigure(results, challenger, mapRatios),
    table: listed.length > 0 && lossTable(results, challenger, keys, listed),
  };
}

/** @param {Results} results */
export function showHeadToHead(results) {
  const { variants, baseline, measure, measures } = results;
  const others = results.shown.filter((variant) => variant !== baseline);
  const show = (/** @type {import("./elements.js").Child[]} */ contents) =>
    fillSection("duel", "Head to head", results.place, contents);
  if (others.length === 0) return show([]);
  if (!measure.compared) {
    const titles = measures.filter(({ compared }) => compared).map(({ title }) => title);
    return show([aside(`For this, choose one of these measures: ${titles.join(", ")}.`)]);
  }
  const challenger = challengerAmong(results, others, measure.compared);
  const baselines = [...variants.keys()].filter(
    (variant) => variant !== challenger && results.data.baselines[variant],
  );
  /** @type {(one: number, other: number) => void} */
  const choose = (one, other) => {
    [headToHeadChoice.challenger, results.baseline] = [one, other];
    results.hidden.delete(one);
    results.changed();
  };
  const nameOf = (/** @type {number} */ variant) => variants[variant].name;
  const { outcome, figure, table } = mapsCompared(results, challenger, measure.compared);
  show([
    toolbar(
      html(
        "label",
        {},
        "Where ",
        dropDown("challenger", others.map(nameOf), others.indexOf(challenger), (i) =>
          choose(others[i], baseline),
        ),
      ),
      html(
        "label",
        {},
        "loses to ",
        dropDown("holder", baselines.map(nameOf), baselines.indexOf(baseline), (i) =>
          choose(challenger, baselines[i]),
        ),
      ),
      html(
        "button",
        {
          id: "swap",
          disabled: !results.data.baselines[challenger],
          onclick: () => choose(baseline, challenger),
        },
        "Swap",
      ),
    ),
    outcome,
    table,
    html("div", { className: "figures" }, figure, queriesFigure(results, challenger, measure.compared)),
  ]);
}
