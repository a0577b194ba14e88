// The page shows one cluster at a time. Its name is the address's fragment, so links and the back button work.

const { facts, comparisons, clusters: entries } = JSON.parse(document.getElementById("data").textContent);
const edgeWord = facts.directed ? "arc" : "edge";
const edgesHeading = facts.directed ? "Arcs" : "Edges";

// Entries come parents first. `children` has those on this page, and `childCount` counts them all.
function readClusters() {
  const fields = [
    "index",
    "parent",
    "name",
    "order",
    "size",
    "lccOrder",
    "lccSize",
    "childCount",
    "stop",
    "motif",
    "dimension",
    "k",
    "silhouette",
    "values",
    "tried",
    "members",
    "method",
    "evidence",
    "nats",
    "recovered",
    "jaccard",
  ];
  const byIndex = new Map();
  for (const entry of entries) {
    const cluster = { children: [], ...Object.fromEntries(fields.map((field, i) => [field, entry[i]])) };
    cluster.parent = byIndex.get(cluster.parent) ?? null;
    cluster.level = cluster.parent ? cluster.parent.level + 1 : 0;
    cluster.parent?.children.push(cluster);
    byIndex.set(cluster.index, cluster);
  }
  for (const cluster of byIndex.values()) cluster.children.sort((a, b) => a.index - b.index);
  for (const comparison of comparisons) {
    if (byIndex.has(comparison.parent)) byIndex.get(comparison.parent).comparison = comparison;
  }
  return [...byIndex.values()];
}

const clusters = readClusters();
const whole = clusters[0];
const byName = new Map(clusters.map((cluster) => [cluster.name, cluster]));
const icicle = document.getElementById("icicle");

const titleOf = (cluster) => (cluster === whole ? "The whole graph" : cluster.name);
const addressOf = (cluster) => `#${encodeURIComponent(cluster.name)}`;
const linkTo = (cluster) => html("a", { href: addressOf(cluster) }, titleOf(cluster));
const motifName = (parent, number) => `${parent === whole ? "" : `${parent.name}.`}m${number}`;
const aside = (text) => html("p", { class: "aside" }, text);
const section = (id, heading, ...content) => html("section", { id }, html("h3", {}, heading), ...content);

function currentCluster() {
  try {
    return byName.get(decodeURIComponent(location.hash.slice(1))) ?? whole;
  } catch {
    return whole; // The fragment is not valid percent-encoding.
  }
}

function pathTo(cluster) {
  const path = [];
  for (let step = cluster; step; step = step.parent) path.unshift(step);
  return path;
}

function paintOf(cluster) {
  if (cluster === whole || cluster.stop === "unassigned") return painted("#d5d8dc");
  const hue = facts.palette[(pathTo(cluster)[1].index - 1) % facts.palette.length];
  return painted(hue, 0.6 * (1 - 0.6 ** (cluster.level - 1)));
}

// The chosen cluster fills the width, or if it is a leaf its parent does. A hatched cell stands for the
// children that are too thin to click.
function drawIcicle(chosen) {
  const [rows, rowHeight, thinnest] = [Math.min(facts.depth, 4) + 1, 32, 3];
  const root = chosen.children.length > 0 ? chosen : (chosen.parent ?? chosen);
  const pixels = icicle.clientWidth / root.order;
  const place = (row, first, nodes) =>
    `top:${row * rowHeight}px;left:${(100 * first) / root.order}%;width:${(100 * nodes) / root.order}%;`;
  const cells = [];
  let lastRow = 0;
  const add = (cluster, row, first) => {
    const title = titleOf(cluster);
    const attributes = {
      href: addressOf(cluster),
      tabindex: -1,
      title: `${title}: ${counted(cluster.order, "node")}`,
      style: place(row, first, cluster.order) + paintOf(cluster),
    };
    if (cluster === chosen) attributes["aria-current"] = "true";
    cells.push(html("a", attributes, cluster.order * pixels > 8 * title.length + 4 ? title : ""));
    if (row + 1 === rows || cluster.childCount === 0) return;
    lastRow = Math.max(lastRow, row + 1);
    const shown = cluster.children.filter((child) => child.order * pixels >= thinnest || child === chosen);
    let next = first;
    for (const child of shown) {
      add(child, row + 1, next);
      next += child.order;
    }
    if (shown.length === cluster.childCount) return;
    const rest = counted(cluster.childCount - shown.length, "small cluster");
    cells.push(
      html("span", { class: "rest", title: rest, style: place(row + 1, next, first + cluster.order - next) }),
    );
  };
  add(root, 0, 0);
  icicle.style.height = `${(lastRow + 1) * rowHeight}px`;
  icicle.replaceChildren(...cells);
}

function show(cluster) {
  const path = pathTo(cluster).map((step) =>
    step === cluster ? html("span", { "aria-current": "page" }, titleOf(step)) : linkTo(step),
  );
  document.getElementById("path").replaceChildren(...path);
  drawIcicle(cluster);
  const sections =
    cluster.childCount > 0
      ? [childSection(cluster), choiceSection(cluster), ...comparisonSections(cluster)]
      : [...leafSection(cluster), choiceSection(cluster)];
  const heading = html(
    "h2",
    { tabindex: -1 },
    cluster === whole ? titleOf(whole) : `${cluster.name}, at level ${cluster.level}`,
  );
  const content = [
    heading,
    summarySection(cluster),
    ...sections,
    cluster === whole ? levelSection() : ownMotifSection(cluster),
  ];
  document.getElementById("cluster").replaceChildren(...content.filter(Boolean));
  return heading;
}

function showCounts() {
  const counts = [
    ["Nodes", whole.order],
    [edgesHeading, whole.size],
    ["Levels", facts.depth],
    ["Clusters in all", facts.clusterCount],
  ];
  document
    .getElementById("counts")
    .append(
      ...counts.map(([name, count]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, countText(count))),
      ),
    );
  const kind = `${facts.directed ? "directed" : "undirected"} and ${facts.weighted ? "weighted" : "unweighted"}`;
  const partial =
    clusters.length - 1 < facts.clusterCount
      ? ` This page holds the largest ${countText(clusters.length - 1)} clusters.`
      : "";
  document
    .getElementById("run")
    .append(
      `Found by strata ${facts.version} with the ${facts.preset} recipe and seed ${facts.seed}. The graph was read as ${kind}.${partial}`,
    );
}

icicle.addEventListener("keydown", (event) => {
  if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const cluster = currentCluster();
  const siblings = cluster.parent?.children ?? [];
  const at = siblings.indexOf(cluster);
  const targets = {
    ArrowDown: cluster.children[0],
    ArrowUp: cluster.parent,
    ArrowLeft: siblings[at - 1],
    ArrowRight: siblings[at + 1],
  };
  if (targets[event.key]) location.hash = addressOf(targets[event.key]);
});

// The link that was followed is gone, so the focus moves to what replaced it.
addEventListener("hashchange", () => {
  const inIcicle = icicle.contains(document.activeElement);
  const heading = show(currentCluster());
  (inIcicle ? icicle : heading).focus({ preventScroll: true });
  if (!inIcicle) scrollTo(0, 0);
});
addEventListener("resize", () => drawIcicle(currentCluster()));

showCounts();
show(currentCluster());
