// Names and formats what stands in for the value of a stat that rolls.

import { short } from "./dom.js";

// Rounding never makes a chance look certain or impossible.
export function percent(chance) {
  const share = +(chance * 100).toPrecision(4);
  if (share === 100 && chance < 1 - 1e-11) return ">99.99%";
  return `${share > 0 && share < 1e-4 ? (+share.toPrecision(2)).toExponential() : share}%`;
}

export const isChance = ({ measure }) => Boolean(measure) && measure.kind !== "mean";

// `result` picks one chance, of a stat that has one for each result.
export function titleOf({ name, measure }, result) {
  if (!measure) return name;
  if (result) return `chance that ${name} is ${result}`;
  return { mean: `mean ${name}`, chance: `chance of ${name}`, chances: `chances of ${name}` }[measure.kind];
}

// `value` is a text, or the likeliest results, of which `most` are named.
export function valueText(output, value, most) {
  if (!value) return "–";
  if (!value.likeliest) return isChance(output) ? percent(+value) : short(value);
  const named = value.likeliest.slice(0, most).map(([result, chance]) => `${result} ${percent(+chance)}`);
  return [...named, ...(value.count > named.length ? ["…"] : [])].join(", ");
}

export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
