// The summary: progress, Elo and the test, the standings, their history, the engines' tables and the settings.

import { link } from "./address.js";
import { byId, dashes, html, percent, refill, say, section, series, signed, table, tally, tiles } from "./elements.js";
import { named, shortName } from "./names.js";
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
  const { title, figures, pentanomial, sprt } = headline.duel;
  const shown = sprt ? [sprt.llr, ...figures] : figures;
  const pairs = pentanomial && html("small", "", pentanomial);
  return section(title, tiles(shown.map(({ label, value, aside }) => [label, value, aside])), pairs, ...(sprt ? verdict(sprt) : []));
}

/** @type {(run: Summary, standing: import("./types").Standing) => HTMLElement} */
function entrant(run, { rank, engine }) {
  const dot = html("span", "dot");
  dot.style.background = series(run.engines.indexOf(engine));
  return html("div", "row", html("span", "rank faint", String(rank)), dot, named("b", engine));
}

/** Wins, draws and losses, each a link to those games. @param {import("./types").Standing} standing */
function linkedTally({ engine, wins, draws, losses }) {
  /** @type {(count: number, result: string, words: string) => HTMLElement} */
  const games = (count, result, words) =>
    Object.assign(link("", { tab: "games", engine, result, offset: "" }, String(count)), { title: `${engine}: ${say(words)}` });
  return html("span", "tally", games(wins, "win", "filter-its-wins"), "-", games(draws, "draw", "result-draw"), "-", games(losses, "loss", "filter-its-losses"));
}

/** @param {Summary} run */
function standings(run) {
  // A match of two has one figure of strength, its Elo.
  const isRated = !run.match;
  const heads = ["column-points", "column-tally", "column-score", ...(isRated ? ["column-rating"] : [])];
  const rows = run.standings.map((standing) => [
    entrant(run, standing),
    String(standing.points),
    linkedTally(standing),
    percent(standing.score),
    ...(isRated ? [standing.rating_text] : []),
  ]);
  const all = table(["", ...heads.map((key) => say(key))], rows);
  all.classList.add("standings");
  return section(say("tournament-standings"), all);
}

/** @param {Summary} run */
function history({ timeline, match, sprt, engines }) {
  if (timeline.length < 2) return null;
  /** @typedef {import("./plot.js").Curve} Curve */
  /** @type {(name: string | undefined, color: string, value: (point: import("./types").Point) => number | null, digits?: number) => Curve} */
  const curve = (name, color, value, digits) => ({ name, color, values: timeline.map(value), text: (at) => signed(value(timeline[at]), digits) });
  /** @type {(title: string, curves: Curve[], limits: import("./plot.js").Limit[]) => HTMLElement} */
  const draw = (title, curves, limits) => {
    // The first few games swing wildly, and would flatten all the rest.
    const settled = curves.flatMap(({ values }) => values.slice(timeline.length / 8).map((value) => value ?? 0));
    const span = [-1, 1, ...settled, ...limits.map(({ value }) => value)].map((value) => value * 1.08);
    const places = timeline.map((point) => point.game_index);
    return plot({ key: title, title, places, place: (count) => say("dashboard-games", { count }), curves, span, limits }).element;
  };
  const interval = (/** @type {number} */ at) => {
    const { lower, upper } = timeline[at].elo_ci95;
    return lower === null && upper === null ? "–" : `${lower === null ? "-∞" : signed(lower)} … ${upper === null ? "+∞" : signed(upper)}`;
  };
  const elo = match
    ? [
        curve(shortName(match.tested), series(0), (point) => point.elo_estimate),
        { ...curve("95%", `color-mix(in srgb, ${series(0)} 45%, transparent)`, (point) => point.elo_ci95.lower), isThin: true, text: interval },
        { ...curve(undefined, `color-mix(in srgb, ${series(0)} 45%, transparent)`, (point) => point.elo_ci95.upper), isThin: true },
      ]
    : engines.map((name, engine) => ({ ...curve(shortName(name), series(engine), (point) => point.ratings[engine], 0), dashes: dashes(engine) }));
  const llr =
    sprt &&
    draw("LLR", [curve("LLR", "var(--window-accent)", (point) => point.llr, 2)], [
      { name: say("dashboard-passes"), value: sprt.upper, color: "var(--window-good)" },
      { name: say("dashboard-fails"), value: sprt.lower, color: "var(--window-danger)" },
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
function tuning({ updates, params }, { progress, last_check }) {
  const plots = params.map(({ id, label, min, max, initial_text, present_text, values }) => {
    const text = (/** @type {number} */ at) => String(Number(values[at].toPrecision(5)));
    return plot({
      key: `parameter ${id}`,
      title: `${label} · ${initial_text} → ${present_text}`,
      places: updates,
      place: (count) => say("spsa-update", { count }),
      curves: [{ name: label, color: "var(--window-accent)", values, text }],
      span: values.flatMap((value) => [value - (max - min) / 50, value + (max - min) / 50]),
      limits: [{ name: say("dashboard-initial"), value: values[0], color: "var(--window-faint-text)" }],
    }).element;
  });
  return section(progress, last_check && html("small", "", last_check), html("div", "plots", ...plots));
}

/** @type {(run: Summary, content: import("./types").EngineTable) => HTMLElement} */
function byEngine(run, { title, heads, rows }) {
  // Its rows are in the order of the standings.
  return section(title, table(["", ...heads], rows.map(({ cells }, place) => [entrant(run, run.standings[place]), ...cells])));
}

/** @param {Summary} run */
function settings(run) {
  const lines = run.settings.flatMap(({ label, value }) => [html("dt", "name faint", label), html("dd", "name", value)]);
  return lines.length > 0 && section(say("run-settings"), html("dl", "", ...lines));
}

/** @param {Summary} run */
export function showFigures(run) {
  document.title = `${run.name} · ${run.headline.status} – Komadai`;
  const tuned = run.spsa && run.headline.tuning && tuning(run.spsa, run.headline.tuning);
  refill(byId("header"), ...header(run));
  const results = tuned ? [tuned] : [duel(run), standings(run), history(run), crosstable(run)];
  refill(byId("figures"), ...results, ...run.engine_tables.map((content) => byEngine(run, content)), settings(run));
}
