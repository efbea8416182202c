// The replay of the game that the address names.

import { address, choose, chosen, whenChosen } from "./address.js";
import { board, player } from "./board.js";
import { button, byId, fill, html, keyed, mark, say, scoreText, series } from "./elements.js";
import { resultText } from "./games.js";
import { shortName } from "./names.js";
import { plot } from "./plot.js";
import { Unreachable, ask } from "./server.js";

/** @typedef {import("./types").Replay} Replay */

/** Scores beyond this many centipawns all mean a won game. */
const DECIDED = 2000;

const dialog = /** @type {HTMLDialogElement} */ (byId("replay"));

/** The game in the dialog, and the key of the link that opened it. */
const shown = { id: "", opener: /** @type {string | undefined} */ (undefined) };

/** Each engine's scores, from Sente's side. @type {(game: Replay, go: (ply: number) => void) => ReturnType<typeof plot> | null} */
function scores(game, go) {
  if (!game.steps.some((step) => step.score)) return null;
  const value = (/** @type {import("./types").Score} */ score) =>
    "cp" in score ? score.cp : score.winner === "black" ? DECIDED : -DECIDED;
  const curves = /** @type {const} */ (["black", "white"]).map((side, index) => {
    const own = [null, ...game.steps.map((step) => (step.side === side ? step.score : null))];
    return {
      name: shortName(game[`${side}_player`]),
      color: series(index),
      values: own.map((score) => score && value(score)),
      text: (/** @type {number} */ ply) => scoreText(own[ply] ?? own[ply - 1] ?? null) || "–",
    };
  });
  return plot({
    key: "scores",
    title: say("dashboard-scores"),
    places: curves[0].values.map((_, ply) => ply),
    place: (ply) => say("dashboard-move", { number: game.moves_before + ply }),
    curves,
    span: [-DECIDED, DECIDED],
    pick: go,
  });
}

/** The game's record in each format, and its link. @param {Replay} game */
function sharing(game) {
  const downloads = game.records.map(({ format, file }) =>
    Object.assign(html("a", "button", say("dashboard-download", { format })), {
      href: `api/record/${encodeURIComponent(file)}`,
      download: file,
    }),
  );
  const copy = button("", () => copyLink(), say("dashboard-copy-link"));
  async function copyLink() {
    await navigator.clipboard.writeText(address({ game: game.game_id }));
    fill(copy, say("dashboard-link-copied"));
  }
  return html("div", "sharing", ...downloads, copy);
}

/** @param {Replay} game */
function viewer(game) {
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
  // The arrow keys step through the moves, so Tab need not.
  for (const line of moves.children) line.setAttribute("tabindex", "-1");
  const graph = scores(game, go);
  let ply = 0;
  /** @param {number} wanted */
  function go(wanted) {
    moves.children[ply].ariaCurrent = null;
    ply = Math.max(0, Math.min(wanted, steps.length));
    const line = /** @type {HTMLElement} */ (moves.children[ply]);
    line.ariaCurrent = "true";
    moves.scrollTop = line.offsetTop - moves.clientHeight / 2;
    fill(picture, board(steps[ply - 1]?.sfen ?? game.start_sfen, steps[ply - 1]?.move));
    graph?.moveTo(ply);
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
    if (!way || event.altKey) return;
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
    html("div", "", ...sides, html("div", "row pager", ...buttons), sharing(game)),
    html("div", "column", moves, graph?.element, html("p", game.is_trouble ? "notice danger" : "faint", game.explanation)),
  );
}

export async function showReplay() {
  const id = chosen("game");
  if (id === shown.id) return;
  shown.id = id;
  if (!id) return dialog.close();
  if (!dialog.open) shown.opener = /** @type {HTMLElement} */ (document.activeElement).dataset.key;
  /** @type {Promise<Replay>} */
  const asked = ask(`game/${encodeURIComponent(id)}`);
  const [title, content] = await asked.then(
    (game) => /** @type {const} */ ([`#${game.number} · ${resultText(game)} · ${game.reason_text}`, viewer(game)]),
    (error) => {
      const message = error instanceof Unreachable ? say("dashboard-unreachable") : error.message;
      return /** @type {const} */ ([id, html("p", "notice danger", message)]);
    },
  );
  if (id !== shown.id) return;
  fill(dialog, html("div", "row", html("h2", "name", title), button("end", () => dialog.close(), say("close"))), content);
  dialog.ariaLabel = title;
  dialog.showModal();
}

dialog.onclose = () => {
  if (dialog.open) return;
  dialog.onkeydown = null;
  // The link that opened it may have been drawn again since, or pushed off the list by later games.
  if (document.activeElement === document.body || dialog.contains(document.activeElement)) {
    (keyed(document.body, shown.opener) ?? byId("games").querySelector("a"))?.focus({ preventScroll: true });
  }
  if (chosen("game")) choose({ game: "" });
};

whenChosen(showReplay);
