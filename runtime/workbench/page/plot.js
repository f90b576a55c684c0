// Draws the points of a sweep. It only places them: every value comes from the program.

import { LETTER, cursorAt, gridLine, nearest, roundTicks, scale, tickText } from "./axes.js";
import { html, svg } from "./dom.js";
import { isChance, percent, valueText } from "./figures.js";

const MARGIN = { top: 34, right: 22, bottom: 26, left: 54 };

// A named threshold gets a line and a label. The many steps of an `every` get a tick each.
function marks(all, points, x, bottom, width) {
  const counts = Map.groupBy(all, ({ change }) => change.stat + change.text);
  const rowEnds = [0, 0];
  return all
    .filter(({ row }) => row !== null)
    .map(({ change, row }) => {
      const at = x(points[row].x);
      const title = svg("title", {}, `${change.text}, at ${points[row].input}`);
      if (counts.get(change.stat + change.text).length > 3)
        return svg("line", { class: "mark-tick", x1: at, x2: at, y1: bottom - 6, y2: bottom }, title);
      const text = (change.label || change.text.replace(/^when /, "")).slice(0, 28);
      const left = Math.min(Math.max(at - (text.length * LETTER) / 2, 0), width - text.length * LETTER);
      const free = rowEnds.findIndex((end) => end <= left);
      if (free >= 0) rowEnds[free] = left + text.length * LETTER + 8;
      return svg(
        "g",
        { class: "mark" },
        title,
        svg("line", { x1: at, x2: at, y1: MARGIN.top - 4, y2: bottom }),
        free >= 0 &&
          svg("text", { x: left + (text.length * LETTER) / 2, y: MARGIN.top - 9 - free * 13 }, text),
      );
    });
}

// `now` has the input's text in each build.
export function plot(sweep, { width, height, control, isLog, edited, now, label, output }) {
  const heightOf = (point) =>
    point.y === null || (isLog && point.y <= 0) ? null : isLog ? Math.log10(point.y) : point.y;
  const series = [...sweep.points, ...sweep.trial];
  const heights = series
    .flat()
    .map(heightOf)
    .filter((each) => each !== null);
  if (series.flat().every((point) => point.problem)) return html("p", { class: "empty" }, "There are no odds to draw.");
  if (heights.length === 0) return html("p", { class: "empty" }, "No value here can be drawn on this scale.");

  const isNumber = control.kind === "number";
  const [first] = sweep.points;
  const [bottom, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const x = scale(
    isNumber ? first.map((point) => point.x) : [-0.5, first.at(-1).x + 0.5],
    MARGIN.left,
    right,
  );
  // A chance that is 0 throughout still gets a scale that ends at 100%.
  const ends = isChance(output) && heights.every((each) => each === 0) ? [0, 1] : [0];
  const y = scale(isLog ? heights : [...ends, ...heights], bottom, MARGIN.top);
  const isStepped = control.is_whole && sweep.is_complete;

  const heightText = isChance(output) ? percent : tickText;
  const grid = roundTicks(y.lo, y.hi, 4, isLog && y.hi - y.lo > 2).map((tick) =>
    gridLine(y(tick), heightText(isLog ? +(10 ** tick).toPrecision(2) : tick), MARGIN.left, right),
  );
  // A table may have more keys than there is room to name.
  const longest = first.reduce((most, point) => Math.max(most, point.input.length), 0);
  const stride = Math.ceil((first.length * (longest + 1) * LETTER) / (right - MARGIN.left));
  const ticks = isNumber
    ? roundTicks(x.lo, x.hi, width / 80, control.is_whole).map((tick) => [tick, tickText(tick)])
    : first.filter((_, at) => at % stride === 0).map((point) => [point.x, point.input]);
  const labels = ticks.map(([tick, text]) =>
    svg("text", { class: "axis", x: x(tick), y: bottom + 18, "text-anchor": "middle" }, text),
  );

  const curve = (points, position) => {
    const build = position % sweep.points.length;
    const classes = `build-${build}${position === build ? "" : " trial"}`;
    const drawn = points.filter((point) => heightOf(point) !== null);
    if (!isNumber) {
      const bar = Math.min(44, (x(1) - x(0)) / Math.max(3, series.length + 1));
      const left = (point) => x(point.x) + (position - series.length / 2) * bar;
      const floor = isLog ? bottom : y(0);
      return svg(
        "g",
        { class: `bars ${classes}` },
        drawn.map((point) =>
          svg("rect", {
            x: left(point),
            width: bar - 2,
            y: Math.min(floor, y(heightOf(point))),
            height: Math.abs(floor - y(heightOf(point))),
          }),
        ),
      );
    }
    const path = points.map((point, index) => {
      if (heightOf(point) === null) return "";
      const [across, up] = [x(point.x).toFixed(1), y(heightOf(point)).toFixed(1)];
      return index === 0 || heightOf(points[index - 1]) === null
        ? `M${across} ${up}`
        : isStepped
          ? `H${across}V${up}`
          : `L${across} ${up}`;
    });
    const here = drawn.length > 0 && nearest(drawn, +now[build]);
    return svg(
      "g",
      { class: `curve ${classes}` },
      svg("path", { d: path.join("") }),
      here && svg("circle", { cx: x(here.x), cy: y(heightOf(here)), r: 5 }),
    );
  };

  const cursor = svg("g", { class: "cursor" });
  const onpointermove = (event) => {
    const row = first.indexOf(
      nearest(first, x.lo + ((event.offsetX - MARGIN.left) / (right - MARGIN.left)) * (x.hi - x.lo)),
    );
    const at = x(first[row].x);
    const values = (all) => all.map((points) => valueText(output, points[row].value)).join("  vs  ");
    const typed = sweep.trial.length > 0 ? `,  formula ${values(sweep.trial)}` : "";
    const text = `${first[row].input} → ${values(sweep.points)}${typed}`;
    cursor.replaceChildren(...cursorAt(at, text, { top: MARGIN.top, bottom, width }));
  };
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
    grid,
    labels,
    marks(sweep.marks[edited], first, x, bottom, width),
    series.map(curve),
    cursor,
  );
}
