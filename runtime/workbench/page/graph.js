// The dependency graph, in columns: each name stands right of all that it reads.

import { html, svg } from "./dom.js";

const [ROW, BOX, GAP, LETTER] = [40, 26, 64, 7.3];

// Where names read each other through a parameter's namesake, the walk stops at the first repeat.
function depths(reads) {
  const depth = new Map();
  const visit = (name) => {
    if (!depth.has(name)) {
      depth.set(name, 0);
      depth.set(name, Math.max(0, ...(reads.get(name) ?? []).map((read) => visit(read) + 1)));
    }
    return depth.get(name);
  };
  for (const name of reads.keys()) visit(name);
  return depth;
}

function reach(start, next) {
  const names = new Set([start]);
  for (const name of names) for (const other of next(name)) names.add(other);
  return names;
}

// `opener` gives what a click on a name does, if anything.
export function graph(subject, chosen, opener) {
  const reads = new Map(
    subject.reads.map(([name, read]) => [name, [...new Set(read)].filter((other) => other !== name)]),
  );
  if (reads.size === 0) return html("p", { class: "empty" }, "Nothing here reads anything else.");
  const columns = [...Map.groupBy(depths(reads), ([, depth]) => depth)]
    .sort(([a], [b]) => a - b)
    .map(([, names]) => names.map(([name]) => name));
  const tallest = Math.max(...columns.map((names) => names.length));
  const boxes = new Map();
  let left = 2;
  for (const names of columns) {
    const middle = (name) =>
      (reads.get(name) ?? []).reduce((sum, read, _, all) => sum + (boxes.get(read)?.y ?? 0) / all.length, 0);
    const width = Math.max(...names.map((name) => name.length)) * LETTER + 20;
    const spacing = (tallest * ROW) / names.length;
    names
      .toSorted((a, b) => middle(a) - middle(b))
      .forEach((name, row) => boxes.set(name, { x: left, y: (row + 0.5) * spacing, width }));
    left += width + GAP;
  }

  const behind = reach(chosen, (name) => reads.get(name) ?? []);
  const edges = [...reads].flatMap(([name, read]) =>
    read.map((other) => {
      const [from, to] = [boxes.get(other), boxes.get(name)];
      const start = from.x + from.width;
      return svg("path", {
        class: behind.has(name) ? "lit" : null,
        d: `M${start} ${from.y}C${start + GAP / 2} ${from.y} ${to.x - GAP / 2} ${to.y} ${to.x} ${to.y}`,
      });
    }),
  );
  const nodes = [...boxes].map(([name, { x, y, width }]) => {
    const open = opener(name);
    const isStat = Boolean(open);
    const classes = ["node", isStat && "stat", behind.has(name) && "lit", name === chosen && "chosen"]
      .filter(Boolean)
      .join(" ");
    return svg(
      "g",
      {
        class: classes,
        tabindex: isStat && 0,
        role: isStat && "link",
        onclick: () => open?.(),
        onkeydown: ({ key }) => key === "Enter" && open?.(),
      },
      svg("title", {}, reads.get(name)?.length ? `${name} reads ${reads.get(name).join(", ")}` : name),
      svg("rect", { x, y: y - BOX / 2, width, height: BOX, rx: isStat ? 6 : BOX / 2 }),
      svg("text", { x: x + width / 2, y: y + 4 }, name),
    );
  });
  const label = `${chosen} reads ${[...behind].slice(1).join(", ") || "nothing"}`;
  return svg(
    "svg",
    {
      class: left < 1100 ? "graph fitted" : "graph",
      width: left - GAP + 2,
      viewBox: `0 0 ${left - GAP + 2} ${tallest * ROW}`,
      role: "group",
      "aria-label": label,
    },
    edges,
    nodes,
  );
}
