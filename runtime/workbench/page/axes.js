// The scales, grid and cursor that the charts share.

import { svg } from "./dom.js";

export const LETTER = 6.4;

export function roundTicks(lo, hi, count, isWhole) {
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

export function tickText(number) {
  const size = Math.abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-4))
    return (+number.toPrecision(2)).toExponential().replace("+", "");
  return new Intl.NumberFormat("en", {
    notation: size >= 1e5 ? "compact" : "standard",
    maximumSignificantDigits: 6,
  }).format(number || 0);
}

export function scale(values, from, to) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const pad = least === most ? Math.max(1, Math.abs(least) / 10) : 0;
  const [lo, hi] = [least - pad, most + pad];
  return Object.assign((value) => from + ((value / 2 - lo / 2) / (hi / 2 - lo / 2)) * (to - from), {
    lo,
    hi,
  });
}

export function nearest(points, x) {
  return points.reduce((best, point) => (Math.abs(point.x - x) < Math.abs(best.x - x) ? point : best));
}

export const gridLine = (y, text, left, right) =>
  svg(
    "g",
    { class: "grid" },
    svg("line", { x1: left, x2: right, y1: y, y2: y }),
    svg("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, text),
  );

export function cursorAt(at, text, { top, bottom, width }) {
  const isLeft = at > width / 2;
  return [
    svg("line", { x1: at, x2: at, y1: top, y2: bottom }),
    svg("text", { x: at + (isLeft ? -8 : 8), y: top + 14, "text-anchor": isLeft ? "end" : "start" }, text),
  ];
}
