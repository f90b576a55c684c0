// The breakdown, the thresholds and the table of a sweep.

import { buildName, html, short, shownKey } from "./dom.js";

const SECTIONS = [
  ["Steps", ["step", "effect", "clamp"]],
  ["Formula", ["formula"]],
  ["Conditions", ["requirement", "breakpoint"]],
  ["Named values", ["let"]],
  ["Inputs", ["input"]],
];

const head = (...names) =>
  html(
    "thead",
    {},
    html(
      "tr",
      {},
      names.flat().map(([name, kind]) => html("th", { scope: "col", class: kind }, name)),
    ),
  );

export function breakdown(lines) {
  const rows = new Map(SECTIONS.map(([title]) => [title, []]));
  let section;
  lines.forEach(({ kind, status, text, amount, running, note }, position) => {
    // Modifiers and rounding stay with the line above them.
    section = SECTIONS.find(([, kinds]) => kinds.includes(kind))?.[0] ?? section ?? "Steps";
    const isTest = ["requirement", "breakpoint"].includes(kind);
    const isIdle = kind === "step" && !["effect", "modifier", "clamp"].includes(lines[position + 1]?.kind);
    rows
      .get(section)
      .push(
        html(
          "tr",
          { class: `${kind} ${status}${isIdle ? " idle" : ""}` },
          html("td", {}, text, note && !isTest && html("small", {}, note)),
          html(
            "td",
            { class: "number" },
            isTest ? html("span", { class: "badge" }, note) : amount || running,
          ),
        ),
      );
  });
  return [...rows]
    .filter(([, all]) => all.length > 0)
    .map(([title, all]) =>
      html("table", { class: "breakdown" }, html("caption", {}, title), html("tbody", {}, all)),
    );
}

function unseenNote({ unseen }) {
  const places = [...unseen, "if, match or a table"].join(", nor inside ");
  return `The search does not see steps inside ${places}.`;
}

// `build` is a name, where there are two.
export function thresholdTable(thresholds, output, build) {
  const stat = output.name;
  const note = `${build ? `${build}. ` : ""}${unseenNote(output)}`;
  if (thresholds.length === 0)
    return html(
      "p",
      { class: "empty" },
      `No breakpoint of ${stat} itself was found along any input. ${note}`,
    );
  const cell = (point) =>
    html(
      "td",
      { class: "number" },
      point && [html("span", { class: "quiet" }, `${point.input} → `), html("wbr"), short(point.value)],
    );
  const row = (each) =>
    html(
      "tr",
      {},
      html(
        "td",
        { class: "code", title: each.text },
        each.text.length > 36 && each.label ? each.label : each.text,
        each.stat !== stat && html("span", { class: "quiet" }, ` in ${each.stat}`),
      ),
      html("td", {}, shownKey(each.input)),
      each.points.map(cell),
    );
  return html(
    "table",
    { class: "data thresholds" },
    html("caption", {}, note),
    head([["Breakpoint"], ["Input"], ["Below", "number"], ["At", "number"], ["Above", "number"]]),
    html("tbody", {}, thresholds.toSorted((a, b) => (b.stat === stat) - (a.stat === stat)).map(row)),
  );
}

export function sweepTable(sweep, { stat, axis, edited, now }) {
  const names = sweep.points.length > 1 ? [`${stat} (A)`, `${stat} (B)`] : [stat];
  const owner = sweep.points.length > 1 ? ` of ${buildName(edited)}` : "";
  const row = ({ input }, position) =>
    html(
      "tr",
      { class: input === now[edited] ? "now" : null },
      html("td", { class: "number" }, input),
      sweep.points.map((points) =>
        html(
          "td",
          { class: points[position - 1]?.value === points[position].value ? "number quiet" : "number" },
          short(points[position].value),
        ),
      ),
      html(
        "td",
        { class: "code" },
        sweep.marks[edited]
          .filter((mark) => mark.row === position)
          .map((mark) => mark.change.text)
          .join("; "),
      ),
    );
  return html(
    "table",
    { class: "data sweep" },
    !sweep.is_complete &&
      html("caption", {}, "A sample of the inputs. The CSV file has up to 65,536 whole numbers."),
    head(
      [shownKey(axis), ...names].map((name) => [name, "number"]),
      [[sweep.marks[edited].length > 0 ? `Breakpoints${owner}` : ""]],
    ),
    html("tbody", {}, sweep.points[0].map(row)),
  );
}
