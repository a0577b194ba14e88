// Finds nodes and clusters by name, and says what is missing where there is none.

let nameList;
const allNames = () => (nameList ??= times(names.count, nameOf));
const findCommand = (name) => code(`grep -wF -- '${name.replaceAll("'", "'\\''")}' membership.tsv`);

function missingNodeText(name) {
  if (names.count === whole.order) return `No node is called \u201c${name}\u201d.`;
  return [`This page holds ${countText(names.count)} of the ${countText(whole.order)} nodes, and not \u201c${name}\u201d. `, findCommand(name), " finds any."];
}

// A cluster that the page left out lies below one of which it lacks some children.
function missingClusterText(name) {
  const steps = name.split(".");
  const above = times(steps.length, (i) => byName.get(steps.slice(0, i).join("."))).findLast(Boolean) ?? whole;
  if (above.children.length === above.childCount || !/^c\d+(\.\d+)*$/.test(name))
    return [`This result has no cluster \u201c${name}\u201d. See `, linkTo(above), "."];
  return [`\u201c${name}\u201d is not on this page, which leaves out small clusters inside `, linkTo(above), ". If it exists, clusters.tsv has it."];
}

// Whole names come first, then those that begin with the text, and then those that hold it, in any letter case.
function linksMatching(text, most) {
  const [wanted, found] = [text.toLowerCase(), [[], [], [], []]];
  const offer = (name, make) => {
    const at = name.toLowerCase().indexOf(wanted);
    const kind = at > 0 ? 3 : name === text ? 0 : name.length === text.length ? 1 : 2;
    if (at >= 0 && found[kind].length < most) found[kind].push(make());
  };
  allNames().forEach((name, node) => offer(name, () => [linkToNode(node), nodes.home(node) !== whole && html("small", {}, ` in ${nodes.home(node).name}`)]));
  for (const cluster of clusters.slice(1)) offer(cluster.name === text ? text : titleOf(cluster), () => linkTo(cluster));
  return found.flat().slice(0, most);
}

const [searchBox, matches] = [document.querySelector("input"), document.getElementById("matches")];

searchBox.addEventListener("input", () => {
  const text = searchBox.value.trim();
  const found = text ? linksMatching(text, 12) : [];
  const mayBeLeftOut = names.count < whole.order && !allNames().includes(text);
  put(matches, found.map((link) => html("div", {}, link)), text && (found.length === 0 || mayBeLeftOut) && aside(missingNodeText(text)));
});

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  matches.querySelector("a")?.click();
});

searchBox.form.addEventListener("keydown", (event) => {
  if (event.key === "Escape") put(matches);
  const stops = [searchBox, ...matches.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  stops[stops.indexOf(document.activeElement) + step]?.focus();
});
