// One input's control, with a line under it for what the program says about its value.

import { html, option } from "./dom.js";

function stepOf({ min, max, is_whole }) {
  return is_whole ? 1 : +`1e${Math.max(-6, Math.floor(Math.log10(max - min || 1)) - 2)}`;
}

// `type` gets each keystroke, and `set` each finished value.
function numberFields({ label, control, is_optional }, id, text, { set, type }) {
  const box = html("input", { id, type: "text", inputmode: "decimal", value: text, autocomplete: "off" });
  if (is_optional) box.placeholder = "none";
  const slider = html("input", {
    type: "range",
    min: control.min,
    max: control.max,
    step: stepOf(control),
    "aria-label": label,
  });
  slider.value = text;
  const finish = (value) => {
    box.classList.remove("typing");
    set((box.value = value));
  };
  slider.addEventListener("input", () => finish(slider.value));
  box.addEventListener("input", () => {
    box.classList.add("typing");
    type(box.value);
  });
  box.addEventListener("blur", () => box.classList.contains("typing") && finish(box.value));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && box.classList.contains("typing")) finish(box.value);
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign || !box.value.trim() || !Number.isFinite(+box.value)) return;
    event.preventDefault();
    finish(String(+(+box.value + sign * stepOf(control)).toFixed(6)));
  });
  return [box, slider];
}

function otherField({ control }, id, text, { set }) {
  return {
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
        placeholder: control.hint,
        autocomplete: "off",
        spellcheck: "false",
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
}

export function controlRow(input, id, text, listeners) {
  const isNumber = input.control.kind === "number";
  const [field, slider] = [(isNumber ? numberFields : otherField)(input, id, text, listeners)].flat();
  const note = html("small", { class: "note", id: `${id}-note` });
  field.setAttribute("aria-describedby", note.id);
  const element = html(
    "div",
    { class: "control", title: input.docs || null },
    html("label", { for: id }, input.label, isNumber && html("small", {}, input.range ?? "")),
    field,
    slider,
    note,
  );
  return {
    element,
    isTyping: () => field.classList.contains("typing"),
    // What is being typed stays. A faulty value is shown as typed, and a sound one as it is used.
    show({ value, remark = "", isFaulty = false, ends }) {
      if (ends && slider) [slider.min, slider.max] = ends;
      if (slider && !isFaulty && Number.isFinite(+value)) slider.value = value;
      if (field.type === "checkbox") field.checked = value === "true";
      else if (!this.isTyping() && field.value !== value) field.value = value;
      if (slider) {
        field.title = field.value;
        element.classList.toggle("long", field.value.length > 7);
      }
      field.setAttribute("aria-invalid", isFaulty);
      note.textContent = remark;
    },
  };
}
