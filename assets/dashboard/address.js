// What the reader has chosen is in the address, so that it can be reloaded, sent on, and gone back from.

import { html } from "./elements.js";

/** An empty value takes its key away. @typedef {Partial<Record<"tab" | "engine" | "result" | "offset" | "game", string>>} Choices */

/** @type {(() => unknown)[]} */
const listeners = [];

function tell() {
  for (const listener of listeners) listener();
}
addEventListener("popstate", tell);

/** @param {() => unknown} listener */
export const whenChosen = (listener) => listeners.push(listener);

/** @param {keyof Choices} name */
export const chosen = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** @type {(choices: Choices, search?: string) => string} */
export function address(choices, search = "") {
  const url = new URL(location.pathname + search, location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.href;
}

/** Changes the address in place, and tells nobody. @param {Choices} choices */
export const correct = (choices) => history.replaceState(null, "", address(choices, location.search));

/** @param {Choices} choices */
export function choose(choices) {
  const next = address(choices, location.search);
  if (next !== location.href) history.pushState(null, "", next);
  tell();
}

/**
 * A click keeps the other choices. A copy of the link has only these.
 * @type {(classes: string, choices: Choices, ...children: import("./elements.js").Child[]) => HTMLAnchorElement}
 */
export function link(classes, choices, ...children) {
  const anchor = html("a", classes, ...children);
  anchor.href = address(choices);
  anchor.dataset.key = anchor.search || "?";
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    choose(choices);
  };
  return anchor;
}
