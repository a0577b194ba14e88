// What the page says of the whole graph, of one cluster, and of one node.

const densityOf = ({ order, size }) => (order > 1 ? (size * (facts.directed ? 1 : 2)) / order / (order - 1) : null);
const centralTerm = `the members with most ${facts.weighted ? "weight" : `${edgeWord}s`} inside.`;

function summaryColumns(shown) {
  return [
    { heading: "Nodes", cell: (c) => countText(c.order) },
    { heading: edgesHeading, cell: (c) => countText(c.size) },
    { heading: "Density", cell: (c) => optional(densityOf(c), (d) => brief(d, 2)), term: `the share of its pairs of nodes that have an ${edgeWord}.` },
    shown.some((c) => c.conductance !== null) && {
      heading: "Conductance",
      cell: (c) => optional(c.conductance, (value) => brief(value, 2)),
      term: "the share of its members' ties that lead out, or of the rest's if those are fewer. Lower is more apart.",
    },
    facts.reruns > 0 && {
      heading: "Recovered",
      cell: (c) => optional(c.recovered, percent),
      term: `the share of ${counted(facts.reruns, "rerun")} on 90% of the ${edgeWord}s in which it came back.`,
    },
    shown.some(hasMotif) && { heading: "Motif", words: true, cell: (c) => (c.motif ? motifName(c.parent, c.motif) : dash), term: motifTerm },
  ].filter(Boolean);
}

function summaryOf(cluster) {
  const columns = summaryColumns([cluster]);
  const entries = columns.map(({ heading, cell }) => html("div", {}, html("dt", {}, heading), html("dd", {}, cell(cluster))));
  return html("section", { id: "summary" }, html("dl", {}, entries), terms(columns));
}

function childSection(cluster) {
  const inside = (c) => (c.childCount > 0 ? counted(c.childCount, "cluster") : dash);
  const columns = [
    { heading: "Cluster", words: true, cell: (c) => linkTo(c) },
    ...summaryColumns(cluster.children),
    { heading: "Inside", words: true, cell: (c) => inside(lastAlias(c)) },
    nodes.ranked && { heading: "Central", words: true, cell: (c) => joined(centralOf(c).slice(0, 3).map(linkToNode)), term: centralTerm },
  ];
  const missing = cluster.childCount - cluster.children.length;
  return section(
    "children",
    cluster === whole ? "The clusters of level 1" : `${counted(cluster.childCount, "cluster")} inside`,
    cluster.children.length > 0 && table(columns, cluster.children),
    missing > 0 && aside(`To keep this page small, it leaves out ${countText(missing)} of them. clusters.tsv has them all.`),
  );
}

const describeCommand = (level, flag) => code(`strata describe GRAPH --labels DIR --level ${level} ${flag} FILE`);

function memberSection(cluster) {
  const [members, { level }] = [centralOf(cluster), cluster];
  const below = lastAlias(cluster).level + 1;
  const columns = [
    { heading: "Member", words: true, cell: linkToNode },
    nodes.ranked && { heading: `${weightHeading} inside`, cell: (node) => amount(nodes.inside(node, level)) },
    nodes.ranked && { heading: "Outside", cell: (node) => amount(outside(node, level)) },
    lastAlias(cluster).childCount > 1 && { heading: "In", words: true, cell: (node) => linkByName(ancestorAt(nodes.home(node), below)) },
  ];
  const missing = cluster.order - members.length;
  return section(
    "members",
    nodes.ranked ? "Members, the most central first" : "Members",
    members.length > 0 && table(columns, members, 10),
    missing > 0 && aside(`This page leaves out ${countText(missing)} of them. `, describeCommand(level, "--nodes"), " lists all."),
  );
}

function neighbourSection(cluster) {
  const weights = new Map();
  const known = forEachLink(cluster.level, (a, b, weight) => {
    const other = a === cluster ? b : b === cluster && a;
    if (other) weights.set(other, (weights.get(other) ?? 0) + weight);
  });
  const rows = [...weights].sort((a, b) => b[1] - a[1]);
  const columns = [
    { heading: "Cluster", words: true, cell: ([other]) => linkTo(other) },
    { heading: `${weightHeading} between`, cell: ([, weight]) => amount(weight) },
  ];
  const isWhole = known && links.whole && clusters.length > facts.clusterCount;
  return section(
    "neighbours",
    `Its neighbours at level ${cluster.level}`,
    rows.length > 0 ? table(columns, rows, 5) : isWhole && aside(`No ${edgeWord} leaves it.`),
    !isWhole && aside(`This page leaves out ${known ? "some light links" : "the links at this level"}. `, describeCommand(cluster.level, "--links"), " writes all."),
  );
}

function bridgeSection(cluster) {
  const out = (node) => outside(node, cluster.level);
  const bridges = rankedBy(membersOf(cluster).filter((node) => out(node) > 1e-6 * nodes.inside(node, 0)), out);
  const columns = [
    { heading: "Bridge", words: true, cell: linkToNode, term: "a member with ties to other clusters." },
    { heading: `${weightHeading} outside`, cell: (node) => amount(out(node)) },
    { heading: "Of its own", cell: (node) => percent(out(node) / nodes.inside(node, 0)) },
  ];
  return bridges.length > 0 && section("bridges", "Its bridges", table(columns, bridges, 5));
}

function pathOf(cluster, last) {
  const steps = pathTo(cluster).map((step) => linkTo(step, step === whole ? titleOf(step) : step.name));
  if (last) steps.push(last);
  const here = html("span", { "aria-current": "page" }, steps.pop().textContent);
  return html("nav", { "aria-label": "Path" }, steps, here);
}

const heading = (...text) => html("h2", { tabindex: -1 }, ...text);

function clusterView(cluster) {
  const split = lastAlias(cluster);
  const picture = networkFigure(cluster) ?? (split.children.length > 1 && communityFigure(split, split.children, split.level + 1));
  return [
    pathOf(cluster),
    icicleFigure(cluster),
    heading(titleOf(cluster), html("small", {}, ` at level ${cluster.level}`)),
    summaryOf(cluster),
    sideBySide(picture, memberSection(cluster)),
    split.childCount > 1 && childSection(split),
    links.level > 0 && sideBySide(neighbourSection(cluster), bridgeSection(cluster)),
    reasonSection(cluster),
    split.childCount > 1 && comparisonSection(split),
    ownMotifSection(cluster),
  ];
}

function levelTable(choose) {
  const measured = facts.levels[0]?.nats !== undefined;
  const apart = [
    facts.smallComponents > 0 && `${counted(facts.smallComponents, "small component")} with ${counted(facts.nodesInThose, "node")}`,
    facts.leftOver > 0 && `${counted(facts.leftOver, "node")} left over in c0`,
  ].filter(Boolean);
  const columns = [
    { heading: "Level", words: true, cell: (row) => [choose(row.level), row.recommended && html("mark", {}, "recommended")] },
    { heading: "Clusters", cell: (row) => countText(row.clusters) },
    { heading: "Largest", cell: (row) => countText(row.largest) },
    measured && { heading: "Modularity", cell: (row) => row.modularity.toFixed(3), term: `the share of the ${edgeWord}s inside clusters, less what chance would put there.` },
    measured && { heading: "Nats", cell: (row) => countText(Math.round(row.nats)), term: "the evidence for a level, as the log of its odds against chance. The coarsest level with 85% of the most is recommended." },
  ];
  return html("div", { id: "levels" }, table(columns, facts.levels, 7), apart.length > 0 && aside(`Not counted: ${apart.join(", and ")}.`));
}

function wholeView() {
  const size = `${counted(whole.order, "node")} and ${counted(whole.size, edgeWord)}${facts.bipartite ? " between two sides" : ""}`;
  if (!facts.hasCommunities) {
    const lead = heading(`${size}: no communities`);
    return [lead, networkFigure(whole), reasonSection(whole), whole.childCount > 1 && childSection(whole), whole.childCount === 1 && memberSection(whole.children[0] ?? whole)];
  }
  const best = facts.levels.find((row) => row.recommended) ?? facts.levels[0];
  const [picture, buttons] = [html("div", { id: "picture" }), []];
  const showLevel = (level) => {
    const present = clusters.filter((c) => c.level === level || (c.level < level && c.childCount === 0));
    put(picture, present.length > 0 && communityFigure(whole, present, level));
    buttons.forEach((one, i) => one.setAttribute("aria-pressed", i === level));
  };
  const levels = levelTable((level) => (buttons[level] = button(level, () => showLevel(level))));
  // The figures begin at the recommended level, or at a coarser one if they could not show all of that.
  const drawn = facts.levels.findLast((row) => row.level <= best.level && row.clusters <= mostDiscs) ?? facts.levels[0];
  showLevel(drawn.level);
  const network = networkFigure(whole, { below: drawn.level });
  return [
    heading(`${size}: ${counted(facts.depth, "level")} of communities`),
    paragraph(
      facts.depth > 1 && best.recommended ? `If you want only one, use level ${best.level}. It has` : "Level 1 has",
      ` ${counted(best.clusters, "cluster")}, with a median of ${counted(best.median, "node")}.`,
    ),
    sideBySide(picture, levels),
    icicleFigure(whole),
    childSection(whole),
    network && section("network", "The nodes", network),
    tree.tips > 1 && dendrogramSection(drawn.all ?? drawn.clusters),
    reasonSection(whole),
    comparisonSection(whole),
  ];
}

function nodeView(node) {
  const home = nodes.home(node);
  const columns = [
    { heading: "Level", cell: (c) => c.level },
    { heading: "Cluster", words: true, cell: (c) => linkTo(c) },
    { heading: "Nodes", cell: (c) => countText(c.order) },
    nodes.ranked && { heading: `Its ${weightHeading.toLowerCase()} inside`, cell: (c) => `${amount(nodes.inside(node, c.level))} of ${amount(nodes.inside(node, 0))}` },
    nodes.ranked && { heading: "Rank", cell: (c) => countText(centralOf(c).indexOf(node) + 1), term: "its place among the members, the most central first." },
  ];
  const deeper = home.childCount > 0 && aside("This page leaves out its smaller clusters. ", findCommand(nameOf(node)), " finds them.");
  return [
    pathOf(home, linkToNode(node)),
    heading(shortened(nameOf(node), 200), html("small", {}, " is a node")),
    html("section", { id: "places" }, table(columns, pathTo(home).slice(1)), deeper),
    networkFigure(home, { chosen: node }),
  ];
}
