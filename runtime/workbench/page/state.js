// Everything that the page shows follows from this state, which lives in the URL.

import { shownKey } from "./dom.js";

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export const emptyBuild = () => ({ values: {}, modifiers: {} });

export const canSweep = (input) => ["number", "flag", "choice"].includes(input.control.kind);

// The names that a table can be sorted by. A stat may share its name with a column of data.
export const columnsOf = ({ table, outputs }) =>
  table ? ["(key)", ...table.columns, ...outputs.map(({ name }) => `${name}()`)] : [];

export function startOf(subject) {
  const hasBreakpoints = (output) => !output.problem && /\b(when|every|apply) /.test(output.formula);
  const longest = subject.outputs
    .filter(hasBreakpoints)
    .sort((a, b) => b.formula.length - a.formula.length)[0];
  const stat = (longest ?? subject.outputs[0])?.name;
  const view = subject.kind === "progression" ? "table" : longest ? "thresholds" : "table";
  return {
    subject,
    stat,
    axis: axisFor(subject, stat),
    result: resultFor(subject, stat),
    view,
    chart: "chance",
    formula: "",
    seed: 0,
    isLog: false,
    sort: "",
    isDescending: false,
    edited: 0,
    builds: [emptyBuild()],
  };
}

// The current axis if the stat reads it, however indirectly, and otherwise the one that the program offers.
export function axisFor(subject, stat, current) {
  const reads = new Map(subject.reads);
  const names = new Set([stat]);
  for (const name of names) for (const read of reads.get(name) ?? []) names.add(read);
  if (current && names.has(shownKey(current).replace(/\[\d+]$/, ""))) return current;
  return subject.outputs.find((output) => output.name === stat)?.axis ?? subject.inputs.find(canSweep)?.key;
}

// The results of a stat that has a chance for each, one of which is plotted.
export const resultsOf = (subject, stat) =>
  subject.outputs.find((output) => output.name === stat)?.measure?.results ?? [];

export function resultFor(subject, stat, current) {
  const results = resultsOf(subject, stat);
  return results.includes(current) ? current : results[0];
}

// A link may be older than the rules. What no longer exists is left out, and named in `lost`.
export function fromHash(subjects, hash) {
  const given = new URLSearchParams(hash.slice(1));
  const lost = [];
  const known = (name, names) => {
    if (name !== null && !names.includes(name)) lost.push(name);
    return names.includes(name);
  };
  const isKnown = known(
    given.get("subject"),
    subjects.map((subject) => subject.name),
  );
  const state = startOf(
    isKnown ? subjects.find((subject) => subject.name === given.get("subject")) : subjects[0],
  );
  if (!isKnown) return { state, lost };

  const { inputs, outputs, holders } = state.subject;
  if (
    known(
      given.get("stat"),
      outputs.map((output) => output.name),
    )
  )
    state.stat = given.get("stat");
  state.axis = axisFor(state.subject, state.stat);
  if (
    known(
      given.get("axis"),
      inputs.filter(canSweep).map((input) => input.key),
    )
  )
    state.axis = given.get("axis");
  if (known(given.get("view"), ["thresholds", "table", "graph"])) state.view = given.get("view");
  known(given.get("result"), resultsOf(state.subject, state.stat));
  state.result = resultFor(state.subject, state.stat, given.get("result"));
  if (known(given.get("chart"), ["chance", "at_least", "table"])) state.chart = given.get("chart");
  if (/^\d{1,15}$/.test(given.get("seed"))) state.seed = +given.get("seed");
  const kept = (record, names, fits) =>
    Object.fromEntries(
      Object.entries(isRecord(record) ? record : {}).filter(([key, value]) =>
        known(key, fits(value) ? names : []),
      ),
    );
  const build = (text) => {
    try {
      const { values, modifiers } = JSON.parse(text ?? "{}");
      return {
        values: kept(
          values,
          inputs.map((input) => input.key),
          (value) => typeof value === "string",
        ),
        modifiers: kept(
          modifiers,
          holders.map((holder) => holder.key),
          (list) => Array.isArray(list) && list.every(isRecord),
        ),
      };
    } catch {
      lost.push("a build that was cut short");
      return emptyBuild();
    }
  };
  const isCompared = given.has("b") && !state.subject.table;
  state.builds = (isCompared ? ["a", "b"] : ["a"]).map((name) => build(given.get(name)));
  state.edited = isCompared && given.get("edit") === "b" ? 1 : 0;
  state.isLog = given.has("log");
  if (known(given.get("sort"), columnsOf(state.subject))) state.sort = given.get("sort");
  state.isDescending = given.has("descending");
  state.formula = given.get("formula") ?? "";
  return { state, lost };
}

export function toHash(state) {
  const { subject, stat, axis, result, view, chart, formula, seed, isLog, edited, builds } = state;
  const [a, b] = builds.map((build) => JSON.stringify(build));
  const parts = {
    subject: subject.name,
    stat,
    axis,
    result,
    view,
    chart: chart !== "chance" && chart,
    formula,
    seed,
    log: isLog && "1",
    sort: state.sort,
    descending: state.isDescending && "1",
    edit: edited && "b",
    a,
    b,
  };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}

export const textOf = (build, input) =>
  Object.hasOwn(build.values, input.key) ? build.values[input.key] : input.start;
