// Joins the parts: a change of state asks the program again, and draws what it says.

import { byId, html, option, short, shownKey } from "./dom.js";
import { graph } from "./graph.js";
import { followPools, inputPanel } from "./inputs.js";
import { plot } from "./plot.js";
import { ask, askJson, coalesced } from "./requests.js";
import { axisFor, canSweep, emptyBuild, fromUrl, startOf, textOf, toHash } from "./state.js";
import { followTunables } from "./tunables.js";
import { breakdown, sweepTable, thresholdTable } from "./tables.js";

let subjects = [];
let state;
let restTimer;
let notice = "";

const output = () => state.subject.outputs.find((each) => each.name === state.stat);
const question = (builds = state.builds) => ({
  subject: state.subject.name,
  builds,
  stat: state.stat,
  input: state.axis,
});
const empty = (text) => html("p", { class: "empty" }, text);

function showError(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

function drawValues(answers) {
  state.subject.outputs.forEach((_, position) => {
    const values = answers.map(({ values }, build) =>
      html("b", { class: answers.length > 1 ? `build-${build}` : null }, short(values[position] ?? "–")),
    );
    byId(`value-${position}`).replaceChildren(...values);
  });
  const { values, ends, lines } = answers[state.edited];
  const value = values[state.subject.outputs.indexOf(output())];
  byId("why-title").replaceChildren(
    state.stat ?? "",
    html("b", { class: `build-${state.edited}` }, value ? ` = ${short(value)}` : ""),
  );
  byId("breakdown").replaceChildren(
    ...(lines
      ? breakdown(lines)
      : [empty(output() ? `It cannot be shown: ${output().problem}.` : "This sheet has no stats.")]),
  );
  followPools(state.subject, ends);
}

function drawSweep(sweep) {
  const input = state.subject.inputs.find((each) => each.key === state.axis);
  const view = { ...state, control: input.control, now: state.builds.map((build) => textOf(build, input)) };
  const { clientWidth: width, clientHeight: height } = byId("plot");
  byId("plot").replaceChildren(
    plot(sweep, { ...view, width, height, label: `${state.stat} against ${shownKey(state.axis)}` }),
  );
  if (state.view === "table") byId("view").replaceChildren(sweepTable(sweep, view));
}

// An answer is dropped if the page has moved on to another stat or build meanwhile.
const refresher = (work) =>
  coalesced(async () => {
    const asked = state;
    try {
      await work(async (route, builds) => {
        const answer = await askJson(route, question(builds));
        return asked === state ? answer : Promise.reject();
      });
    } catch (error) {
      if (asked === state) showError(error.message);
    }
  });

const refreshValues = refresher(async (answer) => {
  drawValues(await answer("values"));
  showError(notice);
  refreshSweep();
});

const refreshSweep = refresher(async (answer) => {
  if (!byId("plot-card").hidden) drawSweep(await answer("sweep"));
});

const refreshThresholds = refresher(async (answer) => {
  if (state.view !== "thresholds" || byId("plot-card").hidden) return;
  byId("view").replaceChildren(
    thresholdTable(await answer("thresholds", [state.builds[state.edited]]), state.stat),
  );
});

// These wait for a slider to rest: thresholds take a search, and browsers limit changes of the URL.
function afterRest() {
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    history.replaceState(null, "", toHash(state));
    refreshThresholds();
  }, 150);
}

function changed() {
  notice = "";
  refreshValues();
  afterRest();
}

function drawChoices() {
  const check = (name, value) =>
    document.getElementsByName(name).forEach((radio) => (radio.checked = radio.value === String(value)));
  check("stat", state.stat);
  check("view", state.view);
  check("build", state.edited);
  byId("axis").value = state.axis;
  byId("log").checked = state.isLog;
  byId("builds").hidden = state.builds.length === 1;
  byId("compare").textContent = state.builds.length === 1 ? "Compare builds" : "Drop build B";
  byId("inputs").className = `build-${state.edited}`;
  byId("plot-title").textContent = state.stat ?? "";
  byId("plot-card").hidden = state.view === "graph" || !state.axis || !output() || Boolean(output().problem);
  byId("stat-docs").textContent = state.subject.kind === "sheet" ? (output()?.docs ?? "") : "";
  byId("formula").textContent = output()?.formula ?? "";
  if (state.view === "graph") byId("view").replaceChildren(graph(state.subject, state.stat, chooseStat));
  else if (byId("plot-card").hidden) byId("view").replaceChildren(empty("There is nothing to run through."));
}

function update(change) {
  state = { ...state, ...change };
  if ("builds" in change || "edited" in change) byId("inputs").replaceChildren(...inputPanel(state, changed));
  drawChoices();
  changed();
}

function chooseStat(stat) {
  update({ stat, axis: axisFor(state.subject, stat, state.axis) });
}

function open(next) {
  const { subject } = next;
  document.title = `${subject.name} · statblock workbench`;
  byId("subject").value = subject.name;
  byId("subject-docs").textContent = byId("subject-docs").title = subject.docs;
  byId("axis").replaceChildren(
    ...subject.inputs.filter(canSweep).map(({ key }) => option(key, shownKey(key))),
  );
  const tile = ({ name, docs }, position) =>
    html(
      "label",
      { title: docs || null },
      html("input", { type: "radio", name: "stat", value: name }),
      html("span", {}, name),
      html("span", { id: `value-${position}`, class: "values" }),
    );
  byId("stats").replaceChildren(html("legend", { class: "unseen" }, "Stat"), ...subject.outputs.map(tile));
  byId("stats").classList.toggle("many", subject.outputs.length > 8);
  byId("stats").hidden = subject.kind !== "sheet";
  update(next);
}

function openUrl() {
  const { state: linked, lost } = fromUrl(subjects);
  open(linked);
  notice =
    lost.length > 0
      ? `This link names what the rules do not have, which was left out: ${lost.join(", ")}.`
      : "";
}

async function exportCsv() {
  const url = URL.createObjectURL(await (await ask("csv", question())).blob());
  html("a", { href: url, download: `${state.stat} by ${shownKey(state.axis)}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

async function copyLink() {
  history.replaceState(null, "", toHash(state));
  await navigator.clipboard.writeText(location.href);
  byId("share").textContent = "Copied";
  setTimeout(() => (byId("share").textContent = "Copy link"), 1500);
}

function listen() {
  const on = (id, event, act) =>
    byId(id).addEventListener(event, ({ target }) => act(target)?.catch((error) => showError(error.message)));
  on("subject", "change", ({ value }) => open(startOf(subjects.find((subject) => subject.name === value))));
  on("stats", "change", ({ value }) => chooseStat(value));
  on("axis", "change", ({ value }) => update({ axis: value }));
  on("views", "change", ({ value }) => update({ view: value }));
  on("builds", "change", ({ value }) => update({ edited: +value }));
  on("log", "change", ({ checked }) => update({ isLog: checked }));
  on("reset", "click", () => update({ builds: state.builds.with(state.edited, emptyBuild()) }));
  on("compare", "click", () => {
    const [first, second] = state.builds;
    update(second ? { builds: [first], edited: 0 } : { builds: [first, structuredClone(first)], edited: 1 });
  });
  on("export", "click", exportCsv);
  on("share", "click", copyLink);
  addEventListener("hashchange", openUrl);
  addEventListener("resize", refreshSweep);
}

try {
  subjects = await askJson("subjects");
  if (subjects.length === 0)
    throw new Error("The workbench is empty. Add to it with .sheet(…) or .rule::<…>().");
  const kinds = Object.entries({ sheet: "Sheets", rule: "Rules", progression: "Progressions" });
  const groups = kinds.map(([kind, label]) =>
    html(
      "optgroup",
      { label },
      subjects.filter((each) => each.kind === kind).map(({ name }) => option(name)),
    ),
  );
  byId("subject").append(...groups.filter((group) => group.children.length > 0));
  listen();
  openUrl();
  await followTunables(() => {
    refreshValues();
    afterRest();
  });
} catch (error) {
  showError(error.message);
}
