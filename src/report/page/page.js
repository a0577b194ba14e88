// The page shows one view at a time. The address's fragment names it, so links and the back button work.

const main = document.querySelector("main");

function viewOf(fragment) {
  let name = fragment.slice(1);
  try {
    name = decodeURIComponent(name);
  } catch {
    // It is not valid percent-encoding, and so names nothing.
  }
  if (name === "" || name === whole.name) return wholeView();
  if (byName.has(name)) return clusterView(byName.get(name));
  const isNode = name.startsWith("node=");
  const node = isNode ? allNames().indexOf(name.slice(5)) : -1;
  if (node >= 0) return nodeView(node);
  const text = isNode ? missingNodeText(name.slice(5)) : missingClusterText(name);
  return [heading("Not found"), html("p", { role: "alert" }, text)];
}

// The latest entries of the history keep their elements, so that Back finds them as they were left.
const visits = new Map();
let visit = null;

function show(focus) {
  const mostVisits = 40;
  if (visit) visit.scroll = scrollY;
  if (!history.state) history.replaceState(Math.random(), "");
  const scroll = focus ? scrollY : 0;
  visit = visits.get(history.state) ?? { view: html("div", {}, viewOf(location.hash)), scroll };
  visits.set(history.state, visit);
  if (visits.size > mostVisits) visits.delete(visits.keys().next().value);
  put(main, visit.view);
  put(matches);
  main.querySelector(focus ?? "h2")?.focus({ preventScroll: true });
  scrollTo(0, visit.scroll);
}

// `focus` selects what takes the place of the element that has it.
function go(address, focus) {
  history.pushState(null, "", address);
  show(focus);
}

// The second click of a double click would land on whatever the first put under the pointer.
addEventListener("click", (event) => {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!searchBox.form.contains(event.target)) put(matches);
  if (!address?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (event.detail < 2) go(address);
});

history.scrollRestoration = "manual";
addEventListener("popstate", () => show());

const themeButton = document.getElementById("theme");
function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  themeButton.textContent = dark ? "Light" : "Dark";
}
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
themeButton.addEventListener("click", () => setTheme(themeButton.textContent === "Dark"));
setTheme(prefersDark.matches);

put(
  document.querySelector("footer"),
  `Found by strata ${facts.version} with the ${facts.preset} recipe and seed ${facts.seed}. `,
  `The graph was read as ${facts.directed ? "directed" : "undirected"} and ${facts.weighted ? "weighted" : "unweighted"}.`,
  clusters.length <= facts.clusterCount && ` This page holds the largest ${countText(clusters.length - 1)} of ${counted(facts.clusterCount, "cluster")}.`,
  names.count < whole.order && ` It holds ${countText(names.count)} of the nodes${nodes.ranked ? ", the best connected" : ""}; membership.tsv has all.`,
  names.count === whole.order && links.level > 0 && edges.known < whole.order && " It has no room to draw every small cluster as a network.",
  !facts.hasTree && " This result has no dendrogram and no links; detect with --resume adds them.",
);
show();
