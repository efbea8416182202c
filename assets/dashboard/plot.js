// Curves over scales of round numbers, with a legend that reads them off at a cursor.

import { fill, html, svg } from "./elements.js";

/**
 * One without a name is left out of the legend. `text` words its value at an index.
 * @typedef {{name?: string, color: string, dashes?: string, values: (number | null)[], isThin?: boolean, text: (index: number) => string}} Curve
 * @typedef {{name: string, color: string, value: number}} Limit
 */

const LIMIT_DASHES = "5 4";

/** Where each plot's cursor is, by the plot's key. It outlasts a refresh. @type {Map<string, number>} */
const cursors = new Map();

/** Round numbers from `low` to `high`, at least `least` apart. @type {(low: number, high: number, least?: number) => number[]} */
function ticks(low, high, least = 0) {
  const unit = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = Math.max(least, unit * ([1, 2, 5].find((digit) => (high - low) / (digit * unit) <= 5) ?? 10));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(10)));
}

/** @type {(color: string, dashes: string | undefined, name: string, value: string) => HTMLElement} */
function entry(color, dashes, name, value) {
  const stroke = svg("line", { x2: 18, y1: 4, y2: 4, stroke: color, "stroke-width": 2, "stroke-dasharray": dashes ?? "" });
  return html("span", "row", svg("svg", { width: 18, height: 8 }, stroke), name && html("span", "name", name), html("b", "", value));
}

/**
 * Each curve has a value for each of `places`, which `place` words. The scale holds `span`, and each limit is a dashed
 * line. With `pick`, the cursor stays where `moveTo` has put it, and a click or a key asks for another index.
 * @param {{key: string, title: string, places: number[], place: (place: number) => string, curves: Curve[], span: number[],
 *   limits?: Limit[], pick?: (index: number) => void}} content
 */
export function plot({ key, title, places, place, curves, span, limits = [], pick }) {
  const [low, high] = [Math.min(...span), Math.max(...span)];
  const last = places.at(-1) || 1;
  const x = (/** @type {number} */ value) => (100 * value) / last;
  const y = (/** @type {number} */ value) => Math.min(100, Math.max(0, (100 * (high - value)) / (high - low)));
  const line = (/** @type {number} */ value, /** @type {Record<string, string>} */ look) =>
    svg("line", { x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%`, ...look });

  const scale = ticks(low, high).flatMap((value) => [
    line(value, { stroke: `var(--window-${value === 0 ? "faint-text" : "outline"})`, opacity: "0.7" }),
    svg("text", { class: "y", x: -6, y: `${y(value)}%`, dy: 4 }, String(value)),
  ]);
  const along = ticks(0, last, 1).map((value) => svg("text", { class: "x", x: `${x(value)}%`, y: "100%", dy: 17 }, String(value)));
  const drawn = curves.map(({ color, dashes, values, isThin }) => {
    const points = values.flatMap((value, index) => (value === null ? [] : [x(places[index]), y(value)]));
    return svg("polyline", { points: points.join(" "), stroke: color, "stroke-dasharray": dashes ?? "", "stroke-width": isThin ? 1 : 2 });
  });
  const cursor = svg("line", { class: "cursor", y2: "100%" });
  const picture = svg(
    "svg",
    { class: "plot", role: "slider", tabindex: 0, "data-key": key, "aria-label": title, "aria-valuemin": places[0], "aria-valuemax": last },
    ...scale,
    ...along,
    ...limits.map(({ value, color }) => line(value, { stroke: color, "stroke-dasharray": LIMIT_DASHES })),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" }, ...drawn),
    cursor,
  );
  const [reading, legend] = [html("small", "end"), html("div", "legend")];

  const nearest = (/** @type {number} */ wanted) =>
    places.reduce((best, known, index) => (Math.abs(known - wanted) < Math.abs(places[best] - wanted) ? index : best), 0);
  let at = 0;
  /** With no index there is no cursor, and the legend reads the end. @param {number} [index] */
  function moveTo(index) {
    at = Math.max(0, Math.min(index ?? Infinity, places.length - 1));
    if (index === undefined) cursors.delete(key);
    else cursors.set(key, places[at]);
    cursor.setAttribute("visibility", index === undefined ? "hidden" : "visible");
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${x(places[at])}%`);
    const named = curves.filter(({ name }) => name !== undefined);
    fill(reading, place(places[at]));
    fill(
      legend,
      ...named.map(({ color, dashes, name = "", text }) => entry(color, dashes, name, text(at))),
      ...limits.map(({ color, name }) => entry(color, LIMIT_DASHES, name, "")),
    );
    picture.setAttribute("aria-valuenow", String(places[at]));
    picture.setAttribute("aria-valuetext", [place(places[at]), ...named.map(({ name, text }) => `${name} ${text(at)}`)].join(", "));
  }
  const under = (/** @type {PointerEvent} */ { clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    return nearest((last * (clientX - left)) / width);
  };
  const take = pick ?? moveTo;
  picture.onpointerdown = (event) => take(under(event));
  picture.onpointermove = (event) => void ((!pick || event.buttons) && take(under(event)));
  picture.onpointerleave = (event) => void (!pick && event.pointerType === "mouse" && moveTo());
  picture.onkeydown = (event) => {
    const index = { Home: 0, ArrowLeft: at - 1, ArrowRight: at + 1, End: places.length - 1 }[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    take(index);
  };
  const before = cursors.get(key);
  moveTo(before === undefined ? undefined : nearest(before));
  return { element: html("div", "", html("div", "row", html("h2", "name", title), reading), picture, legend), moveTo };
}
