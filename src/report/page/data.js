// Reads the packets that `page_data.hpp` writes, and answers questions about the result.

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);

async function openPacket(id) {
  const bytes = await inflate(id);
  const float = new DataView(new ArrayBuffer(4));
  let at = 0;
  const packet = {
    count() {
      let value = 0;
      for (let scale = 1; ; scale *= 128) {
        value += (bytes[at] & 127) * scale;
        if (!(bytes[at++] & 128)) return value;
      }
    },
    real() {
      for (let i = 0; i < 3; i++) float.setUint8(i, bytes[at++]);
      const value = float.getFloat32(0);
      return Number.isNaN(value) ? null : value;
    },
    bytes() {
      const length = packet.count();
      return bytes.subarray(at, (at += length));
    },
    text() {
      const own = packet.bytes();
      return own.length < 16 && own.every((byte) => byte < 128) ? String.fromCharCode(...own) : decoder.decode(own);
    },
    weight: () => (facts.weighted ? packet.real() * facts.weightUnit : packet.count()),
    list: (read) => times(packet.count(), read),
  };
  return packet;
}

// `children` has those on this page, and `childCount` counts them all.
function readClusters(packet) {
  const all = packet.list((place) => ({ place, children: [], first: Infinity, end: 0 }));
  const columns = (names, read) => names.split(" ").forEach((name) => all.forEach((one) => (one[name] = read())));
  columns("parent", () => all[packet.count()]);
  columns("name label stop method evidence", packet.text);
  columns("order size outsideLcc childCount blocks leftOver motif dimension", packet.count);
  columns("conductance nats silhouette recovered", packet.real);
  columns("values", () => packet.list(packet.real));
  columns("tried", () => packet.list(() => ({ x: packet.count(), y: packet.real() })));
  all[0].parent = null;
  for (const one of all) {
    one.level = one.parent ? one.parent.level + 1 : 0;
    one.rank = one.parent ? one.parent.children.push(one) - 1 : 0;
    if (one.name.startsWith(".")) one.name = one.parent.name + one.name;
  }
  return all;
}

function readComparisons(packet) {
  const readMotif = () => ({
    description: packet.text(),
    typical: packet.text(),
    support: packet.real(),
    rho: packet.list(packet.real),
    b: packet.list(packet.real),
    spread: packet.list(packet.real),
    children: packet.list(() => packet.list(packet.text)),
  });
  packet.list(() => {
    const parent = byName.get(packet.text()) ?? {};
    const names = packet.list(packet.text);
    const lower = names.map((_, row) => times(row, packet.real));
    const cell = (a, b) => (a === b ? 0 : lower[Math.max(a, b)][Math.min(a, b)]);
    parent.comparison = { names, cell, motifs: packet.list(readMotif) };
  });
}

// Names stay bytes until they are shown, so that a download has them as they were given.
function readNames(packet) {
  let [all, last] = [new Uint8Array(1 << 16), 0];
  const starts = [0];
  packet.list(() => {
    const [shared, rest, at] = [packet.count(), packet.bytes(), starts.at(-1)];
    const end = at + shared + rest.length;
    if (end > all.length) {
      const wider = new Uint8Array(2 * end);
      wider.set(all);
      all = wider;
    }
    all.copyWithin(at, last, last + shared).set(rest, at + shared);
    starts.push(end);
    last = at;
  });
  return { count: starts.length - 1, bytes: (node) => all.subarray(starts[node], starts[node + 1]) };
}

// The nodes of a cluster lie together, from its `first` to its `end`.
function readNodes(packet) {
  const runs = () => {
    const values = new Uint32Array(names.count);
    for (let at = 0; at < names.count; ) {
      const end = at + packet.count();
      values.fill(packet.count(), at, (at = end));
    }
    return values;
  };
  const [homes, tips, ranked, starts, weights] = [runs(), runs(), packet.count(), [0], []];
  for (let node = 0; node < names.count; node++) {
    const home = clusters[homes[node]];
    [home.first, home.end] = [Math.min(home.first, node), node + 1];
    for (let count = ranked && packet.count(); count > 0; count--) weights.push(packet.weight());
    starts.push(weights.length);
  }
  for (const { parent, first, end } of clusters.slice(1).reverse())
    [parent.first, parent.end] = [Math.min(parent.first, first), Math.max(parent.end, end)];
  const home = (node) => clusters[homes[node]];
  // The weight of a node's edges within its cluster of a level.
  const inside = (node, level) => {
    let total = 0;
    const end = starts[node + 1];
    for (let i = Math.max(starts[node], end - 1 - home(node).level + level); i < end; i++) total += weights[i];
    return total;
  };
  return { home, tips, ranked, inside };
}

function readLinks(packet) {
  const [level, whole] = [packet.count(), packet.count()];
  let [source, target] = [0, 0];
  const sources = packet.list(() => (source += packet.count()));
  const targets = sources.map((own, i) => (target = (own === sources[i - 1] ? target : own) + packet.count()));
  return { level, whole, sources, targets, weights: sources.map(packet.weight) };
}

function readEdges(packet) {
  const [starts, targets] = [[0], []];
  packet.list((node) => {
    for (let count = packet.count(), last = node; count > 0; count--) targets.push((last += packet.count()));
    starts.push(targets.length);
  });
  return { known: starts.length - 1, from: (node) => targets.slice(starts[node], starts[node + 1]) };
}

// Its tips come first, and then a vertex for each merge.
function readTree(packet) {
  const vertices = packet.list((index) => ({ index, size: packet.count(), height: 0 }));
  for (const tip of vertices) tip.lowest = packet.count();
  const tips = vertices.length;
  packet.list(() => {
    const parts = [vertices[packet.count()], vertices[packet.count()]].sort((a, b) => b.size - a.size);
    const [size, lowest] = [parts[0].size + parts[1].size, Math.min(parts[0].lowest, parts[1].lowest)];
    vertices.push({ index: vertices.length, parts, size, lowest, height: packet.count() / 1e6 });
  });
  return { tips, vertices };
}

const packets = await Promise.all("facts clusters comparisons names nodes links edges tree".split(" ").map(openPacket));
const facts = JSON.parse(packets[0].text());
const clusters = readClusters(packets[1]);
const whole = clusters[0];
const byName = new Map(clusters.map((cluster) => [cluster.name, cluster]));
readComparisons(packets[2]);
const names = readNames(packets[3]);
const nodes = readNodes(packets[4]);
const links = readLinks(packets[5]);
const edges = readEdges(packets[6]);
const tree = readTree(packets[7]);

const nameOf = (node) => decoder.decode(names.bytes(node));
const membersOf = (cluster) => times(Math.max(0, cluster.end - cluster.first), (i) => cluster.first + i);
const outside = (node, level) => Math.max(0, nodes.inside(node, 0) - nodes.inside(node, level));

function ancestorAt(cluster, level) {
  while (cluster.level > level) cluster = cluster.parent;
  return cluster;
}

const pathTo = (cluster) => times(cluster.level + 1, (level) => ancestorAt(cluster, level));

// A cluster that waits for a later level has itself for its only child.
function lastAlias(cluster) {
  while (cluster.level > 0 && cluster.childCount === 1 && cluster.children.length > 0) cluster = cluster.children[0];
  return cluster;
}

// By falling score, and then by falling strength.
function rankedBy(members, score) {
  const rows = members.map((node) => [score(node), nodes.inside(node, 0), node]);
  return rows.sort((a, b) => b[0] - a[0] || b[1] - a[1]).map((row) => row[2]);
}

const centralOf = (cluster) =>
  (cluster.central ??= rankedBy(membersOf(cluster), (node) => nodes.inside(node, cluster.level)));

// Calls `visit(a, b, weight)` on each link between two clusters of a level. Says whether the page has those.
function forEachLink(level, visit) {
  if (level > links.level) return false;
  const above = clusters.map((cluster) => ancestorAt(cluster, level));
  const isKnown = (cluster) => cluster.level === level || cluster.childCount === 0;
  links.sources.forEach((source, i) => {
    const [a, b] = [above[source], above[links.targets[i]]];
    if (a !== b && isKnown(a) && isKnown(b)) visit(a, b, links.weights[i]);
  });
  return true;
}
