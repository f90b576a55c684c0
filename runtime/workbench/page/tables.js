// The breakdown, the thresholds and the table of a sweep.

import { html, short, shownKey } from "./dom.js";

const SECTIONS = { input: "Inputs", let: "Named values", requirement: "Conditions", breakpoint: "Conditions", step: "Steps", formula: "Formula" };

const head = (...names) => html("thead", {}, html("tr", {}, names.flat().map(([name, kind]) => html("th", { scope: "col", class: kind }, name))));

export function breakdown(lines) {
  let section;
  const rows = lines.flatMap(({ kind, status, text, amount, running, note }, position) => {
    const heading = SECTIONS[kind] && SECTIONS[kind] !== section && html("tr", {}, html("th", { colspan: 2 }, (section = SECTIONS[kind])));
    const isTest = section === "Conditions";
    const isIdle = kind === "step" && !["effect", "modifier", "clamp"].includes(lines[position + 1]?.kind);
    const row = html("tr", { class: `${kind} ${status}${isIdle ? " idle" : ""}` },
      html("td", {}, text, note && !isTest && html("small", {}, note)),
      html("td", { class: "number" }, isTest ? html("span", { class: "badge" }, note) : amount || running));
    return [heading, row];
  });
  return html("table", { class: "breakdown" }, html("tbody", {}, rows));
}

export function thresholdTable(thresholds, stat) {
  if (thresholds.length === 0) return html("p", { class: "empty" }, `Moving any one number changes no breakpoint of ${stat}.`);
  const cell = (point) => html("td", { class: "number" }, point && [html("span", { class: "quiet" }, `${point.input} → `), short(point.value)]);
  const row = (each) =>
    html("tr", {},
      html("td", { class: "code" }, each.text, each.stat !== stat && html("span", { class: "quiet" }, ` in ${each.stat}`)),
      html("td", {}, shownKey(each.input)), each.points.map(cell));
  return html("table", { class: "data thresholds" },
    head([["Breakpoint"], ["Input"], ["Below", "number"], ["At", "number"], ["Above", "number"]]), html("tbody", {}, thresholds.map(row)));
}

export function sweepTable(sweep, { stat, axis, edited, now }) {
  const names = sweep.points.length > 1 ? [`${stat} (A)`, `${stat} (B)`] : [stat];
  const row = ({ input }, position) =>
    html("tr", { class: input === now[edited] ? "now" : null },
      html("td", { class: "number" }, input),
      sweep.points.map((points) => html("td", { class: points[position - 1]?.value === points[position].value ? "number quiet" : "number" }, short(points[position].value))),
      html("td", { class: "code" }, sweep.marks[edited].filter((mark) => mark.row === position).map((mark) => mark.change.text).join("; ")));
  return html("table", { class: "data sweep" },
    !sweep.is_complete && html("caption", {}, "A sample of the inputs. The CSV file has up to 65,536 whole numbers."),
    head([shownKey(axis), ...names].map((name) => [name, "number"]), [[sweep.marks[edited].length > 0 ? "Breakpoints" : ""]]),
    html("tbody", {}, sweep.points[0].map(row)));
}
