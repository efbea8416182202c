// A position as a picture, and the boards of the games in play.

import { byId, fill, html, mark, say, scoreText, svg } from "./elements.js";
import { shortName } from "./names.js";

/** @type {Record<string, string>} */
const FACES = { P: "歩と", L: "香杏", N: "桂圭", S: "銀全", G: "金", B: "角馬", R: "飛龍", K: "玉王" };
const BODY = "M0-17.5l11 4.5 4 30h-30l4-30z";
const [WIDE, HIGH, EDGE, STAND] = [36, 39, 12, 44];
const [LEFT, WIDTH, HEIGHT] = [STAND + 5 + EDGE, 9 * WIDE + 2 * EDGE, 9 * HIGH + 2 * EDGE];

/** @type {(letter: string, isPromoted: boolean, x: number, y: number) => SVGElement} */
function piece(letter, isPromoted, x, y) {
  const isWhite = letter !== letter.toUpperCase();
  const face = FACES[letter.toUpperCase()][Number(isPromoted || letter === "k")];
  const turn = isWhite ? "rotate(180)" : "";
  return svg(
    "g",
    { transform: `translate(${x} ${y})` },
    svg("path", { class: "shade", d: BODY, transform: `translate(0.8 1.6) ${turn}` }),
    svg("path", { class: "piece", d: BODY, transform: turn }),
    svg("text", { class: isPromoted ? "promoted" : "", y: 10.5, transform: turn }, face),
  );
}

/** The middle of a square, by its column from the left and its row from the top. */
const middle = (/** @type {number} */ column, /** @type {number} */ row) =>
  /** @type {const} */ ([LEFT + (column + 0.5) * WIDE, EDGE + (row + 0.5) * HIGH]);

/** @type {(rank: string, row: number) => SVGElement[]} */
function piecesOfRank(rank, row) {
  const squares = rank.replace(/\d/g, (count) => ".".repeat(Number(count))).match(/\+?./g) ?? [];
  return squares.flatMap((square, column) =>
    square === "." ? [] : [piece(square.slice(-1), square.length > 1, ...middle(column, row))],
  );
}

/** @type {(hands: string, isBlack: boolean) => SVGElement[]} */
function stand(hands, isBlack) {
  const [left, length] = [isBlack ? STAND + 10 + WIDTH : 0, 7 * HIGH + 8];
  const held = [...hands.matchAll(/(\d*)([a-z])/gi)].filter(([, , letter]) => letter < "a" === isBlack);
  const pieces = held.flatMap(([, count, letter], place) => {
    const [x, down] = [left + STAND / 2, 4 + (place + 0.5) * HIGH];
    const y = isBlack ? HEIGHT - length + down : length - down;
    const badge = [
      svg("circle", { class: "badge", cx: x + 12, cy: y + 11, r: 8.5 }),
      svg("text", { class: "count", x: x + 12, y: y + 15.3 }, count),
    ];
    return [piece(letter, false, x, y), ...(count ? badge : [])];
  });
  const top = isBlack ? HEIGHT - length : 0;
  return [svg("rect", { class: "stand", x: left, y: top, width: STAND, height: length, rx: 4 }), ...pieces];
}

/** @type {(sfen: string, lastMove: string | null | undefined) => SVGElement} */
export function board(sfen, lastMove) {
  const [ranks, , hands] = sfen.split(" ");
  const tens = [...Array(10).keys()];
  const lines = tens.map((n) => `M${LEFT + n * WIDE} ${EDGE}v${9 * HIGH}M${LEFT} ${EDGE + n * HIGH}h${9 * WIDE}`);
  const touched = [...(lastMove ?? "").matchAll(/(\d)([a-i])/g)].map(([, file, rank]) => {
    const [x, y] = middle(9 - Number(file), "abcdefghi".indexOf(rank));
    return svg("rect", { class: "last", x: x - WIDE / 2, y: y - HIGH / 2, width: WIDE, height: HIGH });
  });
  const rankNames = document.documentElement.lang === "ja" ? "一二三四五六七八九" : "abcdefghi";
  const labels = [...rankNames].flatMap((name, n) => [
    svg("text", { class: "label", x: middle(n, 0)[0], y: EDGE - 3 }, String(9 - n)),
    svg("text", { class: "label", x: LEFT + 9 * WIDE + EDGE / 2, y: middle(0, n)[1] + 3 }, name),
  ]);
  return svg(
    "svg",
    { class: "board", role: "img", "aria-label": sfen, viewBox: `-1 -1 ${WIDTH + 2 * STAND + 12} ${HEIGHT + 2}` },
    svg("rect", { class: "wood", x: LEFT - EDGE, width: WIDTH, height: HEIGHT, rx: 4 }),
    ...touched,
    svg("path", { class: "lines", d: lines.join("") }),
    ...labels,
    ...ranks.split("/").flatMap(piecesOfRank),
    ...stand(hands, true),
    ...stand(hands, false),
  );
}

/** @type {(side: string, name: string, aside?: string) => HTMLElement} */
export const player = (side, name, aside) =>
  html("div", "row", mark(side), html("b", "name", name), html("small", "end", aside));

/** @type {(game: import("./types").LiveGame, side: import("./types").Side) => HTMLElement} */
function livePlayer(game, side) {
  const { engine, score, time_left_ms } = game[side];
  const seconds = Math.ceil((time_left_ms ?? 0) / 1000);
  const clock = seconds > 0 && `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return player(side, shortName(engine), [scoreText(score), clock].filter(Boolean).join(" · "));
}

/**
 * A table keeps its last position between two games, so that the page does not jump.
 * @type {(games: import("./types").LiveGame[], isActive: boolean) => void}
 */
export function showBoards(games, isActive) {
  const boards = byId("boards");
  for (const game of games) {
    while (boards.children.length <= game.worker) boards.append(html("div", ""));
    const [place, state] = [/** @type {HTMLElement} */ (boards.children[game.worker]), JSON.stringify(game)];
    if (place.dataset.state === state) continue;
    place.dataset.state = state;
    const caption = game.started ? say("tournament-live", { number: game.number, plies: game.plies }) : say("game-starting");
    const picture = board(game.sfen, game.last_move);
    fill(place, livePlayer(game, "white"), picture, livePlayer(game, "black"), html("small", "", caption));
  }
  boards.hidden = !isActive || boards.children.length === 0;
}
