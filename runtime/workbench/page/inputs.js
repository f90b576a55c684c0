// A build's controls. They are built once, so that focus and dragging survive each update.

import { controlRow } from "./controls.js";
import { html } from "./dom.js";
import { modifierList } from "./modifiers.js";
import { textOf } from "./state.js";

export function inputPanel(state, changed) {
  const { subject } = state;
  const build = state.builds[state.edited];
  const rows = subject.inputs.map((input) => {
    const set = (value) => {
      build.values = { ...build.values, [input.key]: value };
      if (value === input.start) delete build.values[input.key];
      changed();
    };
    return controlRow(input, `input-${input.key}`, textOf(build, input), { set, type: set });
  });
  const rowsOf = (holder) =>
    rows.filter((_, position) => subject.inputs[position].holder === holder).map((row) => row.element);
  const sheets = subject.holders.map((holder, position) =>
    html(
      "div",
      { class: "group" },
      html("h3", {}, holder.name || holder.sheet),
      rowsOf(position),
      holder.groups.length > 0 && modifierList(state, holder, changed),
    ),
  );
  const parameters =
    rowsOf(null).length > 0
      ? [html("div", { class: "group" }, html("h3", {}, "Parameters"), rowsOf(null))]
      : [];
  const own = subject.kind === "sheet" ? 1 : 0;

  // A value that its range holds stays in the build, so it comes back if the range widens.
  const show = ({ faults = {}, used = [], ends = [] }) =>
    subject.inputs.forEach((input, position) => {
      const [typed, held] = [textOf(build, input), used[position]];
      const isFaulty = Object.hasOwn(faults, input.key);
      rows[position].show({
        value: held ?? typed,
        remark: isFaulty ? faults[input.key] : held ? `${held} is used in place of ${typed}` : "",
        isFaulty,
        ends: input.is_pool && ends[position],
      });
    });
  return { elements: [...sheets.slice(0, own), ...parameters, ...sheets.slice(own)], show };
}
