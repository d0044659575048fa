// A small line plot of one figure, match by match.
import { el } from "./dom.js";
import { date, number, say } from "./words.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [360, 170, 38, 12];

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A round top, whose half is round too.
function ceiling(most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 0.1)));
  return [2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= most);
}

export function plot(matches, figure) {
  const points = matches.filter((match) => match[figure] !== null);
  const top = ceiling(Math.max(figure === "fouls" ? 1 : 0, ...points.map((match) => match[figure])));
  const x = (index) => LEFT + EDGE + (WIDTH - LEFT - 2 * EDGE) * (points.length > 1 ? index / (points.length - 1) : 0.5);
  const y = (value) => HEIGHT - EDGE - ((HEIGHT - 2 * EDGE) * value) / top;
  const rule = (value) => [
    svg("line", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 6, y: y(value) + 4 }, number(value, 2)),
  ];
  const dot = (match, index) => svg(
    "a", { href: `#match/${match.match}`, tabindex: -1 },
    svg("title", {}, `${date(match.started)}: ${number(match[figure], 2)}`),
    svg("circle", { cx: x(index), cy: y(match[figure]), r: points.length > 40 ? 2.5 : 4.5, class: match.outcome === "won" ? "won" : "" }),
  );
  const label = `${say(`figure.${figure}`)}: ${points.slice(-10).map((match) => number(match[figure], 2)).join("; ")}`;
  return el(
    "figure.plot",
    el("figcaption", el("b", say(`figure.${figure}`)), " ", el("span.quiet", say(`figure.${figure}.unit`))),
    svg(
      "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      ...[0, top / 2, top].flatMap(rule),
      svg("polyline", { points: points.map((match, index) => `${x(index)},${y(match[figure])}`).join(" ") }),
      ...points.map(dot),
    ),
  );
}
