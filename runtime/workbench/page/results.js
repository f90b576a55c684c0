// Draws what the program says about a state.

import { buildName, byId, html, short, shownKey } from "./dom.js";
import { sentence, titleOf, valueText } from "./figures.js";
import { plot } from "./plot.js";
import { textOf } from "./state.js";
import { breakdown, sweepTable, thresholdTable } from "./tables.js";

export const empty = (text) => html("p", { class: "empty" }, text);

export const outputOf = (state) => state.subject.outputs.find((each) => each.name === state.stat);

const editedName = (state) => (state.builds.length > 1 ? buildName(state.edited) : "");

export function drawValues(state, answers) {
  state.subject.outputs.forEach((output, position) => {
    const values = answers.map(({ values, problems }, build) => {
      const text = valueText(output, values[position], 1);
      const classes = [answers.length > 1 && `build-${build}`, text.length > 9 && "long"].filter(Boolean);
      const whole = values[position]?.likeliest ? valueText(output, values[position]) : values[position];
      const title = problems[position] ?? whole;
      return html("b", { class: classes.join(" "), title }, text);
    });
    byId(`value-${position}`).replaceChildren(...values);
  });
  const [{ values, problems, lines, total }, output] = [answers[state.edited], outputOf(state)];
  const position = state.subject.outputs.indexOf(output);
  const [value, isRolled] = [values[position], Boolean(lines && output.measure)];
  byId("why-build").textContent = editedName(state);
  byId("why-title").replaceChildren(
    output ? titleOf(output) : "",
    html("b", { class: `build-${state.edited}` }, value ? ` = ${valueText(output, value)}` : ""),
  );
  byId("why-problem").textContent = isRolled && !value ? sentence(problems[position]) : "";
  byId("sample").hidden = !isRolled;
  byId("sample-total").textContent = isRolled ? short(total) : "";
  byId("breakdown").replaceChildren(
    ...(lines
      ? breakdown(lines)
      : [empty(output ? `It cannot be shown: ${output.problem}.` : `This ${state.subject.kind} has no stats.`)]),
  );
}

// Says which points a plot of odds lacks, and why.
function drawGaps({ points, left_out }) {
  const count = points[0].length;
  const problem = points.flat().find((point) => point.problem)?.problem;
  const notes = [
    left_out > 0 && `There was time for ${count} of ${count + left_out} points.`,
    problem && `Some points are missing: ${problem}.`,
  ].filter(Boolean);
  byId("gaps-note").textContent = notes.join(" ");
  byId("gaps").hidden = notes.length === 0;
  byId("more").hidden = left_out === 0;
}

function drawTrialNote({ formula_error: error, formula_warnings: warnings }) {
  byId("trial").ariaInvalid = Boolean(error);
  byId("trial-note").textContent = error ?? warnings.join("\n\n");
}

export function drawSweep(state, sweep) {
  const input = state.subject.inputs.find((each) => each.key === state.axis);
  const [output, now] = [outputOf(state), state.builds.map((build) => textOf(build, input))];
  const view = { ...state, output, control: input.control, now };
  drawGaps(sweep);
  drawTrialNote(sweep);
  const { clientWidth: width, clientHeight: height } = byId("plot");
  byId("plot").replaceChildren(
    plot(sweep, {
      ...view,
      width,
      height,
      label: `${titleOf(output, state.result)} against ${shownKey(state.axis)}`,
    }),
  );
  if (state.view === "table") byId("view").replaceChildren(sweepTable(sweep, view));
}

export function drawThresholds(state, thresholds) {
  byId("view").replaceChildren(thresholdTable(thresholds, outputOf(state), state.result, editedName(state)));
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
  for (const id of ["rows", "plot", "odds", "overview", "odds-note", "why-problem", "trial-note"])
    byId(id).replaceChildren();
  byId("sample").hidden = byId("gaps").hidden = true;
  if (state.view !== "graph") byId("view").replaceChildren();
}
