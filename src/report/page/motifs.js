// Which siblings are built alike: the heat map, and the block model of each motif.

const motifTerm = "a group of sibling clusters that are built alike inside, whatever their size.";
const motifName = (parent, number) => `${parent === whole ? "" : `${parent.name}.`}m${number}`;

// One cluster alone is like no other.
const hasMotif = (cluster) => cluster.motif > 0 && cluster.parent.comparison?.names.length !== 1;

function heatMap(parent) {
  const { names: members, cell } = parent.comparison;
  const motifOf = (row) => byName.get(members[row])?.motif;
  // Where all are alike, the colours should not magnify the noise between them.
  const largest = Math.max(0.05, ...members.map((_, row) => Math.max(...members.map((_, column) => cell(row, column)))));
  const groups = [];
  members.forEach((_, row) => {
    if (row > 0 && motifOf(row) && motifOf(row) === motifOf(row - 1)) groups.at(-1).span++;
    else if (motifOf(row)) groups.push({ first: row, span: 1, text: `m${motifOf(row)}` });
  });
  const verdict = (a, b) => (a !== b && motifOf(a) && motifOf(a) === motifOf(b) ? `, both of the motif ${motifName(parent, motifOf(a))}` : "");
  return matrixFigure({
    name: `heat-map-${parent.name}`,
    labels: members.map((name) => (byName.has(name) ? briefTitleOf(byName.get(name)) : name)),
    cell,
    groups,
    shade: (value) => 1 - Math.sqrt(value / largest),
    legend: [brief(largest, 2), "0: alike"],
    tell: (a, b) => [linkToName(members[a]), " and ", linkToName(members[b]), `: ${brief(cell(a, b))}${verdict(a, b)}.`],
  });
}

function blockFigure(name, { b, rho, spread, children }) {
  const largest = b.reduce((x, y) => Math.max(x, y), 0) || 1;
  const quantity = facts.weighted ? "a mean weight" : `an ${edgeWord} with the chance`;
  const block = (i) => [`block ${i + 1} (${percent(rho[i])} of the nodes`, children[i]?.length > 0 && [": ", joined(children[i].slice(0, 4).map(linkToName))], ")"];
  const deviation = (i) => (spread.length > 0 ? ` \u00b1 ${brief(spread[i], 2)}` : "");
  return matrixFigure({
    name: `blocks-${name}`,
    labels: rho.map((_, i) => String(i + 1)),
    cell: (r, s) => b[r * rho.length + s],
    shade: (value) => Math.sqrt(Math.max(value, 0) / largest),
    legend: ["0", brief(largest, 2)],
    most: 420,
    tell: (r, s) => [
      r === s ? ["Within ", block(r)] : ["From ", block(r), " to ", block(s)],
      `, two nodes have ${quantity} ${brief(b[r * rho.length + s], 2)}${deviation(r * rho.length + s)}.`,
    ],
  });
}

// Its figure is made when it is first opened, for it may have a thousand cells.
function motifDetails(parent, number, open) {
  const [model, name] = [parent.comparison.motifs[number - 1], motifName(parent, number)];
  const members = parent.children.filter((child) => child.motif === number);
  const fill = () => {
    if (!details.open || details.children.length > 1) return;
    const support = model.support !== null && ` Its support, how well it stands apart from the other motifs, is ${model.support.toFixed(2)} of at most 1.`;
    filled(details, {}, [
      paragraph(joined(members.map(linkByName))),
      members.length > 1 && aside("The most typical is ", linkToName(model.typical), ".", support),
      model.rho.length > 1 && blockFigure(name, model),
    ]);
  };
  const summary = html("summary", {}, html("strong", {}, name), `: ${model.description}`);
  const details = html("details", { toggle: fill, ...(open ? { open: "" } : {}) }, summary);
  fill();
  return details;
}

function comparisonSection(cluster) {
  const { comparison } = cluster;
  const heading = "Which are built alike";
  if (!comparison || comparison.names.length < 2) {
    let reason = "Too few of its clusters were large enough to compare.";
    if (cluster.level >= facts.compareDepth) reason = "Clusters at this level were not compared (--compare-depth).";
    if (cluster.method === "size") reason = "The pieces that --max-size makes are not compared.";
    if (!comparison && cluster.children.some((child) => child.motif))
      reason = ["To keep this page small, it leaves out this heat map. ", code(`strata plot heatmap DIR --cluster ${cluster.name}`), " draws it."];
    return section("alike", heading, aside(reason));
  }
  const unjudged = comparison.names.filter((name) => byName.get(name)?.motif === 0).length;
  return section(
    "alike",
    heading,
    paragraph(
      `${countText(comparison.names.length)} clusters were compared, and fall into ${counted(comparison.motifs.length, "motif")}. `,
      unjudged > 0 && `${countText(unjudged)} of them ${unjudged > 1 ? "are" : "is"} too small or sparse to judge. `,
      "Point at a cell to see its pair, or choose one with a click or the arrow keys.",
    ),
    terms([
      { heading: "Motif", term: motifTerm },
      { heading: "Dissimilarity", term: "how differently two clusters are built inside, from 0 to 2." },
      { heading: "Blocks", term: "the parts that a motif's members have in common." },
    ]),
    html("div", { id: "heat-map" }, heatMap(cluster)),
    html("div", { class: "motifs" }, comparison.motifs.map((_, i) => motifDetails(cluster, i + 1, i < 3))),
  );
}

function ownMotifSection(cluster) {
  if (!hasMotif(cluster) || !cluster.parent.comparison?.motifs[cluster.motif - 1]) return null;
  const details = html("div", { class: "motifs" }, motifDetails(cluster.parent, cluster.motif, true));
  return section("own-motif", "Its own motif", terms([{ heading: "Motif", term: motifTerm }]), details);
}
