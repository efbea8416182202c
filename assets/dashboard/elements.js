// What every part of the page is made of. Text only ever enters it as text, never as markup.

import { ask } from "./server.js";

/** @typedef {Node | string | null | false | undefined} Child */

/** @type {{language: string, words: Record<string, string>}} */
const { language, words } = await ask("words");
document.documentElement.lang = language;

/** @type {(key: string, values?: Record<string, string | number>) => string} */
export const say = (key, values = {}) =>
  words[key].replace(/\{(\w+)\}/g, (_, name) => {
    if (values[name] === undefined) reportError(new Error(`${key} lacks ${name}`));
    return String(values[name]);
  });

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));

const FOCUSABLE = "a, button:enabled, [tabindex]";

/** @type {(parent: Element, key: string | undefined) => HTMLElement | undefined} */
export const keyed = (parent, key) =>
  [...parent.querySelectorAll("[data-key]")].map((found) => /** @type {HTMLElement} */ (found)).find((found) => found.dataset.key === key);

/**
 * As `fill`, for a part of the page that is in use. What has not changed stays. The keyboard's place and each
 * sideways scroll pass to the element with the same `data-key`, and the place of one that has gone to its successor.
 * @type {(parent: Element, ...children: Child[]) => void}
 */
export function refill(parent, ...children) {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = parent !== active && parent.contains(active);
  const [place, top] = hadFocus ? [[...parent.querySelectorAll(FOCUSABLE)].indexOf(active), active.getBoundingClientRect().top] : [];
  const scrolls = [...parent.querySelectorAll(".scroll")].map((box) => /** @type {const} */ ([box.getAttribute("data-key"), box.scrollLeft]));
  const fresh = [...html("div", "", ...children).childNodes];
  if (fresh.length === parent.childNodes.length) {
    for (const [index, old] of [...parent.childNodes].entries()) if (!old.isEqualNode(fresh[index])) old.replaceWith(fresh[index]);
  } else {
    parent.replaceChildren(...fresh);
  }
  for (const [key, left] of scrolls) if (key && left) keyed(parent, key)?.scrollTo({ left });
  if (!hadFocus || active.isConnected) return;
  const same = keyed(parent, active.dataset.key);
  const all = [...parent.querySelectorAll(FOCUSABLE)];
  const next = /** @type {HTMLElement | undefined} */ (same && !same.matches(":disabled") ? same : (all[place ?? 0] ?? all.at(-1)));
  next?.focus({ preventScroll: true });
  // Rows that come in above it must not push it out of sight.
  if (next?.matches(":focus-visible")) parent.scrollTop += next.getBoundingClientRect().top - (top ?? 0);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function html(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  fill(element, ...children);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  fill(element, ...children);
  return element;
}

/** @type {(classes: string, press: (() => unknown) | false, ...children: Child[]) => HTMLButtonElement} */
export function button(classes, press, ...children) {
  return Object.assign(html("button", classes, ...children), { onclick: press || null, disabled: !press });
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const section = (title, ...children) => html("section", "", title && html("h2", "", title), ...children);

/** @type {(heads: string[], rows: Child[][]) => HTMLElement} */
export function table(heads, rows) {
  const head = html("tr", "", ...heads.map((text) => html("th", "", text)));
  const body = rows.map((cells) => html("tr", "", ...cells.map((cell) => html("td", "", cell))));
  const box = html("div", "scroll", html("table", "", html("thead", "", head), html("tbody", "", ...body)));
  box.dataset.key = heads.join();
  return box;
}

/** Each tile is a label, a figure and an aside. @param {string[][]} contents */
export function tiles(contents) {
  const tile = (/** @type {string[]} */ [label, figure, aside]) =>
    html("div", "", html("small", "", label), html("b", "", figure), html("small", "", aside));
  return html("div", "tiles", ...contents.map(tile));
}

export const PAGE = 50;

/** @type {(key: string, offset: number, total: number, turn: (offset: number) => unknown) => Child} */
export function pager(key, offset, total, turn) {
  const last = Math.min(offset + PAGE, total);
  const previous = button("", offset > 0 && (() => turn(Math.max(0, offset - PAGE))), say("dashboard-previous"));
  const next = button("", last < total && (() => turn(last)), say("dashboard-next"));
  [previous.dataset.key, next.dataset.key] = [`${key} previous`, `${key} next`];
  return total > PAGE && html("div", "row pager", previous, html("small", "", `${offset + 1}–${last} / ${total}`), next);
}

/** @type {(side: string) => SVGElement} */
export const mark = (side) =>
  svg("svg", { class: `side ${side}`, viewBox: "0 0 10 12" }, svg("path", { d: "M5 .6l3.3 2 1.2 8.8h-9L1.7 2.6z" }));

/** How many colours a theme has for curves. */
const SERIES = 8;

/** @type {(index: number) => string} */
export const series = (index) => `var(--series-${index % SERIES})`;

/** They tell apart the curves that share a colour. @type {(index: number) => string} */
export const dashes = (index) => ["", "7 3", "2 3", "8 3 2 3"][Math.floor(index / SERIES) % 4];

/** @type {(value: number | null, digits?: number) => string} */
export const signed = (value, digits = 1) => (value === null ? "–" : (value < 0 ? "" : "+") + value.toFixed(digits));

/** @type {(share: number | null) => string} */
export const percent = (share) => (share === null ? "–" : `${(share * 100).toFixed(1)}%`);

/** @type {(counts: import("./types").Counts) => string} */
export const tally = ({ wins, draws, losses }) => `${wins}-${draws}-${losses}`;

/** @param {import("./types").Score | null} score */
export function scoreText(score) {
  if (!score) return "";
  if ("cp" in score) return signed(score.cp, 0);
  return say("score-mate", { sign: score.winner === "black" ? "+" : "-", plies: score.mate ?? "" });
}
