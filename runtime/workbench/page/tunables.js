// The tunables. They live in the program, not in the URL, and both builds share them.

import { byId, html } from "./dom.js";
import { controlRow } from "./inputs.js";
import { askJson, coalesced } from "./requests.js";

export function followTunables(changed) {
  const status = html("small", { role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const pending = new Map();
  let shown;

  const request = async (change) => {
    try {
      const answer = await askJson("tunables", change);
      refusal.textContent = answer.problem ?? "";
      return answer;
    } catch (error) {
      refusal.textContent = error.message;
    }
  };
  const values = ({ inputs }) => JSON.stringify(inputs.map((input) => input.start));

  const send = coalesced(async () => {
    for (const [name, value] of pending) {
      pending.delete(name);
      const answer = await request({ set: [name, value] });
      if (!answer) continue;
      shown = values(answer);
      status.textContent = "not saved";
    }
    changed();
  });

  const save = async () => {
    const answer = await request({ save: true });
    if (answer) status.textContent = `saved to ${answer.file}`;
  };

  // The file may have been edited meanwhile.
  const refresh = async () => {
    const answer = await request({});
    if (!answer || values(answer) === shown) return;
    shown = values(answer);
    status.textContent = answer.file ?? "";
    const row = (input) =>
      controlRow(
        input,
        `tunable-${input.key}`,
        input.start,
        (value) => pending.set(input.key, value) && send(),
      );
    const saving = answer.file
      ? [html("p", { class: "saving" }, html("button", { onclick: save }, "Save"), status)]
      : [];
    byId("tunables").replaceChildren(
      html("h3", {}, "Tunables"),
      ...answer.inputs.map(row),
      ...saving,
      refusal,
    );
    byId("tunables").hidden = answer.inputs.length === 0;
    changed();
  };
  addEventListener("focus", refresh);
  return refresh();
}
