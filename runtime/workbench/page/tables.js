// The breakdown, the thresholds and the table of a sweep.

import { buildName, html, shownKey } from "./dom.js";
import { titleOf, valueText } from "./figures.js";

const SECTIONS = [
  ["Rolls", ["roll"]],
  ["Steps", ["step", "effect", "clamp"]],
  ["Formula", ["formula"]],
  ["Conditions", ["requirement", "breakpoint"]],
  ["Named values", ["let"]],
  ["Inputs", ["input"]],
];

export const head = (...names) =>
  html(
    "thead",
    {},
    html(
      "tr",
      {},
      names.flat().map(([name, kind]) => html("th", { scope: "col", class: kind }, name)),
    ),
  );

function die({ value, sides, is_dropped, is_rerolled, is_extra }, showsSides) {
  const notes = [is_extra && "extra", is_rerolled && "rolled again", is_dropped && "dropped"].filter(Boolean);
  return html(
    "li",
    { class: is_dropped || is_rerolled ? "unused" : null, title: `A die of ${sides}` },
    html("b", {}, value),
    showsSides && ` of ${sides}`,
    notes.length > 0 && ` ${notes.join(", ")}`,
  );
}

function dice(faces, text, note) {
  // These do not say which die they ask for, and their face means little without it.
  const showsSides = /^(chance|pick)\(/.test(text);
  // The note ends in an ellipsis where the explanation had no room for more faces.
  const rest = note.endsWith("…") && html("li", {}, "…");
  const shown = faces.map((face) => die(face, showsSides));
  return html("ul", { class: "faces", "aria-label": "Faces" }, shown, rest);
}

export function breakdown(lines) {
  const rows = new Map(SECTIONS.map(([title]) => [title, []]));
  let section;
  lines.forEach(({ kind, status, text, amount, running, note, faces }, position) => {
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
          html(
            "td",
            {},
            text,
            faces.length > 0 ? dice(faces, text, note) : note && !isTest && html("small", {}, note),
          ),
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

function unseenNote({ unseen, measure }) {
  const places = [...unseen, "if, match or a table"].join(", nor inside ");
  const rolled = measure ? " It leaves out conditions that depend on a roll." : "";
  return `The search does not see steps inside ${places}.${rolled}`;
}

// `build` is a name, where there are two.
export function thresholdTable(thresholds, output, result, build) {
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
      { class: "number", title: point?.problem },
      point && [
        html("span", { class: "quiet" }, `${point.input} → `),
        html("wbr"),
        valueText(output, point.value),
      ],
    );
  const problems = new Set(
    thresholds.flatMap(({ points }) => points.flatMap((point) => point?.problem ?? [])),
  );
  const reasons = [...problems].map((problem) => ` Where there is a dash: ${problem}.`);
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
    html(
      "caption",
      {},
      output.measure && `Each figure is the ${titleOf(output, result)}. `,
      note,
      ...reasons,
    ),
    head([["Breakpoint"], ["Input"], ["Below", "number"], ["At", "number"], ["Above", "number"]]),
    html("tbody", {}, thresholds.toSorted((a, b) => (b.stat === stat) - (a.stat === stat)).map(row)),
  );
}

export function sweepTable(sweep, { output, result, axis, edited, now }) {
  const stat = titleOf(output, result);
  const names = (sweep.trial.length > 0 ? [stat, "formula"] : [stat]).flatMap((name) =>
    sweep.points.length > 1 ? [`${name} (A)`, `${name} (B)`] : [name],
  );
  const owner = sweep.points.length > 1 ? ` of ${buildName(edited)}` : "";
  const row = ({ input }, position) =>
    html(
      "tr",
      { class: input === now[edited] ? "now" : null },
      html("td", { class: "number" }, input),
      [...sweep.points, ...sweep.trial].map((points) =>
        html(
          "td",
          { class: points[position - 1]?.value === points[position].value ? "number quiet" : "number" },
          valueText(output, points[position].value),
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
