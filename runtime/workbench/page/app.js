// Joins the parts: a change of state asks the program again, and draws what it says.

import { drawOdds } from "./distribution.js";
import { buildName, byId, html, once, option, shownKey } from "./dom.js";
import { titleOf } from "./figures.js";
import { graph } from "./graph.js";
import { lastStateOf, linkedTunables, record } from "./history.js";
import { inputPanel } from "./inputs.js";
import { ask, askJson, coalesced } from "./requests.js";
import { clear, drawSweep, drawThresholds, drawValues, empty, markStale, outputOf } from "./results.js";
import { orderOf, rowTable } from "./rows.js";
import { axisFor, canSweep, emptyBuild, fromHash, resultFor, resultsOf } from "./state.js";
import { followTunables } from "./tunables.js";

let subjects = [];
let state;
// The state that the results on the page are for.
let drawn;
let panel;
let restTimer;
let notice = "";
let setTunables;

const hasStats = ({ kind }) => kind === "sheet" || kind === "table";
const output = () => outputOf(state);
const question = (builds = state.builds) => ({
  subject: state.subject.name,
  builds,
  stat: state.stat,
  input: state.axis,
  result: state.result,
  formula: state.formula,
  seed: state.seed,
  order: orderOf(state),
});

function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

// An answer is dropped if the page has moved on to another stat or build meanwhile. Odds can take
// seconds, so the parts that wait for an answer are marked as busy.
const refresher = (parts, work) =>
  coalesced(async () => {
    const asked = state;
    const sent = JSON.stringify(state.builds);
    // A late failure must not outlast the answer for a box that has been mended since.
    const isCurrent = () => asked === state && sent === JSON.stringify(state.builds);
    const markBusy = (isBusy) => parts.forEach((id) => (byId(id).ariaBusy = isBusy));
    markBusy(true);
    try {
      await work(async (route, builds) => {
        const answer = await askJson(route, question(builds));
        return asked === state ? answer : Promise.reject();
      });
    } catch (error) {
      if (isCurrent()) await showFailure(error, isCurrent);
    }
    markBusy(false);
  });

// Marks each box that cannot be used, and names its build.
async function showFailure(error, isCurrent) {
  const faults = await askJson("faults", question()).catch(() => []);
  if (!isCurrent()) return;
  const messages = faults.flatMap((own, build) =>
    Object.values(own).map((fault) => (faults.length > 1 ? `${buildName(build)}, ${fault}` : fault)),
  );
  panel.show({ faults: faults[state.edited] });
  showError(messages.join(". ") || error.message);
  markStale(true);
  if (drawn !== state) clear(state);
}

const refreshValues = refresher(["results", "why"], async (answer) => {
  const sent = JSON.stringify(state.builds);
  const answers = await answer("values");
  drawValues((drawn = state), answers);
  // If a control has moved since, another answer follows, and this one would move it back.
  if (sent === JSON.stringify(state.builds)) panel.show(answers[state.edited]);
  markStale(false);
  showError(notice);
  refreshCharts();
});

const refreshOdds = refresher(["odds"], async (answer) => {
  if (!byId("odds-card").hidden) drawOdds(state, await answer("odds"));
});

// The distribution comes first, since it is already worked out and the plot may take a while.
async function refreshCharts() {
  if (state.subject.table) return refreshRows();
  await refreshOdds();
  refreshSweep();
}

const refreshRows = refresher(["rows"], async (answer) => {
  if (!state.subject.table) return;
  const sortBy = (sort, isDescending) => update({ sort, isDescending });
  const table = rowTable(state, await answer("rows"), { sortBy, choose: chooseCell });
  const focused = byId("rows").querySelector(":focus");
  const isFirst = byId("rows").children.length === 0;
  byId("rows").replaceChildren(table);
  // A wide table's stats would be out of sight.
  if (isFirst && state.stat) byId("rows").scrollLeft = table.offsetWidth;
  if (focused) byId(focused.id).focus();
});

function chooseCell(row, stat = state.stat) {
  const [build] = state.builds;
  const values = { ...build.values, [state.subject.inputs[0].key]: row };
  update({ ...withStat(state, stat), builds: [{ ...build, values }] });
}

const refreshSweep = refresher(["plot"], async (answer) => {
  if (!byId("plot-card").hidden) drawSweep(state, await answer("sweep"));
});

const refreshThresholds = refresher(["view"], async (answer) => {
  if (state.view !== "thresholds" || byId("plot-card").hidden) return;
  drawThresholds(state, await answer("thresholds", [state.builds[state.edited]]));
});

// These wait for a slider to rest: thresholds take a search, and browsers limit changes of the URL.
function afterRest() {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    record(state);
    refreshThresholds();
  }, 150);
}

function changed() {
  notice = "";
  refreshValues();
  afterRest();
}

// Only the explanation depends on the seed, so the charts stay as they are.
const refreshSample = refresher(["breakdown"], async (answer) => drawValues(state, await answer("values")));

function rollAgain() {
  state.seed += 1;
  record(state);
  refreshSample();
}

// Only the plot and its table depend on it.
function tryFormula(text) {
  state.formula = text;
  refreshSweep();
  afterRest();
}

function drawChoices() {
  const check = (name, value) =>
    document.getElementsByName(name).forEach((radio) => (radio.checked = radio.value === String(value)));
  check("stat", state.stat);
  check("view", state.view);
  check("chart", state.chart);
  check("build", state.edited);
  byId("axis").value = state.axis;
  byId("log").checked = state.isLog;
  byId("trial").value = state.formula;
  byId("builds").hidden = state.builds.length === 1;
  byId("compare").textContent = state.builds.length === 1 ? "Compare builds" : "Drop build B";
  byId("inputs").className = `build-${state.edited}`;
  const results = resultsOf(state.subject, state.stat);
  const title = results.length > 0 ? `chance that ${state.stat} is` : output() && titleOf(output());
  byId("plot-title").textContent = title ?? "";
  // Replacing the options would close the list under someone who is moving through it.
  if (String([...byId("result").options].map(({ value }) => value)) !== String(results))
    byId("result").replaceChildren(...results.map((result) => option(result)));
  Object.assign(byId("result"), { value: state.result, hidden: results.length === 0 });
  byId("odds-title").textContent = `Odds of ${state.stat}`;
  byId("odds-card").hidden = state.view === "graph" || !output()?.measure || Boolean(output().problem);
  byId("plot-card").hidden = state.view === "graph" || !state.axis || !output() || Boolean(output().problem);
  byId("stat-docs").textContent = hasStats(state.subject) ? (output()?.docs ?? "") : "";
  byId("formula").textContent = output()?.formula ?? "";
  const isTable = Boolean(state.subject.table);
  byId("rows-card").hidden = !isTable;
  byId("view-card").hidden = byId("compare").hidden = isTable;
  if (isTable) byId("odds-card").hidden = byId("plot-card").hidden = true;
  else if (state.view === "graph") byId("view").replaceChildren(graph(state.subject, state.stat, opener));
  else if (byId("plot-card").hidden) byId("view").replaceChildren(empty("There is nothing to run through."));
}

// With `isStep`, Back returns to the state before the change.
function update(change, isStep = false) {
  if (isStep) record(state);
  state = { ...state, ...change };
  record(state, isStep);
  if ("builds" in change || "edited" in change) {
    panel = inputPanel(state, changed);
    byId("inputs").replaceChildren(...panel.elements);
  }
  drawChoices();
  changed();
}

// Takes a build away, until "Undo" brings it back. What is done to the other build meanwhile stays.
function discard(position, change, label) {
  const build = state.builds[position];
  const undo = () => {
    byId("undo").hidden = true;
    update({ builds: state.builds.toSpliced(position, 1, build), edited: position }, true);
  };
  Object.assign(byId("undo"), { textContent: label, hidden: false, onclick: once(undo) });
  update(change, true);
}

function compareOrDrop() {
  const [first, second] = state.builds;
  if (second) return discard(1, { builds: [first], edited: 0 }, "Undo drop");
  byId("undo").hidden = true;
  update({ builds: [first, structuredClone(first)], edited: 1 }, true);
}

const withStat = ({ subject, axis, result }, stat) => ({
  stat,
  axis: axisFor(subject, stat, axis),
  result: resultFor(subject, stat, result),
});

// What a click on a name in the graph does: it may be a stat here, a stat of another sheet, or a rule.
function opener(path) {
  const has = (subject, name) => subject?.outputs.some((each) => each.name === name);
  if (has(state.subject, path)) return () => update(withStat(state, path));
  const [owner, stat = owner] = path.split(".");
  const home = path.includes(".") ? state.subject.holders.find(({ name }) => name === owner)?.sheet : path;
  const subject = subjects.find(({ name }) => name === home);
  if (!has(subject, stat)) return null;
  return () => {
    const last = lastStateOf(subject);
    open({ ...last, state: { ...last.state, ...withStat(last.state, stat), view: "graph" } }, true);
  };
}

function open({ state: next, lost }, isStep = false) {
  const { subject } = next;
  byId("undo").hidden = true;
  document.title = `${subject.name} · statblock workbench`;
  byId("subject").value = subject.name;
  byId("subject-docs").textContent = byId("subject-docs").title = subject.docs;
  byId("axis").replaceChildren(
    ...subject.inputs.filter(canSweep).map(({ key }) => option(key, shownKey(key))),
  );
  const tile = ({ name, docs, measure }, position) =>
    html(
      "label",
      { title: docs || null },
      html("input", { type: "radio", name: "stat", value: name }),
      html("span", {}, measure && html("small", {}, `${measure.kind} `), name),
      html("span", { id: `value-${position}`, class: "values" }),
    );
  byId("stats").replaceChildren(html("legend", { class: "unseen" }, "Stat"), ...subject.outputs.map(tile));
  byId("stats").classList.toggle("many", subject.outputs.length > 8);
  byId("stats").hidden = !hasStats(subject);
  byId("rows").replaceChildren();
  update(next, isStep);
  notice =
    lost.length > 0
      ? `This link names what the rules do not have, which was left out: ${lost.join(", ")}.`
      : "";
}

function openUrl() {
  setTunables(linkedTunables());
  open(fromHash(subjects, location.hash));
}

// A rebuilt program may have other rules and defaults. The address carries the work over the reload.
async function followRebuild() {
  const now = await askJson("subjects").catch(() => subjects);
  if (JSON.stringify(now) === JSON.stringify(subjects)) return;
  record(state);
  location.reload();
}

async function exportCsv(button) {
  const download = `${state.subject.table ? state.subject.name : `${state.stat} by ${shownKey(state.axis)}`}.csv`;
  // A file of odds can take some seconds.
  button.textContent = "Exporting…";
  const answer = await ask("csv", question()).finally(() => (button.textContent = "Export CSV"));
  const url = URL.createObjectURL(await answer.blob());
  html("a", { href: url, download }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

async function copyLink() {
  record(state);
  await navigator.clipboard.writeText(location.href);
  byId("share").textContent = "Copied";
  setTimeout(() => (byId("share").textContent = "Copy link"), 1500);
}

function listen() {
  const on = (id, event, act) =>
    byId(id).addEventListener(event, ({ target }) => act(target)?.catch((error) => showError(error.message)));
  on("subject", "change", ({ value }) =>
    open(lastStateOf(subjects.find(({ name }) => name === value)), true),
  );
  on("stats", "change", ({ value }) => update(withStat(state, value)));
  on("axis", "change", ({ value }) => update({ axis: value }));
  on("result", "change", ({ value }) => update({ result: value }));
  on("charts", "change", ({ value }) => update({ chart: value }));
  on("trial", "input", ({ value }) => tryFormula(value));
  on("roll", "click", rollAgain);
  on("more", "click", refreshSweep);
  on("views", "change", ({ value }) => update({ view: value }));
  on("builds", "change", ({ value }) => update({ edited: +value }));
  on("log", "change", ({ checked }) => update({ isLog: checked }));
  on("controls", "change", () => record(state));
  const reset = () =>
    discard(state.edited, { builds: state.builds.with(state.edited, emptyBuild()) }, "Undo reset");
  byId("reset").addEventListener("click", once(reset));
  byId("compare").addEventListener("click", once(compareOrDrop));
  on("export", "click", exportCsv);
  on("export-rows", "click", exportCsv);
  on("share", "click", copyLink);
  // Leaving a box changes its note, which could move a button from under the pointer while it is held down.
  // So a button takes the focus only once it is clicked.
  addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
  addEventListener("click", ({ target }) => target.closest("button")?.focus(), { capture: true });
  // `hashchange` comes later, by when a timer may have written the old state over the address.
  addEventListener("popstate", openUrl);
  addEventListener("resize", refreshCharts);
}

try {
  subjects = await askJson("subjects");
  if (subjects.length === 0)
    throw new Error("The workbench is empty. Add to it with .sheet(…), .table::<…>() or .rule::<…>().");
  const kinds = Object.entries({ sheet: "Sheets", table: "Tables", rule: "Rules", progression: "Progressions" });
  const groups = kinds.map(([kind, label]) =>
    html(
      "optgroup",
      { label },
      subjects.filter((each) => each.kind === kind).map(({ name }) => option(name)),
    ),
  );
  byId("subject").append(...groups.filter((group) => group.children.length > 0));
  listen();
  setTunables = followTunables(() => {
    refreshValues();
    afterRest();
  }, followRebuild);
  openUrl();
} catch (error) {
  showError(error.message);
}
