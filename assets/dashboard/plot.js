// Curves over a scale of round numbers.

import { html, svg } from "./elements.js";

/** @typedef {{color: string, values: (number | null)[], isPale?: boolean}} Curve */

/**
 * Each curve has a value for each of `places`. The scale holds `span`, and each limit is a dashed line.
 * @param {{title: string, end: string, places: number[], curves: Curve[], span: number[], limits?: [number, string][]}} content
 */
export function plot({ title, end, places, curves, span, limits = [] }) {
  const [low, high] = [span.reduce((a, b) => Math.min(a, b)), span.reduce((a, b) => Math.max(a, b))];
  const y = (/** @type {number} */ value) => Math.min(100, Math.max(0, (100 * (high - value)) / (high - low)));
  const line = (/** @type {number} */ value, /** @type {Record<string, string>} */ look) =>
    svg("line", { x2: "100%", y1: `${y(value)}%`, y2: `${y(value)}%`, ...look });

  const unit = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = unit * ([1, 2, 5].find((digit) => (high - low) / (digit * unit) <= 5) ?? 10);
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
  const scale = ticks.flatMap((value) => [
    line(value, { stroke: `var(--window-${value === 0 ? "faint-text" : "outline"})`, opacity: "0.7" }),
    svg("text", { x: -6, y: `${y(value)}%`, dy: 4 }, String(Number(value.toPrecision(10)))),
  ]);

  const last = places.at(-1) || 1;
  const drawn = curves.map(({ color, values, isPale }) => {
    const points = values.flatMap((value, index) => (value === null ? [] : [(100 * places[index]) / last, y(value)]));
    const look = isPale ? { opacity: 0.4, "stroke-width": 1 } : { opacity: 1, "stroke-width": 2 };
    return svg("polyline", { points: points.join(" "), stroke: color, ...look });
  });
  const picture = svg(
    "svg",
    { class: "plot", role: "img", "aria-label": title },
    ...scale,
    ...limits.map(([value, stroke]) => line(value, { stroke, "stroke-dasharray": "5 4" })),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" }, ...drawn),
    svg("text", { x: "100%", y: "100%", dy: 15 }, end),
  );
  return html("div", "", title && html("h2", "name", title), picture);
}
