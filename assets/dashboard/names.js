// Builds often have long names that differ in a letter or two. Those are cut down to their first word and what differs.

import { html } from "./elements.js";

const LONGEST_WHOLE = 24;

/** @type {Map<string, string>} */
const shortened = new Map();

/** A word ends with its separator. @type {(name: string) => string[]} */
const wordsOf = (name) => name.split(/(?<=[-_ ])/);

/** How many words all `lists` begin with. @type {(lists: string[][]) => number} */
function shared(lists) {
  const differing = lists[0].findIndex((word, index) => lists.some((list) => list[index] !== word));
  return differing < 0 ? lists[0].length : differing;
}

/** @type {(name: string, all: string[]) => string} */
function shorten(name, all) {
  const words = wordsOf(name);
  const kin = all.map(wordsOf).filter(([first]) => first === words[0]);
  if (name.length <= LONGEST_WHOLE || kin.length < 2) return name;
  const start = shared(kin);
  const ending = shared(kin.map((list) => list.slice(start + 1).reverse()));
  const part = (/** @type {number} */ from, /** @type {number} */ to) => words.slice(from, to).join("").replace(/[-_ ]$/, "");
  const end = words.length - ending;
  const kept = start > 1 ? `${part(0, 1)}…${part(start, end)}` : part(0, end);
  return ending > 0 ? `${kept}…` : kept;
}

/** @param {string[]} names All the engines of the run. */
export function learnNames(names) {
  const short = names.map((name) => shorten(name, names));
  const areDistinct = new Set(short).size === names.length;
  for (const [index, name] of names.entries()) shortened.set(name, areDistinct ? short[index] : name);
}

/** @type {(name: string) => string} */
export const shortName = (name) => shortened.get(name) ?? name;

/** Its short form, with the whole as its title. @type {(tag: "b" | "span", name: string) => HTMLElement} */
export const named = (tag, name) => Object.assign(html(tag, "name", shortName(name)), { title: name });
