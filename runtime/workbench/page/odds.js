// Draws the odds of each build as a chart. It only places them: every chance comes from the program.

import { LETTER, cursorAt, gridLine, nearest, roundTicks, scale, tickText } from "./axes.js";
import { short, svg } from "./dom.js";
import { percent } from "./figures.js";

const MARGIN = { top: 20, right: 22, bottom: 24, left: 54 };

export const rowName = ({ from, to }) => (from === to ? short(from) : `${short(from)} to ${short(to)}`);

// Numbers are drawn to scale, with `None` and the like set apart. Where some would be too close to tell
// from each other, the rows are evenly spaced, as variants are.
function layout(rows, width) {
  const numbers = rows.map((row) => row.x).filter((x) => x !== null);
  const span = numbers.at(-1) - numbers[0];
  const step = width ?? Math.min(...numbers.slice(1).map((x, at) => x - numbers[at]));
  if (numbers.length < 3 || !(span / step <= 300))
    return { places: rows.map((_, at) => at), step: 1, isToScale: false };
  const [first, apart] = [rows.findIndex((row) => row.x !== null), Math.max(step * 1.5, span / 8)];
  const beside = (at) =>
    at < first
      ? numbers[0] - (first - at) * apart
      : numbers.at(-1) + (at - first - numbers.length + 1) * apart;
  return { places: rows.map((row, at) => row.x ?? beside(at)), step, isToScale: true, numbers };
}

function axisLabels(rows, { places, isToScale, numbers }, room) {
  if (isToScale) {
    const isWhole = rows.every((row) => row.x === null || Number.isInteger(+row.from));
    const ticks = roundTicks(numbers[0], numbers.at(-1), room / 60, isWhole);
    const named = rows.flatMap((row, at) => (row.x === null ? [[places[at], row.from]] : []));
    const labels = ticks.map((tick) => [tick, tickText(tick)]);
    // Large numbers that are close together would all get the same label.
    if (new Set(labels.map(([, text]) => text)).size === labels.length) return [...labels, ...named];
    return [0, rows.length >> 1, rows.length - 1].map((at) => [places[at], short(rows[at].from)]);
  }
  const letters = Math.max(10, Math.floor(room / rows.length / LETTER) - 1);
  const cut = (name) => (name.length > letters ? `${name.slice(0, letters - 1)}…` : name);
  const names = rows.map((row) => (row.x === null ? cut(row.from) : short(row.from)));
  const longest = names.reduce((most, name) => Math.max(most, name.length), 0);
  const stride = Math.ceil((rows.length * (longest + 2) * LETTER) / room);
  return names.map((name, at) => [at, name]).filter(([at]) => at % stride === 0);
}

// Says how the results are arranged, where that is not plain from the axis.
export function arrangement({ rows, width }, isChart) {
  const isUneven = rows.filter((row) => row.x !== null).length > 2 && !layout(rows, width).isToScale;
  const isGrouped = width !== null && rows.some(({ from, to }) => from !== to);
  const notes = [isGrouped && `in ranges of ${+width.toPrecision(1)}`, isChart && isUneven && "not to scale"];
  return notes.filter(Boolean).join(", ");
}

// `column` is `chance` or `at_least`.
export function oddsChart({ rows, builds, width: rangeWidth }, { width, height, column, label }) {
  const laid = layout(rows, rangeWidth);
  const { places, step, isToScale } = laid;
  const [bottom, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const x = scale([places[0] - step * 0.6, places.at(-1) + step * 0.6], MARGIN.left, right);
  const most = rows.reduce((most, row) => Math.max(most, ...row[column]), 0);
  const y = scale([0, most], bottom, MARGIN.top);
  const room = x(places[0] + step) - x(places[0]);

  // Bars that are too thin to stand side by side are drawn over each other.
  const isOverlaid = builds.length > 1 && room < 7;
  const bars = (build) => {
    const bar = isOverlaid ? room : Math.min(44, (room * 0.84) / builds.length);
    const offset = isOverlaid ? -bar / 2 : (build - builds.length / 2) * bar;
    const rect = (row, at) => {
      // A result that can happen stays visible, however unlikely it is.
      const tall = Math.max(1, bottom - y(row[column][build]));
      return svg("rect", {
        x: x(places[at]) + offset,
        width: Math.max(bar, 1),
        y: bottom - tall,
        height: tall,
      });
    };
    return svg(
      "g",
      { class: `chances build-${build}${isOverlaid ? " overlaid" : ""}` },
      rows.map((row, at) => row[column][build] > 0 && rect(row, at)),
    );
  };
  // Between two results, "at least" is the chance of the greater one or more.
  const stairs = (build) => {
    const edge = (at) => x(places[at] + step / 2);
    const steps = rows.map((row, at) =>
      rangeWidth
        ? `L${x(places[at] - step / 2)} ${y(row.at_least[build])}`
        : `V${y(row.at_least[build])}H${edge(at)}`,
    );
    const start = `M${x(places[0] - step / 2)} ${y(rows[0].at_least[build])}`;
    return svg("g", { class: `curve build-${build}` }, svg("path", { d: start + steps.join("") }));
  };
  const meanMark = ({ mean }, build) => {
    const at = x(+mean);
    if (!isToScale || mean === null || !(at >= MARGIN.left && at <= right)) return null;
    const isLeft = +mean < +builds[1 - build]?.mean || (build === 0 && mean === builds[1]?.mean);
    const text = builds.length > 1 ? `mean ${"AB"[build]}` : "mean";
    return svg(
      "g",
      { class: `mean build-${build}` },
      svg("line", { x1: at, x2: at, y1: 4, y2: bottom }),
      svg("text", { x: at + (isLeft ? -4 : 4), y: 13, "text-anchor": isLeft ? "end" : "start" }, text),
    );
  };

  const cursor = svg("g", { class: "cursor" });
  const spots = rows.map((row, at) => ({ row, x: x(places[at]) }));
  const onpointermove = (event) => {
    const { row, x: at } = nearest(spots, event.offsetX);
    const chances = row[column].map((chance, build) => (builds[build].problem ? "–" : percent(chance)));
    const name = column === "chance" ? rowName(row) : `at least ${short(row.from)}`;
    const text = `${name} → ${chances.join("  vs  ")}`;
    cursor.replaceChildren(...cursorAt(at, text, { top: MARGIN.top, bottom, width }));
  };
  const draw = column === "at_least" && isToScale ? stairs : bars;
  return svg(
    "svg",
    {
      width,
      height,
      role: "img",
      "aria-label": label,
      onpointermove,
      onpointerleave: () => cursor.replaceChildren(),
    },
    roundTicks(0, most + 1e-9, Math.max(3, height / 45), false).map((tick) =>
      gridLine(y(tick), percent(tick), MARGIN.left, right),
    ),
    axisLabels(rows, laid, right - MARGIN.left).map(([place, text]) =>
      svg("text", { class: "axis", x: x(place), y: bottom + 17, "text-anchor": "middle" }, text),
    ),
    builds.map(({ problem }, build) => !problem && draw(build)),
    builds.map(meanMark),
    cursor,
  );
}
