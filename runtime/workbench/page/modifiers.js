// A sheet's modifiers, kept as definitions in the library's own format.

import { html, option } from "./dom.js";
import { ask } from "./requests.js";

function describe(definition) {
  const entry = (each) =>
    [
      each?.group,
      [each?.amounts ?? each?.amount].flat().join(" / "),
      each?.type && `(${each.type})`,
      each?.tags?.length > 0 && `if ${each.tags}`,
    ]
      .filter(Boolean)
      .join(" ");
  return (Array.isArray(definition.entries) ? definition.entries : [definition]).map(entry);
}

function form(holder, add) {
  const field = (name, placeholder, required = false) =>
    html("input", { name, placeholder, required, type: "text", "aria-label": name, autocomplete: "off" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const { group, amount, source, type, tags } = Object.fromEntries(new FormData(event.target));
    const names = tags
      .split(",")
      .map((tag) => tag.trim())
      .filter(Boolean);
    await add({
      group,
      amount,
      ...(source && { source }),
      ...(type && { type }),
      ...(names.length > 0 && { tags: names }),
    });
  };
  return html(
    "details",
    {},
    html("summary", {}, "New modifier"),
    html(
      "form",
      { onsubmit },
      html(
        "select",
        { name: "group", "aria-label": "group" },
        holder.groups.map((group) => option(group)),
      ),
      field("amount", "amount: 5, 15%", true),
      field("source", "source"),
      field("type", "bonus type"),
      field("tags", "tags"),
      html("button", {}, "Add"),
    ),
  );
}

export function modifierList(state, holder, changed) {
  const build = state.builds[state.edited];
  const list = html("ul", { class: "modifiers", tabindex: -1 });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const held = () =>
    Object.hasOwn(build.modifiers, holder.key) ? build.modifiers[holder.key] : holder.modifiers;
  const withHeld = (definitions) => ({ ...build.modifiers, [holder.key]: definitions });
  const keep = (definitions) => {
    build.modifiers = withHeld(definitions);
    refusal.textContent = "";
    draw();
    changed();
  };
  // The store has the last word, so one that it refuses is never listed.
  const add = (definition) =>
    ask("values", {
      subject: state.subject.name,
      builds: [{ modifiers: withHeld([...held(), definition]) }],
    }).then(
      () => keep([...held(), definition]),
      (error) => (refusal.textContent = error.message),
    );
  const item = (definition, position) => {
    const offered = holder.offered.find(([, known]) => JSON.stringify(known) === JSON.stringify(definition));
    const title = String(offered?.[0] ?? (definition.source || definition.name || "modifier"));
    const remove = () => {
      keep(held().toSpliced(position, 1));
      list.focus();
    };
    return html(
      "li",
      {},
      html(
        "div",
        {},
        html("b", {}, title),
        describe(definition).map((text) => html("small", {}, text)),
      ),
      html("button", { "aria-label": `Remove ${title}`, onclick: remove }, "×"),
    );
  };
  const draw = () => list.replaceChildren(...held().map(item));
  draw();
  const offers = holder.offered.map(([label, definition]) =>
    html("button", { title: describe(definition).join("\n"), onclick: () => add(definition) }, `+ ${label}`),
  );
  return html(
    "div",
    {},
    html("h4", {}, "Modifiers"),
    list,
    html("div", { class: "offers" }, offers),
    form(holder, add),
    refusal,
  );
}
