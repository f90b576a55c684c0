// The forms that make a modifier's definition.

import { html, once, option } from "./dom.js";

const field = (name, placeholder, attributes = {}) =>
  html("input", { name, placeholder, type: "text", "aria-label": name, autocomplete: "off", ...attributes });

const items = (text, separator) =>
  text
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

// The library refuses an empty field, so those are left out.
const filled = (record) =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value && value.length !== 0));

function definitionOf({ group, source, type, tags, scale, each, up_to, compound, when = "", stacks }, amounts) {
  const [way, stat] = scale?.split(" ") ?? [];
  return filled({
    group,
    ...(amounts.length > 1 ? { amounts } : { amount: amounts[0] }),
    source,
    type,
    tags: items(tags, ","),
    per: way === "per" && filled({ stat, each: each.trim(), up_to: up_to.trim(), compound: Boolean(compound) }),
    times: way === "times" && stat,
    when: items(when, /,|&&/),
    // Those of one name stack.
    name: stacks.trim() && (source || group),
    max_stacks: stacks.trim(),
  });
}

function scalingFields({ readable }) {
  const steps = [
    field("each", "for each: 1"),
    field("up_to", "up to: steps", { "aria-label": "up to" }),
    html("label", {}, html("input", { type: "checkbox", name: "compound" }), " compound"),
  ];
  const show = (scale) => steps.forEach((each) => (each.hidden = !scale.startsWith("per ")));
  show("");
  return [
    html(
      "select",
      { name: "scale", "aria-label": "scaling", onchange: ({ target }) => show(target.value) },
      option("", "no scaling"),
      ["per", "times"].flatMap((way) => readable.map((name) => option(`${way} ${name}`))),
    ),
    ...steps,
    field("when", `when: ${readable[0]} >= 10`, { title: `It may test ${readable.join(", ")}` }),
  ];
}

function entryForm(holder, add, say) {
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    const amounts = items(fields.amount, "/");
    const addAs = (amounts) => add(definitionOf(fields, amounts));
    const isBare = (amount) => Boolean(+amount) && Number.isFinite(+amount);
    if (!holder.percent_groups.includes(fields.group) || !amounts.some(isBare)) return addAs(amounts);
    const withSigns = (factor) =>
      amounts.map((amount) => (isBare(amount) ? `${+(amount * factor).toPrecision(15)}%` : amount));
    const [typed, literal] = [withSigns(1), withSigns(100)];
    const shown = (list) => list.join(" / ");
    const choice = (meant) => html("button", { onclick: once(() => addAs(meant)) }, shown(meant));
    say(
      `Is ${shown(typed)} meant? Without a sign, ${shown(amounts)} is ${shown(literal)}. `,
      choice(typed),
      " ",
      choice(literal),
    );
  };
  return html(
    "form",
    { onsubmit },
    html(
      "select",
      { name: "group", "aria-label": "group" },
      holder.groups.map((group) => option(group)),
    ),
    field("amount", "amount: 5, 15%", { required: true, title: "For levels, write 5 / 8 / 12" }),
    field("source", "source"),
    field("type", "bonus type"),
    field("tags", "tags"),
    holder.readable.length > 0 && scalingFields(holder),
    field("stacks", "most stacks"),
    html("button", {}, "Add"),
  );
}

// For what the first form cannot say, such as several entries.
function jsonForm(add, say) {
  const onsubmit = (event) => {
    event.preventDefault();
    try {
      const definition = JSON.parse(new FormData(event.target).get("definition"));
      if (definition?.constructor !== Object) throw new Error("a definition is one object, in braces");
      add(definition);
    } catch (error) {
      say(error.message);
    }
  };
  const about = "or a whole definition, as JSON";
  return html(
    "form",
    { onsubmit, class: "json" },
    html("textarea", { name: "definition", placeholder: about, "aria-label": about, rows: 2, required: true }),
    html("button", {}, "Add definition"),
  );
}

export const modifierForms = (holder, add, say) =>
  html("details", {}, html("summary", {}, "New modifier"), entryForm(holder, add, say), jsonForm(add, say));
