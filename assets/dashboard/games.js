// The list of finished games, and the replay of one.

import { board, player } from "./board.js";
import { PAGE, button, byId, fill, html, mark, pager, say, scoreText } from "./elements.js";
import { plot } from "./plot.js";
import { Unreachable, ask } from "./server.js";

/** @typedef {import("./types").Game} Game */

/** Scores beyond this many centipawns all mean a won game. */
const DECIDED = 2000;

let offset = 0;

/** The engine and the result by which the list on the page was filtered. */
let listed = ["", ""];

/** @type {(label: string, options: string[][]) => HTMLSelectElement} */
function filter(label, options) {
  const select = html("select", "", ...options.map(([value, text]) => new Option(text, value)));
  byId("filters").append(select);
  return Object.assign(select, { ariaLabel: label, onchange: () => showGames(0) });
}

const engine = filter(say("filter-engine"), [["", say("filter-all-engines")]]);
const result = filter(say("filter-result"), [
  ["", say("filter-all-results")],
  ["black", say("dashboard-sente-wins")],
  ["white", say("dashboard-gote-wins")],
  ["draw", say("result-draw")],
  ["trouble", say("filter-trouble")],
]);

/** @param {string[]} names */
export function offerEngines(names) {
  engine.append(...names.slice(engine.length - 1).map((name) => new Option(name, name)));
}

/** @param {boolean} areOffered */
export function offerFilters(areOffered) {
  for (const select of [engine, result]) select.disabled = !areOffered;
  if (!areOffered) [engine.value, result.value] = listed;
}

/** @param {Game} game */
export function resultText({ winner, game_result }) {
  if (winner) return winner === "black" ? "1-0" : "0-1";
  return game_result.startsWith("DRAW") ? "½-½" : "*";
}

/** The winner is in bold. @param {Game} game */
export function players(game) {
  /** @param {import("./types").Side} side */
  const named = (side) => [mark(side), html(game.winner === side ? "b" : "span", "name", game[`${side}_player`])];
  return [...named("black"), ...named("white")];
}

/** @param {Game} game */
function row(game) {
  const facts = [`#${game.number}`, game.reason_text, game.length_text, game.opening].filter(Boolean).join(" · ");
  return button(
    "plain",
    () => replay(game.game_id),
    html("div", "row", ...players(game), html("span", "end", resultText(game))),
    html("div", "row", html("small", game.is_trouble ? "name danger" : "name", facts)),
  );
}

export async function showGames(from = offset) {
  offset = from;
  const query = new URLSearchParams({ offset: `${offset}`, limit: `${PAGE}`, engine: engine.value, result: result.value });
  /** @type {{games: Game[], total: number}} */
  const { games, total } = await ask(`games?${query}`);
  listed = [query.get("engine") ?? "", query.get("result") ?? ""];
  fill(byId("count"), say("dashboard-games", { count: total }));
  const none = total === 0 && html("small", "", say("tournament-no-games"));
  fill(byId("games"), ...games.map(row), none, pager(offset, total, showGames));
}

/** @param {import("./types").Step[]} steps */
function scores(steps) {
  const value = (/** @type {import("./types").Score} */ score) =>
    "cp" in score ? score.cp : score.winner === "black" ? DECIDED : -DECIDED;
  const curves = ["black", "white"].map((side, index) => ({
    color: `var(--series-${index})`,
    values: steps.map((step) => (step.side === side && step.score ? value(step.score) : null)),
  }));
  const places = steps.map((_, index) => index + 1);
  return steps.some((step) => step.score) && plot({ title: "", end: "", places, curves, span: [-DECIDED, DECIDED] });
}

/** @type {(game: import("./types").Replay, dialog: HTMLDialogElement) => HTMLElement} */
function viewer(game, dialog) {
  const [{ steps }, picture] = [game, html("div", "")];
  const moves = html(
    "div",
    "moves",
    button("plain row", () => go(0), html("small", "rank"), say("dashboard-start")),
    ...steps.map(({ side, text, score }, index) => {
      const [number, judged] = [html("small", "rank", `${game.moves_before + index + 1}`), html("small", "end", scoreText(score))];
      return button("plain row", () => go(index + 1), number, mark(side), text, judged);
    }),
  );
  let ply = 0;
  /** @param {number} wanted */
  function go(wanted) {
    moves.children[ply].ariaCurrent = null;
    ply = Math.max(0, Math.min(wanted, steps.length));
    const line = /** @type {HTMLElement} */ (moves.children[ply]);
    line.ariaCurrent = "true";
    moves.scrollTop = line.offsetTop - moves.clientHeight / 2;
    fill(picture, board(steps[ply - 1]?.sfen ?? game.start_sfen, steps[ply - 1]?.move));
  }
  /** @type {[key: string, sign: string, label: string, plies: number][]} */
  const ways = [
    ["Home", "«", "command-first", -Infinity],
    ["ArrowLeft", "‹", "command-back", -1],
    ["ArrowRight", "›", "command-forward", 1],
    ["End", "»", "command-last", Infinity],
  ];
  dialog.onkeydown = (event) => {
    const way = ways.find(([key]) => key === event.key);
    if (!way) return;
    event.preventDefault();
    go(ply + way[3]);
  };
  const buttons = ways.map(([, sign, label, plies]) =>
    Object.assign(button("", () => go(ply + plies), sign), { ariaLabel: say(label), title: say(label) }),
  );
  go(0);
  const sides = [player("white", game.white_player), picture, player("black", game.black_player)];
  return html(
    "div",
    "replay",
    html("div", "", ...sides, html("div", "row pager", ...buttons)),
    html("div", "column", moves, scores(steps), html("p", game.is_trouble ? "notice danger" : "faint", game.explanation)),
  );
}

/** @param {string} id */
export async function replay(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("replay"));
  const close = button("end", () => dialog.close(), say("close"));
  /** @type {Promise<import("./types").Replay>} */
  const asked = ask(`game/${encodeURIComponent(id)}`);
  const [title, content] = await asked.then(
    (game) => /** @type {const} */ ([`#${game.number} · ${resultText(game)} · ${game.reason_text}`, viewer(game, dialog)]),
    (error) => {
      const message = error instanceof Unreachable ? say("dashboard-unreachable") : error.message;
      return /** @type {const} */ ([id, html("p", "notice danger", message)]);
    },
  );
  fill(dialog, html("div", "row", html("h2", "name", title), close), content);
  dialog.showModal();
}
