// Draws the points of a sweep. It only places them: every value comes from the program.

import { html, short, svg } from "./dom.js";

const MARGIN = { top: 34, right: 22, bottom: 26, left: 54 };
const LETTER = 6.4;

function roundTicks(lo, hi, count, isWhole) {
  const rough = (hi - lo) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(
    [1, 2, 5, 10].map((digit) => digit * power).find((each) => each >= rough),
    isWhole ? 1 : 0,
  );
  const first = Math.ceil(lo / step);
  return Array.from(
    { length: Math.floor(hi / step + 1e-9) - first + 1 },
    (_, index) => (first + index) * step,
  );
}

function tickText(number) {
  const size = Math.abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-4))
    return (+number.toPrecision(2)).toExponential().replace("+", "");
  return new Intl.NumberFormat("en", {
    notation: size >= 1e5 ? "compact" : "standard",
    maximumSignificantDigits: 6,
  }).format(number || 0);
}

function scale(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const pad = least === most ? Math.max(1, Math.abs(least) / 10) : 0;
  const [lo, hi] = [least - pad, most + pad];
  return Object.assign((value) => from + ((value / 2 - lo / 2) / (hi / 2 - lo / 2)) * (to - from), {
    lo,
    hi,
  });
}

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
export function plot(sweep, { width, height, control, isLog, edited, now, label }) {
  const heightOf = (point) =>
    point.y === null || (isLog && point.y <= 0) ? null : isLog ? Math.log10(point.y) : point.y;
  const heights = sweep.points
    .flat()
    .map(heightOf)
    .filter((each) => each !== null);
  if (heights.length === 0) return html("p", { class: "empty" }, "No value here can be drawn on this scale.");

  const isNumber = control.kind === "number";
  const [first] = sweep.points;
  const [bottom, right] = [height - MARGIN.bottom, width - MARGIN.right];
  const x = scale(isNumber ? first.map((point) => point.x) : [-0.5, first.length - 0.5], MARGIN.left, right);
  const y = scale(isLog ? heights : [0, ...heights], bottom, MARGIN.top);
  const isStepped = control.is_whole && sweep.is_complete;

  const grid = roundTicks(y.lo, y.hi, 4, isLog && y.hi - y.lo > 2).map((tick) =>
    svg(
      "g",
      { class: "grid" },
      svg("line", { x1: MARGIN.left, x2: right, y1: y(tick), y2: y(tick) }),
      svg(
        "text",
        { x: MARGIN.left - 8, y: y(tick) + 4, "text-anchor": "end" },
        tickText(isLog ? +(10 ** tick).toPrecision(2) : tick),
      ),
    ),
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

  const curve = (points, build) => {
    const drawn = points.filter((point) => heightOf(point) !== null);
    if (!isNumber) {
      const bar = Math.min(44, (x(1) - x(0)) / 3);
      const left = (point) => x(point.x) + (build - sweep.points.length / 2) * bar;
      const floor = isLog ? bottom : y(0);
      return svg(
        "g",
        { class: `bars build-${build}` },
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
      { class: `curve build-${build}` },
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
    const text = `${first[row].input} → ${sweep.points.map((points) => short(points[row].value)).join("  vs  ")}`;
    cursor.replaceChildren(
      svg("line", { x1: at, x2: at, y1: MARGIN.top, y2: bottom }),
      svg(
        "text",
        {
          x: at + (at > width / 2 ? -8 : 8),
          y: MARGIN.top + 14,
          "text-anchor": at > width / 2 ? "end" : "start",
        },
        text,
      ),
    );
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
    sweep.points.map(curve),
    cursor,
  );
}

function nearest(points, x) {
  return points.reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best));
}
