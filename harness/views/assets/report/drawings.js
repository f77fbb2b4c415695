import { amountText, fittedAxis, linearAxis, withIntervals } from "./axes.js";
import { Marks, chartKey, guideLook, planeChart, rowAxis, rowChart } from "./charts.js";
import { variantLabel } from "./elements.js";
import { drawHeatMap } from "./heat_map.js";

// Each draws the data of one kind of figure from harness/views/figures, less the hidden variants' series.

/** @typedef {import("./results.js").Results} Results */
/** @typedef {import("./charts.js").Look} Look */
/** @typedef {(results: Results, data: any, series: any[]) => import("./elements.js").Child[]} Drawing */

/** @type {(results: Results, variant: number) => string} One that failed a query is hollow. */
const pointClass = (results, variant) =>
  results.cell(results.scope, variant, "failed")[1] > 0 ? "point hollow" : "point";

/** @type {Drawing} */
function drawDistribution({ variants }, { metric }, series) {
  const x = fittedAxis(
    series.flatMap(({ quantiles }) => quantiles),
    metric.unit,
    5,
  );
  const rows = series.map(({ variant, quantiles: [least, low, lower, median, upper, high, most] }) => {
    const marks = new Marks(x, rowAxis, variants[variant]);
    marks
      .line(
        [
          [low, 0.5],
          [high, 0.5],
        ],
        "whisker",
      )
      .line(
        [
          [lower, 0.5],
          [upper, 0.5],
        ],
        "box",
      );
    for (const end of [least, most])
      marks.line(
        [
          [end, 0.35],
          [end, 0.65],
        ],
        "whisker",
      );
    return {
      label: variantLabel(variants[variant]),
      marks: [marks.point([median, 0.5], `median ${amountText(median, metric.unit)}`)],
    };
  });
  return [rowChart(x, `${metric.label} per query`, rows)];
}

/** @type {Drawing} */
function drawCurves({ variants }, { metric, across }, series) {
  const places = series.flatMap((curve) => curve.x).sort((a, b) => a - b);
  // One maze's long paths would otherwise squeeze the rest against the edge.
  const isSkewed = places[places.length - 1] > 6 * places[places.length >> 1];
  const x = (isSkewed ? fittedAxis : linearAxis)(places, "count");
  const y = fittedAxis(
    series.flatMap((curve) => [...curve.y, ...(curve.low ?? []), ...(curve.high ?? [])]),
    metric.unit,
    7,
  );
  const marks = series.map((curve, turn) => {
    const own = new Marks(x, y, variants[curve.variant]);
    /** @type {(values: number[]) => number[][]} */
    const along = (values) => values.map((value, i) => [curve.x[i], value]);
    if (curve.low) own.line([...along(curve.low), ...along(curve.high).reverse()], "band");
    own.line(along(curve.y));
    // Each curve marks other points than the last, so that curves which coincide all show.
    const stride = Math.ceil(curve.x.length / 5);
    const marked =
      curve.marked ??
      [...curve.x.keys()].filter((i) => i % stride === Math.floor((turn * stride) / series.length));
    for (const i of marked)
      own.point([curve.x[i], curve.y[i]], `${own.look.name}: ${amountText(curve.y[i], metric.unit)}`);
    return own;
  });
  return [
    chartKey(marks.map(({ look }) => look)),
    planeChart({ x, y, xTitle: across, yTitle: `${metric.label} per query` }, marks),
  ];
}

/**
 * Each family that has points, or without any families, each variant.
 * @param {Results} results
 * @param {any[] | null} families
 * @param {any[]} series
 * @returns {{ look: Look, points: any[] }[]}
 */
function familiesOf({ variants }, families, series) {
  if (!families) return series.map((point) => ({ look: variants[point.variant], points: [point] }));
  return families
    .map((family) => ({
      look: { ...family, name: family.plain_name },
      points: series.filter(({ variant }) => family.variants.includes(variant)),
    }))
    .filter(({ points }) => points.length > 0);
}

/** @type {Drawing} */
function drawSweep(results, { metric, across, families }, series) {
  const places = series.flatMap((point) => point.x ?? []);
  if (places.length === 0) return [];
  const x = fittedAxis(places, "number");
  const y = fittedAxis(
    withIntervals(
      series.map((point) => point.y),
      series.flatMap((point) => point.interval ?? []),
    ),
    metric.unit,
    7,
  );
  const marks = familiesOf(results, families, series).map(({ look, points }) => {
    const own = new Marks(x, y, points[0].x === null ? { ...look, glyph: guideLook.glyph } : look);
    if (points[0].x === null)
      return own.line(
        [
          [-Infinity, points[0].y],
          [Infinity, points[0].y],
        ],
        "dashed",
      );
    own.line(points.map((point) => [point.x, point.y]));
    for (const { variant, x, y, interval = [] } of points) {
      own.line(
        interval.map((/** @type {number} */ end) => [x, end]),
        "whisker",
      );
      own.point(
        [x, y],
        `${results.variants[variant].name}: ${amountText(y, metric.unit)}`,
        pointClass(results, variant),
      );
    }
    return own;
  });
  return [
    chartKey(marks.map(({ look }) => look)),
    planeChart({ x, y, xTitle: across, yTitle: metric.label }, marks),
  ];
}

/** @type {Drawing} */
function drawPareto(results, { metric, families, has_optimum, is_lower_better }, series) {
  const x = fittedAxis(
    series.map((point) => point.x),
    metric.unit,
  );
  const excesses = [0, ...series.map(({ excess }) => (Math.abs(excess) < 1e-4 ? 0 : excess))];
  // One depth-first search would otherwise flatten all the rest.
  const y = (Math.max(...excesses) > 50 ? fittedAxis : linearAxis)(excesses, "percent");
  for (const tick of y.ticks) if (tick.value === 0) tick.text = has_optimum ? "optimal" : "equal";
  const labelled = new Set();
  const marks = familiesOf(results, families, series).map(({ look, points }) => {
    const own = new Marks(x, y, look).line(points.map((point) => [point.x, point.excess]));
    for (const { variant, x, excess } of points)
      own.point(
        [x, excess],
        `${results.variants[variant].name}: ${amountText(x, metric.unit)}, ${amountText(excess, "percent")}`,
        pointClass(results, variant),
      );
    for (const { x, excess, value } of points.length > 1 ? [points[0], points[points.length - 1]] : []) {
      // The first ends of families often coincide, at the optimum.
      const spot = [own.across(x), own.down(excess)].map((share) => Math.round(Number(share) / 6)).join();
      if (!labelled.has(spot)) own.label([x, excess], value);
      labelled.add(spot);
    }
    return own;
  });
  const sign = is_lower_better ? 1 : -1;
  const front = series.filter((point) => point.on_front).sort((a, b) => sign * (a.x - b.x));
  const steps = front.flatMap(({ x, excess }, i) => [
    [x, excess],
    [front[i + 1]?.x ?? sign * Infinity, excess],
  ]);
  // The front is that of all the variants, so it would mislead beside only some.
  const guides = results.hidden.size === 0 ? [new Marks(x, y, guideLook).line(steps, "dashed")] : [];
  const yTitle = `mean path cost over ${has_optimum ? "the optimum" : "that of 8 moves"}`;
  return [
    chartKey([
      ...marks.map(({ look }) => look),
      ...guides.map(() => ({ ...guideLook, name: "Pareto front" })),
    ]),
    planeChart({ x, y, xTitle: `mean ${metric.label} per query`, yTitle }, [...guides, ...marks]),
  ];
}

/** @type {Record<string, Drawing>} */
export const drawings = {
  distribution: drawDistribution,
  length: drawCurves,
  cactus: drawCurves,
  changes: drawCurves,
  sweep: drawSweep,
  pareto: drawPareto,
  heatmap: drawHeatMap,
};
