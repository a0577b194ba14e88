// The top of the dendrogram, with a cut that can be moved.

// For each vertex its cluster in the cut into k, numbered as `strata cut` numbers them; nothing above the cut.
function cutInto(k) {
  const { vertices } = tree;
  const opened = vertices.length - k + 1;
  const tops = k === 1 ? [vertices.at(-1)] : vertices.slice(opened).flatMap(({ parts }) => parts.filter(({ index }) => index < opened));
  const numbers = [];
  tops.sort((a, b) => b.size - a.size || a.lowest - b.lowest).forEach(({ index }, i) => (numbers[index] = i + 1));
  for (let i = opened - 1; i >= tree.tips; i--) for (const { index } of vertices[i].parts) numbers[index] = numbers[i];
  return { tops, numbers };
}

function downloadCut(k) {
  const [{ numbers }, encoder] = [cutInto(k), new TextEncoder()];
  const bytes = [...encoder.encode("node\tcluster\n")];
  const [tab, quote, hash, space, lineEnd] = encoder.encode('\t"# \n');
  for (let node = 0; node < names.count; node++) {
    const name = names.bytes(node);
    const quoted = name.includes(tab) || name.includes(lineEnd) || [quote, hash, space].includes(name[0]) || name.at(-1) === space;
    if (quoted) bytes.push(quote);
    for (const byte of name) quoted && byte === quote ? bytes.push(quote, quote) : bytes.push(byte);
    if (quoted) bytes.push(quote);
    for (const letter of `\t${numbers[nodes.tips[node]]}\n`) bytes.push(letter.charCodeAt(0));
  }
  download(`cut-${k}.tsv`, [new Uint8Array(bytes)], "text/tab-separated-values");
}

// The largest subtrees are opened first. Gives those, and the closed ones from left to right.
function outlineOfTree(mostTips) {
  const [tips, opened] = [[tree.vertices.at(-1)], []];
  while (tips.length < mostTips) {
    const next = tips.filter(({ parts }) => parts).reduce((a, b) => (b.size > a.size ? b : a), { size: 0 });
    if (!next.parts) break;
    tips.splice(tips.indexOf(next), 1, ...next.parts);
    opened.unshift(next);
  }
  return { tips, opened };
}

function dendrogramSection(startK) {
  const { vertices } = tree;
  const [width, left, top, bottom] = [figureWidth(1100), 52, 8, 250];
  const { tips, opened } = outlineOfTree(Math.floor((width - left) / 9));
  const step = (width - left - 4) / tips.length;
  const isNamed = tips.length === whole.order && names.count === whole.order && step >= 11;
  const low = Math.floor(Math.min(...opened.map(({ height }) => height)));
  const y = (height) => bottom - (Math.max(0, height - low) / (facts.depth + 1 - low)) * (bottom - top);
  const xs = new Map(tips.map((tip, i) => [tip, left + (i + 0.5) * step]));
  for (const vertex of opened) xs.set(vertex, sum(vertex.parts, (part) => xs.get(part)) / 2);

  const branches = [...xs].map(([vertex, x]) => {
    const stem = (part) => `M${xs.get(part)} ${y(part.height)}V${y(vertex.height)}H${x}`;
    const closed = `M${x} ${y(vertex.height)}L${x - step / 3} ${bottom + 6}h${(2 * step) / 3}z`;
    const d = opened.includes(vertex) ? vertex.parts.map(stem).join("") : vertex.size > 1 ? closed : `M${x} ${bottom}v6`;
    return [vertex, svg("path", { d, class: opened.includes(vertex) ? "branch" : "branch closed" }, svg("title", {}, counted(vertex.size, "node")))];
  });
  const tipName = (tip) => shortened(nameOf(nodes.tips.indexOf(tip.index)), 16);
  const tipNames = isNamed && tips.map((tip) =>
    svg("g", { transform: `translate(${xs.get(tip) + 4} ${bottom + 10}) rotate(-90)` }, textAt(tipName(tip), 0, 0, "end")));
  const levelLines = times(facts.depth, (i) => facts.depth - i).map((height, i) => height >= low && y(0) - y(1 + low) > 12 && [
    svg("path", { class: "grid", d: `M${left} ${y(height)}H${width}` }),
    textAt(`Level ${i + 1}`, left - 4, y(height) + 4, "end"),
  ]);
  const cutLine = svg("path", { class: "chosen dashed" });
  const room = isNamed ? 6.6 * Math.max(...tips.map((tip) => tipName(tip).length)) : 0;
  const picture = drawing(width, bottom + 14 + room, "Dendrogram", levelLines, branches.map(([, path]) => path), tipNames, cutLine);

  const box = html("input", { type: "number", min: 1, max: tree.tips, change: () => move(Number(box.value)) });
  const slider = html("input", { type: "range", min: 0, max: 1, step: "any", "aria-label": "Clusters in the cut" });
  const [outcome, offer] = [paragraph(), html("span")];
  let k;
  // `height` keeps the line under the pointer.
  function move(wanted, height) {
    k = Math.max(1, Math.min(tree.tips, Math.round(wanted) || 1));
    const { tops, numbers } = cutInto(k);
    const [below, above] = [vertices.at(-k).height, k > 1 ? vertices.at(1 - k).height : facts.depth + 1];
    cutLine.setAttribute("d", `M${left} ${y(height ?? (below + above) / 2)}H${width}`);
    for (const [{ index }, path] of branches) path.style.color = numbers[index] ? hueOf(numbers[index] - 1) : "";
    [box.value, slider.value] = [k, Math.log(k) / Math.log(tree.tips)];
    const sizes = tops.slice(0, 8).map(({ size }) => countText(size)).join(", ");
    put(outcome, `This cut has ${counted(k, "cluster")}, of ${sizes}${k > 8 ? " and fewer" : ""} nodes. `, facts.smallComponents > 0 && "Small components count here. ", code(`strata cut DIR --k ${k}`), " writes its labels.");
    put(offer, names.count === whole.order && button("Download the labels", () => downloadCut(k)));
  }
  slider.addEventListener("input", () => move(tree.tips ** slider.value));
  slider.addEventListener("keydown", (event) => {
    const change = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!change || event.altKey) return;
    event.preventDefault();
    move(k + change);
  });
  const drag = (event) => {
    if (event.buttons !== 1) return;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse()).y;
    const height = low + Math.max(0, Math.min(1, (bottom - at) / (bottom - top))) * (facts.depth + 1 - low);
    const count = 1 + vertices.filter((vertex) => vertex.height > height).length;
    move(count, count < tree.tips ? height : undefined);
  };
  filled(picture, { pointerdown: drag, pointermove: drag, class: "cuttable" }, []);
  move(startK);
  const limit = tree.tips < whole.order && ` This page can cut it into up to ${counted(tree.tips, "cluster")}.`;
  return section(
    "dendrogram",
    "Cut the dendrogram",
    figure("dendrogram", picture, "Drag the dashed line. The higher two parts merge, the less they are linked. A triangle is a closed subtree.", limit),
    html("p", { class: "controls" }, html("label", {}, "Clusters ", box), slider, offer),
    outcome,
  );
}
