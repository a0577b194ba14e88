// Pictures of discs and lines: clusters with the links between them, and the nodes of a small cluster.

const mostDiscs = 50;

// Lines pull and all discs push (Fruchterman and Reingold, 1991). The discs start on a circle in their order,
// in which those of one cluster follow one another.
function placeBySprings(discs, lines) {
  discs.forEach((disc, i) => {
    const [turn, reach] = [(2 * Math.PI * i) / discs.length, Math.sqrt(discs.length) * (0.7 + 0.1 * (i % 4))];
    [disc.x, disc.y] = [reach * Math.cos(turn), reach * Math.sin(turn)];
  });
  const pull = (a, b, force) => {
    const [x, y] = [b.x - a.x, b.y - a.y];
    const factor = force(x * x + y * y + 1e-6);
    [a.dx, a.dy, b.dx, b.dy] = [a.dx + factor * x, a.dy + factor * y, b.dx - factor * x, b.dy - factor * y];
  };
  const push = (squared) => -1 / squared;
  for (let heat = 2; heat > 0.01; heat *= 0.975) {
    for (const disc of discs) [disc.dx, disc.dy] = [-0.4 * disc.x, -0.6 * disc.y];
    discs.forEach((a, i) => discs.slice(0, i).forEach((b) => pull(a, b, push)));
    for (const { a, b, tension } of lines) pull(a, b, (squared) => tension * Math.sqrt(squared));
    for (const disc of discs) {
      const factor = Math.min(1, heat / (Math.hypot(disc.dx, disc.dy) + 1e-9));
      [disc.x, disc.y] = [disc.x + factor * disc.dx, disc.y + factor * disc.dy];
    }
  }
}

// Stretches the places over the picture, and then moves apart the discs that overlap.
function spreadOver(discs, size, gap) {
  const keepInside = (disc, key) => (disc[key] = Math.max(disc.r + 16, Math.min(size[key] - disc.r - 16, disc[key])));
  for (const key of ["x", "y"]) {
    const [low, high] = [Math.min, Math.max].map((extreme) => extreme(...discs.map((disc) => disc[key])));
    for (const disc of discs) disc[key] = size[key] * (high - low < 0.05 ? 0.5 : 0.06 + (0.88 * (disc[key] - low)) / (high - low));
  }
  for (let round = 0; round < 80; round++) {
    discs.forEach((a, i) => {
      for (const b of discs.slice(0, i)) {
        const [x, y] = [b.x - a.x + 0.01, b.y - a.y + 0.01];
        const shift = ((a.r + b.r + gap) / Math.hypot(x, y) - 1) / 2;
        if (shift > 0) [a.x, a.y, b.x, b.y] = [a.x - shift * x, a.y - shift * y, b.x + shift * x, b.y + shift * y];
      }
      for (const key of ["x", "y"]) keepInside(a, key);
    });
  }
}

// The largest discs first, each by its longest name that fits in it or, clear of all else, beside it. The
// very largest are named even if that covers other discs.
function discLabels(discs, size) {
  const around = (x, y, across, down) => [x - across, y - down, x + across, y + down];
  const taken = discs.map(({ x, y, r }) => around(x, y, 0.8 * r, 0.8 * r));
  const isFree = ([left, top, right, bottom], first) =>
    left >= 0 && right <= size.x && !taken.slice(first).some((box) => left < box[2] && box[0] < right && top < box[3] && box[1] < bottom);
  const labelOf = ({ x, y, r, texts, ink }, first) => {
    for (const text of texts.map((one) => shortened(one, 26))) {
      const half = 3.4 * text.length + 2;
      if (half <= r && r >= 9) return textAt(text, x, y + 4, "middle", { style: ink });
      for (const [atX, atY] of [[x, y + r + 8], [x, y - r - 8], [x + r + half + 1, y], [x - r - half - 1, y]]) {
        if (!isFree(around(atX, atY, half, 7), first)) continue;
        taken.push(around(atX, atY, half, 7));
        return textAt(text, atX, atY + 4, "middle", { class: "halo" });
      }
    }
    return null;
  };
  const ranked = [...discs].sort((a, b) => !!b.chosen - !!a.chosen || b.r - a.r);
  return ranked.map((disc, rank) => labelOf(disc, 0) ?? (rank < 4 && labelOf(disc, discs.length)));
}

// A disc is {mass, fill, ink, href, tip, texts, chosen}, and a line {a, b, tension, width}. The discs cover a share of it.
function discPicture(description, discs, lines, covered) {
  const size = { x: figureWidth(540), y: Math.min(440, 150 + 60 * Math.sqrt(discs.length)) };
  const largest = Math.max(...discs.map(({ mass }) => mass));
  const unit = Math.min((covered * size.x * size.y) / Math.PI / sum(discs, ({ mass }) => mass), (covered * 380) ** 2 / largest);
  for (const disc of discs) disc.r = Math.max(3.5, Math.sqrt(unit * disc.mass));
  placeBySprings(discs, lines);
  spreadOver(discs, size, discs.length > 60 ? 5 : 18);
  const at = (disc) => `${disc.x.toFixed(1)} ${disc.y.toFixed(1)}`;
  const circle = ({ x, y, r, fill, href, tip, chosen }) => [
    chosen && svg("circle", { cx: x, cy: y, r: r + 3, class: "cursor" }),
    svg("a", { href, tabindex: -1 }, svg("circle", { cx: x, cy: y, r, fill, class: "disc" }, svg("title", {}, tip))),
  ];
  const stroke = ({ a, b, width }) => svg("path", { class: "link", d: `M${at(a)}L${at(b)}`, "stroke-width": width });
  return drawing(size.x, size.y, description, lines.map(stroke), discs.map(circle), discLabels(discs, size));
}

// The largest of some clusters that are `all` of one level, or leaves above it. They are coloured by their
// branches below `root`.
function communityFigure(root, all, level) {
  const linesEach = 3;
  const shown = [...all].sort((a, b) => b.order - a.order).slice(0, mostDiscs);
  const hasRoom = (cluster) => cluster.conductance !== 0 || cluster.order * 20 > shown[0].order; // Not a tiny component.
  const discs = new Map();
  for (const cluster of shown.filter(hasRoom).sort((a, b) => a.first - b.first || a.place - b.place)) {
    const tip = `${titleOf(cluster)}: ${counted(cluster.order, "node")}`;
    const texts = [briefTitleOf(cluster), cluster.name];
    const colours = paint(hueOf(ancestorAt(cluster, root.level + 1).rank));
    discs.set(cluster, { mass: cluster.order, ...colours, href: addressOf(cluster), tip, texts, lines: new Map() });
  }
  const linked = forEachLink(level, (first, second, weight) => {
    const [a, b] = [discs.get(first), discs.get(second)];
    if (!a || !b) return;
    if (!a.lines.has(b)) b.lines.set(a, a.lines.set(b, { a, b, weight: 0 }).get(b));
    a.lines.get(b).weight += weight;
  });
  const heaviestOf = (disc) => [...disc.lines.values()].sort((x, y) => y.weight - x.weight).slice(0, linesEach);
  const lines = [...new Set([...discs.values()].flatMap(heaviestOf))];
  const heaviest = Math.max(...lines.map(({ weight }) => weight));
  for (const line of lines) {
    const share = Math.sqrt(line.weight / heaviest);
    Object.assign(line, { tension: 0.15 + share, width: 0.6 + 7 * share });
  }
  return figure(
    `communities-${root.name}`,
    discPicture("The clusters, and the links between them", [...discs.values()], lines, 0.16),
    `${discs.size < all.length ? `The largest ${discs.size}` : "The"} clusters of level ${level}. `,
    "A disc's area is its nodes. ",
    linked ? `Lines are each one's ${linesEach} heaviest links to the others.` : "This page has no links at this level.",
  );
}

// Nothing unless the cluster is small, and the page has its edges. The colours are the clusters of the level `below`.
function networkFigure(cluster, { below = lastAlias(cluster).level + 1, chosen } = {}) {
  if (cluster.order > facts.mostDrawn || cluster.end > edges.known || cluster.end === 0) return null;
  const homes = [...new Set(membersOf(cluster).map((node) => ancestorAt(nodes.home(node), below)))];
  const discs = membersOf(cluster).map((node) => {
    const [home, name] = [ancestorAt(nodes.home(node), below), nameOf(node)];
    const colours = paint(hueOf(homes.length > 1 ? homes.indexOf(home) : home.rank));
    return { ...colours, home, mass: 1, href: nodeAddress(node), tip: `${name}, in ${home.name}`, texts: [name], chosen: node === chosen };
  });
  const lines = discs.flatMap((a, i) => {
    const others = new Set(edges.from(cluster.first + i).filter((other) => other < cluster.end));
    return [...others].map((other) => ({ a, b: discs[other - cluster.first], width: 0.7 }));
  });
  for (const { a, b } of lines) [a.mass, b.mass] = [a.mass + 1, b.mass + 1];
  for (const line of lines)
    line.tension = (line.a.home === line.b.home ? 3 : 0.5) / Math.min(line.a.mass, line.b.mass);
  return figure(
    `network-${cluster.name}`,
    discPicture("The nodes, and their edges", discs, lines, 0.045),
    `A disc's area is its ${edgeWord}s within ${cluster === whole ? "the graph" : cluster.name}`,
    homes.length > 1 ? `, and its colour its cluster at level ${below}.` : ".",
  );
}
