// Elements, tables and downloads. Text enters the page only as text nodes, so no name is ever read as markup.

const svgSpace = "http://www.w3.org/2000/svg";

// An attribute that is a function listens for the event of its name. Null and false are left out.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    typeof value === "function" ? element.addEventListener(name, value) : element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(svgSpace, tag), attributes, children);
const put = (element, ...children) => element.replaceChildren(filled(new DocumentFragment(), {}, children));

const dash = "\u2013";
const countText = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
const brief = (value, digits = 3) => String(Number(value.toPrecision(digits))).replace(/^-/, "\u2212");
// A packet's reals have four digits.
const rounded = (value) => (Math.abs(value) >= 100 && Math.abs(value) < 1e15 ? countText(Math.round(value.toPrecision(4))) : brief(value));
const amount = facts.weighted ? rounded : countText;
const percent = (share) => `${brief(100 * share, 2)}%`;
const optional = (value, format) => (value === null || value === undefined ? dash : format(value));
const shortened = (text, most) => (text.length > most ? `${[...text].slice(0, Math.max(most - 1, 0)).join("")}\u2026` : text);
const joined = (items) => items.map((item, i) => [i > 0 && ", ", item]);

const edgeWord = facts.directed ? "arc" : "edge";
const edgesHeading = facts.directed ? "Arcs" : "Edges";
const weightHeading = facts.weighted ? "Weight" : edgesHeading;
const titleOf = (cluster) => (cluster === whole ? "The whole graph" : `${cluster.name} ${cluster.label}`.trim());
const briefTitleOf = (cluster) => titleOf(cluster).replace(/, .*/s, ", \u2026");
const addressOf = (cluster) => `#${encodeURIComponent(cluster.name)}`;
const nodeAddress = (node) => `#node=${encodeURIComponent(nameOf(node))}`;
const linkTo = (cluster, text = titleOf(cluster)) => html("a", { href: addressOf(cluster) }, shortened(text, 42));
const linkByName = (cluster) => linkTo(cluster, cluster.name);
const linkToName = (name) => (byName.has(name) ? linkTo(byName.get(name)) : name);
const linkToNode = (node) => html("a", { href: nodeAddress(node), class: "node" }, shortened(nameOf(node), 100));
const button = (text, click) => html("button", { type: "button", click }, text);
const code = (text) => html("code", {}, text);
const paragraph = (...content) => html("p", {}, ...content);
const aside = (...content) => html("p", { class: "aside" }, ...content);
const section = (id, heading, ...content) => html("section", { id }, html("h3", {}, heading), ...content);
const sideBySide = (...parts) => html("div", { class: "pair" }, parts);

// A colour paled towards white, and one for letters on it.
function paint(colour, paleness = 0) {
  const channel = (at) => Math.round(255 * paleness + (1 - paleness) * parseInt(colour.slice(at, at + 2), 16));
  const [red, green, blue] = [1, 3, 5].map(channel);
  const light = 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;
  return { fill: `rgb(${red},${green},${blue})`, ink: `fill:${light > 0.19 ? "#111" : "#fff"}` };
}

const hueOf = (number) => facts.palette[number % facts.palette.length];

// A column is {heading, cell, words, term}: `cell` maps a row to its content, `words` aligns it left, and `term`
// explains it under the table. Long tables grow on request.
function table(someColumns, rows, atFirst = 15) {
  const columns = someColumns.filter(Boolean);
  const alignment = (column) => (column.words ? { class: "words" } : {});
  const body = html("tbody");
  const grow = (count) => {
    const first = body.rows.length;
    for (const row of rows.slice(first, first + count))
      body.append(html("tr", {}, columns.map((column) => html("td", alignment(column), column.cell(row)))));
    more.textContent = `Show more (${countText(rows.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === rows.length;
    return body.rows[first];
  };
  const more = button("", () => grow(200).querySelector("a")?.focus({ preventScroll: true }));
  grow(rows.length <= atFirst + 3 ? rows.length : atFirst);
  const headings = columns.map((column) => html("th", { scope: "col", ...alignment(column) }, column.heading));
  const all = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return html("div", {}, html("div", { class: "scrolls" }, all), more, terms(columns));
}

const terms = (columns) =>
  aside(columns.filter(({ term }) => term).map(({ heading, term }) => [html("dfn", {}, heading), `: ${term} `]));

function download(file, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  html("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// The copy has the page's styles written out, and no links.
function saveFigure(drawing, name) {
  const copy = drawing.cloneNode(true);
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    const properties = "fill stroke stroke-width stroke-dasharray paint-order font-size font-weight".split(" ");
    copies[i].setAttribute("style", properties.map((key) => `${key}:${style.getPropertyValue(key)}`).join(";"));
    copies[i].removeAttribute("href");
  });
  copy.style.cssText = "font-family:Helvetica,Arial,sans-serif";
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill: getComputedStyle(document.body).backgroundColor }));
  // XML cannot hold most control characters.
  const text = new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  download(`${name}.svg`, [text], "image/svg+xml");
}

// The width in pixels of a figure that would like `most`, so that its letters keep their size on a phone.
const figureWidth = (most) => Math.max(280, Math.min(most, document.querySelector("main").clientWidth));

const drawing = (width, height, description, ...marks) =>
  svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": description }, marks);

const textAt = (text, x, y, anchor = "middle", more = {}) => svg("text", { x, y, "text-anchor": anchor, ...more }, text);

function figure(name, picture, ...caption) {
  const save = button("Save as SVG", () => saveFigure(picture, name));
  return html("figure", {}, picture, html("figcaption", { class: "aside" }, ...caption, " ", save));
}
