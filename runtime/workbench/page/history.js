// Keeps work in the URL, for links, Back and reloading, and keeps each subject's for the tab's lifetime.

import { fromHash, startOf, toHash } from "./state.js";

// A browser that blocks storage throws. Back still works there.
function inStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

// These keep a value for the tab's lifetime, across reloads.
export const keep = (name, value) => inStorage((storage) => storage.setItem(name, JSON.stringify(value)));
export const kept = (name) => inStorage((storage) => JSON.parse(storage.getItem(name)));

// With `isStep`, Back returns to the state before this one.
export function record(state, isStep = false) {
  const hash = toHash(state);
  if (hash !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", hash);
  inStorage((storage) => storage.setItem(`subject ${state.subject.name}`, hash));
}

export function lastStateOf(subject) {
  const hash = inStorage((storage) => storage.getItem(`subject ${subject.name}`));
  return hash ? fromHash([subject], hash) : { state: startOf(subject), lost: [] };
}
