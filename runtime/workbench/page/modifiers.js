// A sheet's modifiers, kept as definitions in the library's own format.

import { html, once, option } from "./dom.js";
import { modifierForms } from "./modifier-form.js";
import { ask } from "./requests.js";

const entriesOf = (definition) => (Array.isArray(definition.entries) ? definition.entries : [definition]);

const conditions = (when) => [when ?? []].flat().length > 0 && `when ${[when].flat().join(" and ")}`;

function scaling(entry) {
  if (!entry?.per) return entry?.times && `× ${entry.times}`;
  const { stat, each = 1, up_to, compound } = entry.per.stat ? entry.per : { ...entry, stat: entry.per };
  const parts = ["per", String(each) !== "1" && each, stat, up_to && `up to ${up_to}`, compound && "compounding"];
  return parts.filter(Boolean).join(" ");
}

function describe(definition) {
  const entry = (each) =>
    [
      each?.group ?? (each?.pulse && `each pulse: ${each.pulse}`),
      [each?.amounts ?? each?.amount].flat().join(" / "),
      scaling(each),
      each?.type && `(${each.type})`,
      each?.tags?.length > 0 && `if ${each.tags}`,
      each !== definition && conditions(each?.when),
    ]
      .filter(Boolean)
      .join(" ");
  const { when, duration, period, max_stacks } = definition;
  const time = [
    duration && `for ${duration} ticks`,
    period && `pulses every ${period}`,
    max_stacks > 1 && `stacks to ${max_stacks}`,
  ];
  return [...entriesOf(definition).map(entry), conditions(when), time.filter(Boolean).join(", ")].filter(Boolean);
}

const isSame = (a, b) =>
  JSON.stringify({ ...a, level: undefined }) === JSON.stringify({ ...b, level: undefined });

// A card that the game starts unowned would add nothing.
const owned = (definition) => (definition.level === 0 ? { ...definition, level: 1 } : definition);

function levelChoice(definition, title, choose) {
  const level = definition.level ?? 1;
  const counts = entriesOf(definition).map((entry) => entry?.amounts?.length ?? 1);
  const most = Math.max(...counts);
  if (most <= 1 && level === 1) return null;
  const levels = new Set([...Array(most + 1).keys(), level]);
  const select = html(
    "select",
    { "aria-label": `Level of ${title}`, onchange: ({ target }) => choose(+target.value) },
    [...levels].map((each) => option(each, each === 0 ? "level 0: off" : `level ${each}`)),
  );
  return Object.assign(select, { value: level });
}

export function modifierList(state, holder, changed) {
  const build = state.builds[state.edited];
  const list = html("ul", { class: "modifiers", tabindex: -1 });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const say = (...parts) => {
    refusal.replaceChildren(...parts);
    refusal.scrollIntoView({ block: "nearest" });
  };
  const held = () =>
    Object.hasOwn(build.modifiers, holder.key) ? build.modifiers[holder.key] : holder.modifiers;
  const withHeld = (definitions) => ({ ...build.modifiers, [holder.key]: definitions });
  const keep = (definitions) => {
    build.modifiers = withHeld(definitions);
    refusal.textContent = "";
    draw();
    changed();
    list.dispatchEvent(new Event("change", { bubbles: true }));
  };
  // The store has the last word, so one that it refuses is never listed.
  const add = (definition) =>
    ask("values", {
      subject: state.subject.name,
      builds: [{ modifiers: withHeld([...held(), definition]) }],
    }).then(
      () => keep([...held(), definition]),
      (error) => say(error.message),
    );
  const item = (definition, position) => {
    const offered = holder.offered.find(([, known]) => isSame(known, definition));
    const title = String(offered?.[0] ?? (definition.source || definition.name || "modifier"));
    const remove = () => {
      keep(held().toSpliced(position, 1));
      list.focus();
    };
    const setLevel = (level) => {
      keep(held().with(position, { ...definition, level }));
      list.children[position].querySelector("select")?.focus();
    };
    return html(
      "li",
      {},
      html(
        "div",
        {},
        html("b", {}, title),
        describe(definition).map((text) => html("small", {}, text)),
        levelChoice(definition, title, setLevel),
      ),
      html("button", { "aria-label": `Remove ${title}`, onclick: once(remove) }, "×"),
    );
  };
  const draw = () => list.replaceChildren(...held().map(item));
  draw();
  const offers = holder.offered.map(([label, definition]) =>
    html(
      "button",
      { title: describe(definition).join("\n"), onclick: () => add(owned(definition)) },
      `+ ${label}`,
    ),
  );
  return html(
    "div",
    {},
    html("h4", {}, "Modifiers"),
    list,
    html("div", { class: "offers" }, offers),
    modifierForms(holder, add, say),
    refusal,
  );
}
