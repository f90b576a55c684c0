// Draws what the program says about a state.

import { buildName, byId, html, short, shownKey } from "./dom.js";
import { plot } from "./plot.js";
import { textOf } from "./state.js";
import { breakdown, sweepTable, thresholdTable } from "./tables.js";

export const empty = (text) => html("p", { class: "empty" }, text);

export const outputOf = (state) => state.subject.outputs.find((each) => each.name === state.stat);

const editedName = (state) => (state.builds.length > 1 ? buildName(state.edited) : "");

export function drawValues(state, answers) {
  state.subject.outputs.forEach((_, position) => {
    const values = answers.map(({ values }, build) => {
      const text = short(values[position] ?? "–");
      const classes = [answers.length > 1 && `build-${build}`, text.length > 9 && "long"].filter(Boolean);
      return html("b", { class: classes.join(" "), title: values[position] }, text);
    });
    byId(`value-${position}`).replaceChildren(...values);
  });
  const [{ values, lines }, output] = [answers[state.edited], outputOf(state)];
  const value = values[state.subject.outputs.indexOf(output)];
  byId("why-build").textContent = editedName(state);
  byId("why-title").replaceChildren(
    state.stat ?? "",
    html("b", { class: `build-${state.edited}` }, value ? ` = ${short(value)}` : ""),
  );
  byId("breakdown").replaceChildren(
    ...(lines
      ? breakdown(lines)
      : [empty(output ? `It cannot be shown: ${output.problem}.` : "This sheet has no stats.")]),
  );
}

export function drawSweep(state, sweep) {
  const input = state.subject.inputs.find((each) => each.key === state.axis);
  const view = { ...state, control: input.control, now: state.builds.map((build) => textOf(build, input)) };
  const { clientWidth: width, clientHeight: height } = byId("plot");
  byId("plot").replaceChildren(
    plot(sweep, { ...view, width, height, label: `${state.stat} against ${shownKey(state.axis)}` }),
  );
  if (state.view === "table") byId("view").replaceChildren(sweepTable(sweep, view));
}

export function drawThresholds(state, thresholds) {
  byId("view").replaceChildren(thresholdTable(thresholds, outputOf(state), editedName(state)));
}

// Numbers that no longer follow the inputs are dimmed.
export function markStale(isStale) {
  document.body.classList.toggle("stale", isStale);
}

// Takes away numbers that were worked out for another stat, build or axis.
export function clear(state) {
  byId("why-build").textContent = editedName(state);
  byId("why-title").textContent = state.stat ?? "";
  byId("breakdown").replaceChildren();
  byId("plot").replaceChildren();
  if (state.view !== "graph") byId("view").replaceChildren();
}
