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

const TUNABLE = "tunable.";
let tunables = [];

// The tunables of a link that has just been opened. An address that this page wrote itself gives none,
// since Back or a reload must not undo a later edit of the file.
export function linkedTunables() {
  const given = [...new URLSearchParams(history.state ? "" : location.hash.slice(1))];
  const own = given.filter(([name]) => name.startsWith(TUNABLE));
  return own.map(([name, value]) => [name.slice(TUNABLE.length), value]);
}

// These names and values go into the address from now on.
export function linkTunables(values) {
  tunables = values.map(([name, value]) => [TUNABLE + name, value]);
}

// With `isStep`, Back returns to the state before this one.
export function record(state, isStep = false) {
  const hash = toHash(state);
  const link = [hash, new URLSearchParams(tunables)].map(String).filter(Boolean).join("&");
  if (link !== location.hash || !history.state)
    history[isStep ? "pushState" : "replaceState"]("written here", "", link);
  inStorage((storage) => storage.setItem(`subject ${state.subject.name}`, hash));
}

export function lastStateOf(subject) {
  const hash = inStorage((storage) => storage.getItem(`subject ${subject.name}`));
  return hash ? fromHash([subject], hash) : { state: startOf(subject), lost: [] };
}
