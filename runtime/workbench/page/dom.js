// Builds elements. Children are nodes or text, never markup, so nothing from a rule can become HTML.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const option = (value, text = value) => html("option", { value }, text);

// Long floats are cut for display, and never padded with zeros. Whole numbers keep every digit.
export function short(text) {
  if (!/\.\d{5}/.test(text) || !Number.isFinite(+text)) return text;
  const [digits, exponent] = (+text).toPrecision(7).split("e");
  return exponent ? `${+digits}e${+exponent}` : String(+digits);
}

// For a button that gives way to another, which the second half of a double click would then hit.
export const once = (act) => (event) => event.detail > 1 || act(event);

export const buildName = (position) => `Build ${"AB"[position]}`;

// `with.target.armor` is shown as `target.armor`.
export const shownKey = (key) => key.replace(/^with\./, "");
