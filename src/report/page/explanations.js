// Why a cluster was split, or was not. Every sentence follows from what the run recorded.

const askedForK = (cluster) => cluster === whole && facts.fixedK !== null;

function nothingFound(subject) {
  if (facts.preset === "friendster") return `The embedding of ${subject} gave only one cluster.`;
  if (facts.preset === "spectral") return `The stop test found no more structure in ${subject} than a random graph has.`;
  const when = facts.fromEarlier ? " when it was last searched" : "";
  return `Nothing was found in ${subject}${when}: no split stands out from those of a random graph with the same degrees.`;
}

// Of a cluster whose largest component was left whole.
const wholeReason = (cluster, subject) =>
  askedForK(cluster) ? `--k 1 asked for one cluster, so ${subject} was not tested.` : nothingFound(subject);

function leafReason(cluster) {
  if (cluster.stop === "no-structure") {
    if (cluster.blocks === 1 && cluster.outsideLcc > 0)
      return `${wholeReason(cluster, "its largest component")} The other ${counted(cluster.outsideLcc, "node")} would make only very small clusters.`;
    if (cluster.blocks === 1) return wholeReason(cluster, "it");
    if (cluster.outsideLcc > 0) return `It is held together by the ${edgeWord}s that leave it, and is itself in pieces, so it was not searched.`;
    // It is the largest component that the search above left whole.
    const searched = pathTo(cluster).findLast((above) => above.blocks === 1);
    return wholeReason(searched ?? cluster, "it");
  }
  return {
    "no-edges": `No ${edgeWord} joins two of its nodes.`,
    "too-small": `It has ${counted(cluster.order, "node")}, and clusters under ${facts.minSize} are not split (--min-size).`,
    depth: `The run was told to stop at this level (--depth). To dig further, run detect with ${facts.fromEarlier ? "a greater depth" : `--only ${cluster.name}`}.`,
    unassigned: `It gathers the nodes that the split above left over: ${facts.preset === "friendster" ? "those outside the largest component" : `those with no ${edgeWord} there`}.`,
    "max-size": `It is a piece that was cut to fit --max-size ${facts.maxSize}, and was not searched.`,
  }[cluster.stop] ?? "It was not split.";
}

function methodText(cluster) {
  const parts = `${cluster.outsideLcc > 0 && cluster.childCount > cluster.blocks ? "Its largest component" : "It"} fell into ${counted(cluster.blocks, "block")}`;
  if (cluster.method === "outward" && cluster.values.length === 0)
    return `It has fewer inner ${edgeWord}s than chance, so it was split into ${cluster.blocks} by whom its nodes link to.`;
  const source = {
    sweep: ", by Leiden at many resolutions.",
    spectral: ", as clusters of a spectral embedding.",
    outward: ", as clusters of a spectral embedding. Some link to others more than among themselves.",
    cut: `, which very few ${edgeWord}s join.`,
    balance: ": senders and receivers.",
    earlier: facts.fromEarlier ? ", revised from the earlier result." : ".",
  }[cluster.method];
  return parts + (source ?? (cluster.dimension ? ", as clusters of a spectral embedding." : "."));
}

function evidenceText(cluster) {
  if (cluster.method === "NA") return "This result is of a release that recorded no evidence.";
  if (cluster.evidence === "separable") return "They are separable: nearly disconnected, though chance could have made such parts.";
  if (cluster.evidence !== "significant") return "Chance could explain them.";
  if (cluster.nats > 3) return `That is significant: it saves ${rounded(cluster.nats)} nats, where 3 are odds of twenty to one against chance.`;
  return `That is significant by a test of ${cluster === whole ? "the spectrum or against rewired copies" : "its whole level, or by a second opinion"}, though it saves too few nats by itself.`;
}

function componentText(cluster) {
  const others = cluster.childCount - cluster.blocks - (cluster.leftOver > 0 ? 1 : 0);
  const theirs = counted(cluster.outsideLcc - cluster.leftOver, "node");
  const rest = cluster === whole ? "c0" : `${cluster.name}.0`;
  return [
    others === 1 && `Another component, of ${theirs}, is a cluster of its own.`,
    others > 1 && `${countText(others)} other components, with ${theirs} in all, are clusters of their own.`,
    cluster.leftOver > 0 && `${counted(cluster.leftOver, "node")} went ${cluster.leftOver > 1 ? "together " : ""}to ${rest}, as left over.`,
  ];
}

function splitReasons(cluster) {
  if (cluster.method === "size")
    return [`It has more than ${facts.maxSize} nodes, so --max-size cut it into ${cluster.childCount}. There is no evidence for those pieces.`];
  if (cluster.blocks === 0) return [`Level ${cluster.level + 1} does not divide it, so it goes on there as its only child.`];
  if (cluster.blocks === 1)
    return [wholeReason(cluster, cluster.outsideLcc > 0 ? "its largest component" : "it"), ...componentText(cluster)];
  const asked = askedForK(cluster) && `--k asked for ${facts.fixedK} clusters.`;
  return [asked, methodText(cluster), evidenceText(cluster), ...componentText(cluster)];
}

function screeFigure(cluster) {
  const points = cluster.values.map((value, i) => ({ x: i + 1, y: Math.abs(value), hollow: value < 0 }));
  const chosen = cluster.dimension ? { x: cluster.dimension, text: `d = ${cluster.dimension}` } : null;
  // A first value that towers over the rest would flatten the elbow that matters.
  const rest = points.length > 9 ? points[1].y - points.at(-1).y : 0;
  const towering = rest > 0 && points[0].y - points[1].y > 3 * rest && points.shift();
  const why = cluster === whole && facts.fixedDimension ? "as --dim asked" : "from their elbow";
  return figure(
    `scree-${cluster.name}`,
    lineChart({ points, chosen, xTitle: "Index", yTitle: "Magnitude of the eigenvalue" }),
    "The leading eigenvalues. Those that stand above the rest point to clusters. ",
    chosen ? `It was embedded in ${counted(cluster.dimension, "dimension")}, ${why}.` : "No split from this embedding was kept.",
    points.some(({ hollow }) => hollow) && " Hollow dots are negative.",
    towering && ` The first, ${brief(cluster.values[0])}, is off the scale.`,
  );
}

function silhouetteFigure(cluster) {
  const best = cluster.tried.reduce((a, b) => (b.y > a.y ? b : a));
  const chosen = cluster.silhouette === null ? null : { x: cluster.blocks, text: `k = ${cluster.blocks}` };
  return figure(
    `silhouette-${cluster.name}`,
    lineChart({ points: cluster.tried, chosen, xTitle: "Number of clusters, k", yTitle: "Average silhouette width" }),
    "The silhouette says how much nearer the embedded nodes lie to their own cluster than to the next, from \u22121 to 1. ",
    `Of those tried, it is highest at k = ${best.x} (${brief(best.y)}).`,
    !chosen && " This trial split was not kept.",
  );
}

function reasonSection(shown) {
  const cluster = lastAlias(shown);
  const isLeaf = cluster.childCount === 0;
  const waited = cluster !== shown && `Level ${shown.level + 1} does not divide it. It goes on as ${cluster.name}.`;
  const sentences = [waited, ...(isLeaf ? [leafReason(cluster)] : splitReasons(cluster))];
  return section(
    "reason",
    cluster.childCount > 1 ? "Why it was split" : `Why it ${isLeaf ? "is a leaf" : "was not split"}`,
    paragraph(sentences.filter(Boolean).join(" ")),
    sideBySide(cluster.values.length > 0 && screeFigure(cluster), cluster.tried.length > 0 && silhouetteFigure(cluster)),
  );
}
