// A table's rows, with their stats. A heading sorts by its column, and a cell is explained.

import { html, short } from "./dom.js";
import { valueText } from "./figures.js";
import { columnsOf, textOf } from "./state.js";

export const orderOf = ({ subject, sort, isDescending }) =>
  sort ? { column: columnsOf(subject).indexOf(sort), is_descending: isDescending } : null;

export function rowTable(state, { titles, rows, count }, { sortBy, choose }) {
  const { subject } = state;
  const columns = columnsOf(subject);
  const outputAt = (column) => subject.outputs[column - 1 - subject.table.columns.length];
  const chosen = textOf(state.builds[state.edited], subject.inputs[0]);
  const isNumber = (column) => column > 0 && rows.some((row) => /^-?\d/.test(row[column]));
  const classes = columns.map((_, column) =>
    [isNumber(column) && "number", outputAt(column) && "derived"].filter(Boolean).join(" "),
  );
  const heading = (name, column) => {
    const isSorted = name === state.sort;
    // The greatest number is usually the one of interest. A third click puts the file's order back.
    const first = isNumber(column);
    const next = !isSorted ? [name, first] : state.isDescending === first ? [name, !first] : ["", false];
    return html(
      "th",
      {
        scope: "col",
        class: classes[column],
        "aria-sort": isSorted && (state.isDescending ? "descending" : "ascending"),
      },
      html("button", { id: `sort-${column}`, onclick: () => sortBy(...next) }, titles[column]),
    );
  };
  const cell = (key) => (value, column) => {
    const output = outputAt(column);
    const text = output ? valueText(output, value.problem ? null : value) : column > 0 ? short(value) : value;
    const isExplained = key === chosen && output && output.name === state.stat;
    const attributes = {
      class: `${classes[column]}${isExplained ? " explained" : ""}`,
      title: value.problem ?? (text.length > 40 && text),
      onclick: () => choose(key, output?.name),
    };
    return column === 0 ? html("th", { ...attributes, scope: "row" }, text) : html("td", attributes, text);
  };
  return html(
    "table",
    { class: "data rows" },
    count > rows.length &&
      html("caption", {}, `These are the first ${rows.length} of ${count} rows. The export has them all.`),
    html("thead", {}, html("tr", {}, columns.map(heading))),
    html(
      "tbody",
      {},
      rows.map((row) => html("tr", { class: row[0] === chosen && "now" }, row.map(cell(row[0])))),
    ),
  );
}
