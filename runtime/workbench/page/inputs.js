// The controls. They are built once for a build, so that focus and dragging survive each update.

import { html, option } from "./dom.js";
import { modifierList } from "./modifiers.js";
import { textOf } from "./state.js";

function stepOf({ min, max, is_whole }) {
  return is_whole ? 1 : +`1e${Math.max(-6, Math.floor(Math.log10(max - min || 1)) - 2)}`;
}

function numberRow({ id, label, hint, docs, control, text, set }) {
  const box = html("input", { id, type: "text", inputmode: "decimal", value: text, autocomplete: "off" });
  const slider = html("input", {
    type: "range",
    min: control.min,
    max: control.max,
    step: stepOf(control),
    "aria-label": label,
  });
  slider.value = text;
  slider.addEventListener("input", () => set((box.value = slider.value)));
  box.addEventListener("input", () => {
    if (/^\s*-?\.?$/.test(box.value)) return;
    if (Number.isFinite(+box.value)) slider.value = box.value;
    set(box.value);
  });
  box.addEventListener("keydown", (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign || !Number.isFinite(+box.value)) return;
    event.preventDefault();
    slider.value = box.value = +(+box.value + sign * stepOf(control)).toFixed(6);
    set(box.value);
  });
  return html(
    "div",
    { class: "control", title: docs || null },
    html("label", { for: id }, label, html("small", {}, hint ?? "")),
    box,
    slider,
  );
}

export function controlRow({ label, docs, range, control }, id, text, set) {
  if (control.kind === "number") return numberRow({ id, label, hint: range, docs, control, text, set });
  const field = {
    flag: () =>
      html("input", {
        id,
        type: "checkbox",
        checked: text === "true",
        onchange: (event) => set(String(event.target.checked)),
      }),
    choice: () =>
      Object.assign(
        html(
          "select",
          { id, onchange: (event) => set(event.target.value) },
          control.options.map((name) => option(name)),
        ),
        { value: text },
      ),
    text: () =>
      html("input", {
        id,
        type: "text",
        class: "words",
        value: text,
        placeholder: "none",
        oninput: (event) => set(event.target.value),
      }),
    fixed: () =>
      html("input", {
        id,
        type: "text",
        class: "words",
        value: text,
        disabled: true,
        title: "List its variants with .choices(…) to change it",
      }),
  }[control.kind]();
  return html("div", { class: "control", title: docs || null }, html("label", { for: id }, label), field);
}

function row(input, build, changed) {
  return controlRow(input, `input-${input.key}`, textOf(build, input), (value) => {
    build.values = { ...build.values, [input.key]: value };
    if (value === input.start) delete build.values[input.key];
    changed();
  });
}

export function inputPanel(state, changed) {
  const { subject } = state;
  const build = state.builds[state.edited];
  const rows = (holder) =>
    subject.inputs.filter((input) => input.holder === holder).map((input) => row(input, build, changed));
  const sheets = subject.holders.map((holder, position) =>
    html(
      "div",
      { class: "group" },
      html("h3", {}, holder.title),
      rows(position),
      holder.groups.length > 0 && modifierList(state, holder, changed),
    ),
  );
  const parameters =
    rows(null).length > 0 ? [html("div", { class: "group" }, html("h3", {}, "Parameters"), rows(null))] : [];
  const own = subject.kind === "sheet" ? 1 : 0;
  return [...sheets.slice(0, own), ...parameters, ...sheets.slice(own)];
}

// A pool's slider ends where its range does now.
export function followPools(subject, ends) {
  subject.inputs.forEach((input, position) => {
    const box = input.is_pool && ends[position] && document.getElementById(`input-${input.key}`);
    if (!box) return;
    const [min, max] = ends[position];
    Object.assign(box.nextElementSibling, { min, max }).value = box.value;
  });
}
