// The tunables. They live in the program, and both builds share them. A link has a copy, which opening it applies.
//
// The page keeps asking for them, since the file, another tab or a restart can change them.

import { controlRow } from "./controls.js";
import { byId, html } from "./dom.js";
import { keep, kept, linkTunables } from "./history.js";
import { askJson } from "./requests.js";

const POLL_MILLISECONDS = 500;

// Returns a function that sets the tunables of a link.
export function followTunables(changed, restarted) {
  const status = html("small", { role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const replaced = html("p", { class: "replaced", role: "alert" });
  const saving = html(
    "p",
    { class: "saving" },
    html("button", { onclick: () => inTurn(save) }, "Save"),
    status,
  );
  // By name: each row, each value that is yet to be sent, and each that was refused, with the reason.
  const [rows, unsent, refused] = [new Map(), new Map(), new Map()];
  let known = kept("tunables") ?? { inputs: [], stored: {} };
  let saveOutcome = {};
  let isCutOff = false;
  let isLinked = false;

  // Requests go one at a time, so that a save comes after the values that were typed before it.
  let last = Promise.resolve();
  const inTurn = (work) => (last = last.then(work));
  const valuesOf = ({ inputs }) => inputs.map(({ key, start }) => [key, start]);
  const isUnsaved = ([name, value]) => value !== known.stored[name];

  function draw() {
    if (rows.size === 0) return;
    for (const [name, value] of valuesOf(known)) {
      const [row, fault] = [rows.get(name), refused.get(name)];
      if (unsent.has(name)) continue;
      const remark = row.isTyping()
        ? `${value} is used until you press Enter`
        : fault
          ? `${fault.reason}; ${value} is used`
          : known.file && isUnsaved([name, value])
            ? `the file has ${known.stored[name]}`
            : "";
      row.show({ value: fault?.text ?? value, remark, isFaulty: Boolean(fault) });
    }
    const isEdited = refused.size > 0 || [...rows.values()].some((row) => row.isTyping());
    if (isEdited || valuesOf(known).some(isUnsaved))
      [status.textContent, saveOutcome.isSaved] = ["not saved", false];
    else status.textContent = saveOutcome.isSaved ? `saved to ${known.file}` : known.file;
    refusal.textContent = saveOutcome.refusal ?? known.problem ?? "";
  }

  function addRows(inputs) {
    rows.clear();
    for (const input of inputs) {
      const listeners = { set: (text) => set(input.key, text), type: draw };
      rows.set(input.key, controlRow(input, `tunable-${input.key}`, input.start, listeners));
    }
    for (const name of refused.keys()) if (!rows.has(name)) refused.delete(name);
    const elements = [...rows.values()].map((row) => row.element);
    byId("tunables").replaceChildren(html("h3", {}, "Tunables"), ...elements, saving, refusal, replaced);
    byId("tunables").hidden = inputs.length === 0;
  }

  function offerBack(lost, cause = "The file, another tab or a restart has replaced what was not saved") {
    const putBack = () => {
      lost.forEach(([name, value]) => set(name, value));
      replaced.replaceChildren();
      keep("replaced", null);
    };
    keep("replaced", [lost, cause]);
    const list = lost.map(([name, value]) => `${name} = ${value}`).join(", ");
    replaced.replaceChildren(
      `${cause}: ${list}. `,
      html("button", { onclick: putBack }, "Put back"),
    );
    replaced.scrollIntoView({ block: "nearest" });
  }

  // `own` names the tunable that this page has just set.
  function take(answer, own) {
    const now = new Map(valuesOf(answer));
    const moved = valuesOf(known).filter(([name, value]) => now.get(name) !== value);
    const lost = moved.filter((each) => each[0] !== own && now.has(each[0]) && isUnsaved(each));
    const shapeOf = ({ inputs }) => JSON.stringify(inputs.map(({ key, range }) => [key, range]));
    if (rows.size === 0 || shapeOf(answer) !== shapeOf(known)) addRows(answer.inputs);
    if (moved.length > 0) saveOutcome.isSaved = false;
    if (answer.problem !== known.problem) saveOutcome = {};
    if (answer.process !== known.process) restarted();
    const isTuned = answer.generation !== known.generation || !isLinked;
    keep("tunables", (known = answer));
    linkTunables(valuesOf(known));
    isLinked = true;
    byId("table-problems").textContent = known.table_problems.join("\n");
    saving.hidden = !known.file;
    draw();
    if (lost.length > 0) offerBack(lost);
    if (moved.length > 0 || isTuned || isCutOff) changed();
    isCutOff = false;
  }

  function set(name, text) {
    saveOutcome = {};
    const isWaiting = unsent.has(name);
    unsent.set(name, text);
    if (!isWaiting) inTurn(() => send(name));
  }

  async function send(name) {
    const text = unsent.get(name);
    const outcome = await askJson("tunables", { set: [name, text] }).catch((error) => error);
    // A slider that has moved on meanwhile is sent again.
    if (unsent.get(name) === text) unsent.delete(name);
    else inTurn(() => send(name));
    if (outcome instanceof Error) {
      refused.set(name, { text, reason: text.trim() ? outcome.message : "type a number" });
      return draw();
    }
    refused.delete(name);
    take(outcome, name);
  }

  // What the link replaces is offered back, since it may be someone's unsaved work.
  async function followLink(linked) {
    const before = new Map(valuesOf(known));
    const unknown = linked.filter(([name]) => !before.has(name)).map(([name]) => name);
    const differing = linked.filter(([name, value]) => before.has(name) && before.get(name) !== value);
    for (const [name, text] of differing) {
      unsent.set(name, text);
      await send(name);
    }
    const lost = [...before].filter(([name, value]) => new Map(valuesOf(known)).get(name) !== value);
    if (lost.length > 0) offerBack(lost, "The link has replaced");
    if (unknown.length > 0) saveOutcome = { refusal: `The link also sets ${unknown.join(", ")}, which the rules do not have.` };
    draw();
  }

  async function save() {
    if (unsent.size > 0) return void inTurn(save);
    try {
      if (refused.size > 0) throw new Error(`correct ${[...refused.keys()].join(" and ")} first`);
      take(await askJson("tunables", { save: true, shown: valuesOf(known) }));
      saveOutcome = { isSaved: true };
    } catch (error) {
      await refresh();
      saveOutcome = { refusal: `Nothing was saved: ${error.message}` };
    }
    draw();
    refusal.scrollIntoView({ block: "nearest" });
  }

  async function refresh() {
    const answer = await askJson("tunables").catch(() => null);
    if (answer) return take(answer);
    if (!isCutOff) changed();
    isCutOff = true;
  }

  const poll = () => inTurn(refresh).then(() => setTimeout(poll, POLL_MILLISECONDS));
  if (kept("replaced")) offerBack(...kept("replaced"));
  poll();
  return (linked) => linked.length > 0 && inTurn(() => followLink(linked));
}
