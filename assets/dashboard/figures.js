// The summary: progress, Elo and the test, the standings, their history and the crosstable.

import { byId, fill, html, percent, say, section, series, table, tally, tiles } from "./elements.js";
import { plot } from "./plot.js";

/** @typedef {import("./types").Summary} Summary */

/** @param {Summary} run */
function header(run) {
  const done = html("div", "");
  done.style.width = `${run.completion_rate * 100}%`;
  const { status, counts, time_left, failure, warnings } = run.headline;
  const facts = [status, ...counts, time_left];
  return [
    html("h1", "", run.name),
    html("div", "bar", done),
    html("p", "faint", facts.filter(Boolean).join(" · ")),
    failure && html("p", "notice danger", failure),
    ...warnings.map((warning) => html("p", "notice", warning)),
    ...run.incidents.map(({ text }) => html("p", "notice", text)),
  ];
}

/** @param {import("./types").SprtHeadline} sprt */
function verdict({ decision, verdict, late_games }) {
  const color = { accept_h1: "good", accept_h0: "danger", continue: "faint" }[decision];
  return [html("b", color, verdict), late_games && html("small", "", late_games)];
}

/** @param {Summary} run */
function duel({ headline }) {
  if (!headline.duel) return null;
  const { title, figures, sprt } = headline.duel;
  const shown = sprt ? [sprt.llr, ...figures] : figures;
  return section(title, tiles(shown.map(({ label, value, aside }) => [label, value, aside])), ...(sprt ? verdict(sprt) : []));
}

/** @type {(run: Summary, standing: import("./types").Standing) => HTMLElement} */
function entrant(run, { rank, engine }) {
  const dot = html("span", "dot");
  dot.style.background = series(run.engines.indexOf(engine));
  const name = Object.assign(html("b", "name", engine), { title: engine });
  return html("div", "row", html("span", "rank faint", String(rank)), dot, name);
}

/** @param {Summary} run */
function standings(run) {
  // A match of two has one figure of strength, its Elo.
  const isRated = !run.match;
  const heads = ["column-points", "column-tally", "column-score", ...(isRated ? ["column-rating"] : [])];
  const rows = run.standings.map((standing) => [
    entrant(run, standing),
    String(standing.points),
    tally(standing),
    percent(standing.score),
    ...(isRated ? [standing.rating_text] : []),
  ]);
  return section(say("tournament-standings"), table(["", ...heads.map((key) => say(key))], rows));
}

/** @param {Summary} run */
function history({ timeline, match, sprt, engines, games }) {
  if (timeline.length < 2) return null;
  /** @type {(color: string, value: (point: import("./types").Point) => number | null, isPale?: boolean) => import("./plot.js").Curve} */
  const curve = (color, value, isPale) => ({ color, isPale, values: timeline.map(value) });
  /** @type {(title: string, curves: import("./plot.js").Curve[], limits: [number, string][]) => HTMLElement} */
  const draw = (title, curves, limits) => {
    // The first few games swing wildly, and would flatten all the rest.
    const settled = curves.flatMap(({ values }) => values.slice(timeline.length / 8).map((value) => value ?? 0));
    const span = [-1, 1, ...settled, ...limits.map(([value]) => value)].map((value) => value * 1.08);
    const end = say("dashboard-games", { count: games.completed });
    return plot({ title, end, places: timeline.map((point) => point.game_index), curves, span, limits });
  };
  const elo = match
    ? [
        curve(series(0), (point) => point.elo_estimate),
        curve(series(0), (point) => point.elo_ci95.lower, true),
        curve(series(0), (point) => point.elo_ci95.upper, true),
      ]
    : engines.map((_, engine) => curve(series(engine), (point) => point.ratings[engine]));
  const llr =
    sprt &&
    draw("LLR", [curve("var(--window-accent)", (point) => point.llr)], [
      [sprt.lower, "var(--window-danger)"],
      [sprt.upper, "var(--window-good)"],
    ]);
  // While one engine has won every game, there is no Elo to draw.
  const ratings = elo[0].values.some((value) => value !== null) && draw(match ? "Elo" : say("column-rating"), elo, []);
  return (ratings || llr) && section("", html("div", "plots", ratings, llr));
}

/** @param {[number, number, number]} counts */
function meeting([wins, draws, losses]) {
  const games = wins + draws + losses;
  const cell = html("div", "cell", games ? tally({ games, wins, draws, losses }) : "·");
  const [tint, share] = [wins > losses ? "good" : "danger", (18 * Math.abs(wins - losses)) / (games || 1)];
  cell.style.background = `color-mix(in srgb, var(--window-${tint}) ${share}%, transparent)`;
  return cell;
}

/** @param {Summary} run */
function crosstable(run) {
  if (run.standings.length < 3) return null;
  const order = run.standings.map(({ engine }) => run.engines.indexOf(engine));
  const rows = run.standings.map((standing, place) => [
    entrant(run, standing),
    ...order.map((other) => meeting(run.crosstable[order[place]][other])),
  ]);
  return section(say("tournament-crosstable"), table(["", ...run.standings.map(({ rank }) => String(rank))], rows));
}

/** @type {(spsa: import("./types").Spsa, headline: import("./types").TuningHeadline) => HTMLElement} */
function tuning({ update_idx, updates, params }, { progress, last_check }) {
  const plots = params.map(({ label, min, max, initial_text, present_text, values }) =>
    plot({
      title: `${label} · ${initial_text} → ${present_text}`,
      end: say("spsa-update", { count: update_idx }),
      places: updates,
      curves: [{ color: "var(--window-accent)", values }],
      span: values.flatMap((value) => [value - (max - min) / 50, value + (max - min) / 50]),
      limits: [[values[0], "var(--window-faint-text)"]],
    }),
  );
  return section(progress, last_check && html("small", "", last_check), html("div", "plots", ...plots));
}

/** @param {Summary} run */
export function showFigures(run) {
  document.title = `${run.name} · ${run.headline.status} – Komadai`;
  const tuned = run.spsa && run.headline.tuning && tuning(run.spsa, run.headline.tuning);
  fill(byId("header"), ...header(run));
  fill(byId("figures"), ...(tuned ? [tuned] : [duel(run), standings(run), history(run), crosstable(run)]));
}
