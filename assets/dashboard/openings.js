// The report of results by opening and by pair.

import { PAGE, byId, html, pager, percent, refill, say, section, table, tally, tiles } from "./elements.js";
import { gameLink } from "./games.js";
import { ask } from "./server.js";

const offsets = { summary: 0, pairs: 0 };

/** @type {(part: "summary" | "pairs", total: number) => import("./elements.js").Child} */
const pages = (part, total) =>
  pager(part, offsets[part], total, (offset) => {
    offsets[part] = offset;
    return showOpenings();
  });

async function byOpening() {
  /** @type {{total: number, openings: import("./types").Opening[]}} */
  const { total, openings } = await ask(`book/summary?offset=${offsets.summary}&limit=${PAGE}`);
  const heads = [
    "dashboard-column-opening",
    "dashboard-column-games",
    "column-tally",
    "dashboard-column-sente",
    "dashboard-same-side",
    "dashboard-swept",
  ].map((key) => say(key));
  const rows = openings.map((opening) => [
    html("div", "name", opening.opening ?? "–"),
    ...[opening.games, tally(opening), percent(opening.black_score), opening.same_side, opening.swept].map(String),
  ]);
  return section(say("dashboard-by-opening"), table(heads, rows), pages("summary", total));
}

async function byPair() {
  /** @type {import("./types").Pairs} */
  const { total, kinds, pairs } = await ask(`book/pairs?offset=${offsets.pairs}&limit=${PAGE}`);
  if (total === 0) return null;
  const tile = (/** @type {string} */ key, /** @type {number} */ count) => [say(key), `${count}`, percent(count / total)];
  const figures = [
    tile("dashboard-swept", kinds.swept),
    tile("dashboard-same-side", kinds.same_side),
    tile("dashboard-with-draw", kinds.with_draw),
  ];
  const rows = pairs.map(({ games }) => html("div", "pair", ...games.map(gameLink)));
  return section(say("dashboard-by-pair"), tiles(figures), html("div", "", ...rows), pages("pairs", total));
}

export async function showOpenings() {
  refill(byId("openings"), ...(await Promise.all([byOpening(), byPair()])));
}
