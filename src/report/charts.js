// Elements, tables and charts. Text enters the page only as text nodes, so no name is ever read as markup.
"use strict";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) if (child !== null) element.append(child);
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const countText = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
const brief = (value, digits = 3) => String(Number(value.toPrecision(digits))).replace(/^-/, "\u2212");
const percent = (share) => `${brief(100 * share, 2)}%`;

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

// The CSS of a cell in a colour, paled towards white, with letters that can be read on it.
function painted(colour, paleness = 0) {
  const [red, green, blue] = channels(colour).map((channel) => channel + paleness * (255 - channel));
  const light = 0.2126 * (red / 255) ** 2.2 + 0.7152 * (green / 255) ** 2.2 + 0.0722 * (blue / 255) ** 2.2;
  return `background:rgb(${red},${green},${blue});color:${light > 0.19 ? "#111" : "#fff"};`;
}

// A column is {heading, cell, words}: `cell` maps a row to its content, and `words` aligns it left. Long
// tables grow on request.
function table(columns, rows) {
  const rowsAtOnce = 40;
  const alignment = (column) => (column.words ? { class: "words" } : {});
  const headings = columns.map((column) =>
    html("th", { scope: "col", ...alignment(column) }, column.heading),
  );
  const body = html("tbody");
  const more = html("button", { type: "button" });
  const grow = (count) => {
    const first = body.rows.length;
    for (const row of rows.slice(first, first + count)) {
      body.append(
        html(
          "tr",
          {},
          columns.map((column) => html("td", alignment(column), column.cell(row))),
        ),
      );
    }
    more.textContent = `Show more (${countText(rows.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === rows.length;
    return body.rows[first];
  };
  more.addEventListener("click", () =>
    grow(10 * rowsAtOnce)
      .querySelector("a")
      ?.focus(),
  );
  grow(rowsAtOnce);
  const whole = html("table", {}, html("thead", {}, html("tr", {}, headings)), body);
  return html("div", {}, html("div", { class: "scrolls" }, whole), more);
}

// From values to places, with a margin at each end and up to seven round ticks.
function axis(values, from, to, whole) {
  let low = values.reduce((a, b) => Math.min(a, b));
  let high = values.reduce((a, b) => Math.max(a, b));
  const margin = high > low ? 0.05 * (high - low) : Math.abs(high) / 2 || 1;
  low -= margin;
  high += margin;
  const power = 10 ** Math.floor(Math.log10((high - low) / 7));
  const round = [1, 2, 5, 10].map((factor) => factor * power).find((step) => (high - low) / step <= 7);
  const step = whole ? Math.max(1, round) : round;
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
  return { ticks, place: (value) => from + ((value - low) / (high - low)) * (to - from) };
}

// Points are {x, y, hollow}. `chosen` is {x, text}, or null.
function lineChart({ points, xTitle, yTitle, chosen }) {
  const [left, top, right, bottom] = [62, 22, 470, 220];
  const x = axis(
    [...points, ...(chosen ? [chosen] : [])].map((point) => point.x),
    left,
    right,
    true,
  );
  const y = axis(
    points.map((point) => point.y),
    bottom,
    top,
    false,
  );
  const label = (text, atX, atY, anchor = "middle") =>
    svg("text", { x: atX, y: atY, "text-anchor": anchor }, text);
  const dot = (point) =>
    svg(
      "circle",
      {
        cx: x.place(point.x),
        cy: y.place(point.y),
        r: points.length > 60 ? 1.2 : 2.5,
        class: point.hollow ? "hollow" : "",
      },
      svg("title", {}, `${point.x}: ${brief(point.hollow ? -point.y : point.y, 4)}`),
    );
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 490 262", role: "img", "aria-label": `${yTitle} against ${xTitle}` },
    y.ticks.map((tick) => svg("path", { class: "grid", d: `M${left} ${y.place(tick)}H${right}` })),
    y.ticks.map((tick) => label(brief(tick, 6), left - 6, y.place(tick) + 4, "end")),
    x.ticks.map((tick) => svg("path", { class: "axis", d: `M${x.place(tick)} ${bottom}v4` })),
    x.ticks.map((tick) => label(brief(tick, 6), x.place(tick), bottom + 17)),
    svg("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}` }),
    label(xTitle, (left + right) / 2, bottom + 36),
    svg("g", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, label(yTitle, 0, 0)),
    chosen && svg("path", { class: "chosen", d: `M${x.place(chosen.x)} ${top}V${bottom}` }),
    chosen && label(chosen.text, x.place(chosen.x), top - 7),
    svg("path", {
      class: "curve",
      d: `M${points.map((point) => `${x.place(point.x)} ${y.place(point.y)}`).join("L")}`,
    }),
    points.map(dot),
  );
}

// B in colour, with rho as the last column.
function blockTable({ b, rho }, ramp) {
  const largest = b.reduce((x, y) => Math.max(x, y), 0) || 1;
  const shade = (value) => ramp[Math.round(Math.sqrt(Math.max(value, 0) / largest) * (ramp.length - 1))];
  const cell = (value) => html("td", { style: painted(shade(value)) }, brief(value, 2));
  const row = (share, r) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, r + 1),
      b.slice(r * rho.length, (r + 1) * rho.length).map(cell),
      html("td", { class: "rho" }, percent(share)),
    );
  const headings = ["B", ...rho.map((_, block) => block + 1), "rho"].map((text) =>
    html("th", { scope: "col" }, text),
  );
  return html(
    "div",
    { class: "scrolls" },
    html("table", { class: "blocks" }, html("tr", {}, headings), rho.map(row)),
  );
}
