// Fills the card for a stat that rolls: the figures of each build, and its odds as a chart or a table.

import { buildName, byId, html, short } from "./dom.js";
import { percent, sentence } from "./figures.js";
import { arrangement, oddsChart, rowName } from "./odds.js";
import { head } from "./tables.js";

const FIGURES = { mean: "Mean", deviation: "Deviation", min: "Min", max: "Max", count: "Results" };
const NAMED_RESULTS = 3;

function overview({ builds, rows }) {
  const figure = (name, text) => html("span", {}, `${name} `, html("b", {}, text), " ");
  // Bools, variants and `None` have no mean, so the likeliest are named.
  const likeliest = (build) =>
    rows
      .filter((row) => row.x === null && row.chance[build] > 0)
      .sort((a, b) => b.chance[build] - a.chance[build])
      .slice(0, NAMED_RESULTS)
      .map((row) => figure(row.from, percent(row.chance[build])));
  const figures = (own, build) => [
    ...likeliest(build),
    ...Object.entries(FIGURES)
      .filter(([key]) => own[key] !== null)
      .map(([key, name]) => figure(name, short(String(own[key])))),
  ];
  return builds.map((own, build) =>
    html(
      "p",
      { class: `build-${build}` },
      builds.length > 1 && html("b", { class: `build-${build}` }, `${buildName(build)} `),
      own.problem ? html("span", { class: "problem" }, sentence(own.problem)) : figures(own, build),
    ),
  );
}

function oddsTable({ rows, builds }) {
  const names = (title) =>
    builds.map((_, build) => (builds.length > 1 ? `${title} (${"AB"[build]})` : title));
  const cell = (chance, build) =>
    html("td", { class: "number" }, builds[build].problem ? "–" : percent(chance));
  const line = (row) =>
    html(
      "tr",
      {},
      html("td", { class: "number" }, rowName(row)),
      row.chance.map(cell),
      row.at_least.map(cell),
    );
  return html(
    "table",
    { class: "data" },
    head(["Result", ...names("Chance"), ...names("At least")].map((name) => [name, "number"])),
    html("tbody", {}, rows.map(line)),
  );
}

export function drawOdds({ stat, chart }, odds) {
  byId("overview").replaceChildren(...overview(odds));
  byId("odds-note").textContent = arrangement(odds, chart !== "table");
  if (odds.rows.length === 0) return byId("odds").replaceChildren();
  if (chart === "table") return byId("odds").replaceChildren(oddsTable(odds));
  // A table's scroll bar would take some of the chart's width, so it goes first.
  byId("odds").replaceChildren();
  const { clientWidth: width, clientHeight: height } = byId("odds");
  const label = `The chance of ${chart === "chance" ? "" : "at least "}each result of ${stat}`;
  byId("odds").append(oddsChart(odds, { width, height, column: chart, label }));
}
