// The list of finished games, and its filters.

import { choose, chosen, correct, link, whenChosen } from "./address.js";
import { PAGE, byId, fill, html, mark, pager, refill, say } from "./elements.js";
import { named, shortName } from "./names.js";
import { ask } from "./server.js";

/** @typedef {import("./types").Game} Game */

/** Each result that can be picked, with its words. The first three need an engine. */
const RESULTS = [
  ["win", "filter-its-wins"],
  ["loss", "filter-its-losses"],
  ["forfeit", "dashboard-its-forfeits"],
  ["black", "dashboard-sente-wins"],
  ["white", "dashboard-gote-wins"],
  ["draw", "result-draw"],
  ["trouble", "filter-trouble"],
];

/** What the list on the page was filtered by. */
let listed = { engine: "", result: "", offset: "" };

/** Only the answer to the latest question is shown. */
let questions = 0;

/** @type {(name: "engine" | "result", all: string) => HTMLSelectElement} */
function filter(name, all) {
  const select = html("select", "", new Option(say(all), ""));
  byId("filters").append(select);
  return Object.assign(select, { ariaLabel: say(`filter-${name}`), onchange: () => choose({ [name]: select.value, offset: "" }) });
}

const engine = filter("engine", "filter-all-engines");
const result = filter("result", "filter-all-results");
result.append(...RESULTS.map(([value, key]) => new Option(say(key), value)));

/** @param {string[]} names */
export function offerEngines(names) {
  engine.append(...names.slice(engine.length - 1).map((name) => new Option(shortName(name), name)));
}

/** @param {typeof listed} choices */
function showFilters(choices) {
  engine.value = choices.engine;
  engine.title = choices.engine;
  for (const option of [...result.options].slice(1, 4)) option.disabled = !choices.engine;
  result.value = choices.result;
}

/** @param {boolean} areOffered */
export function offerFilters(areOffered) {
  for (const select of [engine, result]) select.disabled = !areOffered;
  if (!areOffered) showFilters(listed);
}

/** Those of the address, less any that do not fit this run. */
function filters() {
  const offered = (/** @type {HTMLSelectElement} */ select, /** @type {string} */ value) =>
    [...select.options].some((option) => option.value === value && !option.disabled) ? value : "";
  const choices = { engine: offered(engine, chosen("engine")), result: "", offset: /^\d{1,9}$/.exec(chosen("offset"))?.[0] ?? "" };
  showFilters({ ...choices, result: result.value });
  choices.result = offered(result, chosen("result"));
  showFilters(choices);
  if (Object.entries(choices).some(([name, value]) => value !== chosen(/** @type {"engine"} */ (name)))) correct(choices);
  return choices;
}

/** @param {Game} game */
export function resultText({ winner, game_result }) {
  if (winner) return winner === "black" ? "1-0" : "0-1";
  return game_result.startsWith("DRAW") ? "½-½" : "*";
}

/** A link to its replay, with a line for each player. The winner is in bold. @param {Game} game */
export function gameLink(game) {
  const facts = [`#${game.number}`, resultText(game), game.reason_text, game.length_text, game.opening].filter(Boolean).join(" · ");
  /** @param {import("./types").Side} side */
  const player = (side) => html("div", "row", mark(side), named(game.winner === side ? "b" : "span", game[`${side}_player`]));
  const players = html("div", "players", player("black"), player("white"));
  return link("plain game", { game: game.game_id }, players, html("small", game.is_trouble ? "name danger" : "name", facts));
}

export async function showGames() {
  const choices = filters();
  const question = ++questions;
  const offset = Number(choices.offset);
  const query = new URLSearchParams({ ...choices, offset: `${offset}`, limit: `${PAGE}` });
  /** @type {{games: Game[], total: number}} */
  const { games, total } = await ask(`games?${query}`);
  if (question !== questions) return;
  if (offset > 0 && games.length === 0) return choose({ offset: "" });
  const isOther = JSON.stringify(choices) !== JSON.stringify(listed);
  listed = choices;
  fill(byId("count"), say("dashboard-games", { count: total }));
  const none = total === 0 && html("small", "", say("tournament-no-games"));
  const pages = pager("games", offset, total, (offset) => choose({ offset: offset ? `${offset}` : "" }));
  refill(byId("games"), ...games.map(gameLink), none);
  refill(byId("pager"), pages);
  if (isOther) byId("games").scrollTop = 0;
}

// Until the engines are known, a filter by one of them would be taken for a mistake.
whenChosen(() => engine.length > 1 && showGames());
