// The hierarchy around one cluster, as rows of bars.

function branchPaint(cluster) {
  if (cluster === whole || cluster.stop === "unassigned") return paint("#d5d8dc");
  return paint(hueOf(ancestorAt(cluster, 1).rank), 0.6 * (1 - 0.6 ** (cluster.level - 1)));
}

function walkHierarchy(event, cluster) {
  if (!event.key.startsWith("Arrow") || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const beside = (step) => cluster.parent?.children[cluster.rank + step];
  const targets = { ArrowDown: cluster.children[0], ArrowUp: cluster.parent, ArrowLeft: beside(-1), ArrowRight: beside(1) };
  if (targets[event.key]) go(addressOf(targets[event.key]), "#icicle svg");
}

// The chosen cluster fills the width, or if it is a leaf its parent does. A grey bar stands for the children
// that are too thin to click.
function icicleFigure(chosen) {
  const [rows, rowHeight, thinnest, width] = [5, 28, 3, figureWidth(1100)];
  const root = chosen.children.length > 0 ? chosen : (chosen.parent ?? chosen);
  const pixels = width / root.order;
  const box = (row, first, order) => ({ x: first * pixels, y: row * rowHeight + 1, width: order * pixels, height: rowHeight - 1 });
  const marks = [];
  let lastRow = 0;
  const add = (cluster, row, first) => {
    const [place, { fill, ink }] = [box(row, first, cluster.order), branchPaint(cluster)];
    const text = [titleOf(cluster), briefTitleOf(cluster), cluster.name].find((one) => 7 * one.length + 4 < place.width);
    const bar = svg("rect", { ...place, fill, class: "bar" }, svg("title", {}, `${titleOf(cluster)}: ${counted(cluster.order, "node")}`));
    const label = text && textAt(text, place.x + place.width / 2, place.y + 18, "middle", { style: ink });
    marks.push(svg("a", { href: addressOf(cluster), tabindex: -1 }, bar, label));
    if (cluster === chosen && cluster !== root) marks.cursor = svg("rect", { ...place, class: "cursor" });
    if (row + 1 === rows || cluster.childCount === 0) return;
    lastRow = Math.max(lastRow, row + 1);
    const shown = cluster.children.filter((child) => child.order * pixels >= thinnest || child === chosen);
    let next = first;
    for (const child of shown) {
      add(child, row + 1, next);
      next += child.order;
    }
    if (shown.length === cluster.childCount) return;
    const rest = svg("title", {}, counted(cluster.childCount - shown.length, "small cluster"));
    marks.push(svg("rect", { ...box(row + 1, next, first + cluster.order - next), class: "bar rest" }, rest));
  };
  add(root, 0, 0);
  const picture = drawing(width, (lastRow + 1) * rowHeight + 2, "Hierarchy", marks, marks.cursor);
  filled(picture, { tabindex: 0, keydown: (event) => walkHierarchy(event, chosen) }, []);
  const help = "A row is a level, and a cluster is as wide as it has nodes. Click one, or focus the chart and use the arrow keys.";
  return html("div", { id: "icicle" }, figure(`hierarchy-${root.name}`, picture, help));
}
