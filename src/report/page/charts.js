// Line charts and matrices.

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
  const [left, top, right, bottom] = [62, 22, figureWidth(490) - 20, 220];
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
  const dot = (point) =>
    svg(
      "circle",
      {
        cx: x.place(point.x),
        cy: y.place(point.y),
        r: points.length > 60 ? 1.2 : 2.5,
        class: point.hollow ? "dot hollow" : "dot",
      },
      svg("title", {}, `${point.x}: ${brief(point.hollow ? -point.y : point.y, 4)}`),
    );
  return drawing(
    right + 20,
    262,
    `${yTitle} against ${xTitle}`,
    y.ticks.map((tick) => svg("path", { class: "grid", d: `M${left} ${y.place(tick)}H${right}` })),
    y.ticks.map((tick) => textAt(brief(tick, 6), left - 6, y.place(tick) + 4, "end")),
    x.ticks.map((tick) => svg("path", { class: "axis", d: `M${x.place(tick)} ${bottom}v4` })),
    x.ticks.map((tick) => textAt(brief(tick, 6), x.place(tick), bottom + 17)),
    svg("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}` }),
    textAt(xTitle, (left + right) / 2, bottom + 36),
    svg("g", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, textAt(yTitle, 0, 0)),
    chosen && svg("path", { class: "chosen", d: `M${x.place(chosen.x)} ${top}V${bottom}` }),
    chosen && textAt(chosen.text, x.place(chosen.x), top - 7),
    svg("path", {
      class: "curve",
      d: `M${points.map((point) => `${x.place(point.x)} ${y.place(point.y)}`).join("L")}`,
    }),
    points.map(dot),
  );
}

// A square of cells, which a line under it reads out: the one under the mouse, or the one that a click or the
// arrow keys have chosen. `shade(value)` is from 0 to 1, and `tell(row, column)` gives that line.
function matrixFigure({ name, labels, cell, shade, legend, tell, groups = [], most = 760 }) {
  const count = labels.length;
  const widest = Math.min(figureWidth(most) / 4, 6.6 * Math.max(...labels.map((label) => label.length)));
  const step = Math.min(44, (figureWidth(most) - widest - 40) / count);
  const [left, side] = [widest + 8, step * count];
  const colour = (share) => paint(facts.ramp[Math.round(share * (facts.ramp.length - 1))]);
  const box = (row, column, span = 1) => ({ x: left + column * step, y: 2 + row * step, width: span * step, height: span * step });
  const cells = times(count * count, (i) => {
    const [row, column] = [Math.floor(i / count), i % count];
    const { fill, ink } = colour(shade(cell(row, column)));
    const { x, y } = box(row + 0.5, column + 0.5);
    const text = step >= 32 && brief(cell(row, column), 2).replace(/^0\./, ".");
    return [svg("rect", { ...box(row, column), fill }), text.length < 7 && textAt(text, x, y + 4, "middle", { style: `${ink};font-size:10px` })];
  });
  const sparing = Math.ceil(12 / step);
  const level = widest + 4 < step;
  const margins = labels.map((label, i) => {
    const [text, { x, y }] = [shortened(label, Math.round(widest / 6.6)), box(i + 0.5, i + 0.5)];
    const turned = svg("g", { transform: `translate(${x + 4} ${side + 8}) rotate(-90)` }, textAt(text, 0, 0, "end"));
    return i % sparing === 0 && [textAt(text, left - 5, y + 4, "end"), level ? textAt(text, x, side + 17) : turned];
  });
  const outlines = groups.map(({ first, span, text }) => [
    span > 1 && svg("rect", { ...box(first, first, span), class: "chosen" }),
    span * step >= 12 && textAt(text, left + side + 4, box(first + span / 2, 0).y + 4, "start"),
  ]);
  const bottom = side + 18 + (level ? 12 : widest);
  const scale = [
    times(32, (i) => svg("rect", { x: left + 4 * i, y: bottom, width: 4.5, height: 8, fill: colour(i / 31).fill })),
    textAt(legend[0], left, bottom + 21, "start"),
    textAt(legend[1], left + 128, bottom + 21, "end"),
  ];
  const cursor = svg("rect", { class: "cursor" });
  const line = html("span", { class: "readout", "aria-live": "polite" });
  let chosen = [Math.min(1, count - 1), 0];
  const point = ([row, column]) => {
    filled(cursor, box(row, column), []);
    put(line, tell(row, column));
  };
  const under = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
    const place = [y - 2, x - left].map((length) => Math.floor(length / step));
    return place.every((index) => index >= 0 && index < count) ? place : chosen;
  };
  const grid = svg("g", { "shape-rendering": "crispEdges", class: "cells" }, cells);
  const picture = drawing(Math.max(left + side + 32, left + 130), bottom + 26, name, grid, margins, outlines, scale, cursor);
  const keydown = (event) => {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    point((chosen = chosen.map((index, i) => Math.max(0, Math.min(count - 1, index + move[i])))));
  };
  const [pointermove, click] = [(event) => point(under(event)), (event) => point((chosen = under(event)))];
  filled(picture, { tabindex: 0, keydown, pointermove, click, pointerleave: () => point(chosen) }, []);
  point(chosen);
  return figure(name, picture, line);
}
