// Keeps the page up to date. It asks often for the boards, and for the rest only when that has changed.

import { chosen, link, whenChosen } from "./address.js";
import { showBoards } from "./board.js";
import { byId, refill, say } from "./elements.js";
import { showFigures } from "./figures.js";
import { offerEngines, offerFilters, showGames } from "./games.js";
import { learnNames } from "./names.js";
import { showOpenings } from "./openings.js";
import { showReplay } from "./replay.js";
import { Unreachable, ask, heardAt } from "./server.js";

const FIGURES_EVERY_MS = 2000;

/** When there are no boards to show. */
const IDLE_EVERY_MS = 900;

/** A suspended run takes a connection, and does not answer. */
const SILENCE_MS = 3000;

/** @type {{run: import("./types").Summary | null, revision: string, at: number, looksStopped: boolean}} */
const shown = { run: null, revision: "", at: -Infinity, looksStopped: false };

/** The latest round of questions. @type {{at: number, isOpen: boolean, error: Error | null}} */
const round = { at: -Infinity, isOpen: false, error: null };

// A button that is replaced between the press and the release gets no click.
let isPressed = false;
for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(kind, (event) => (isPressed = /** @type {PointerEvent} */ (event).buttons !== 0));
}

/** On a narrow screen the games have a tab of their own. The style sheet has the same width. */
const narrow = matchMedia("(max-width: 820px)");

function showTab() {
  const tabs = ["overview", "openings", ...(narrow.matches ? ["games"] : [])];
  const present = tabs.find((tab) => tab === chosen("tab")) ?? "overview";
  const links = tabs.map((tab) => {
    const anchor = link("plain", { tab: tab === "overview" ? "" : tab }, say(`dashboard-tab-${tab}`));
    return Object.assign(anchor, { ariaCurrent: tab === present ? "page" : null });
  });
  refill(byId("pages"), ...links);
  const isTurned = document.body.dataset.tab !== present;
  document.body.dataset.tab = present;
  for (const tab of ["overview", "openings"]) byId(tab).hidden = tab !== present;
  if (isTurned && present === "openings") showOpenings();
}

/** @param {string} revision */
async function refreshFigures(revision) {
  /** @type {import("./types").Summary} */
  const run = await ask("summary");
  learnNames(run.engines);
  offerEngines(run.engines);
  // After the end the server may go, so the page that is not in view is filled too.
  await Promise.all([showGames(), (!byId("openings").hidden || !run.is_active) && showOpenings()]);
  showFigures(run);
  Object.assign(shown, { run, revision, at: performance.now(), looksStopped: false });
}

async function refresh() {
  /** @type {{revision: string, is_active: boolean, games: import("./types").LiveGame[]}} */
  const { revision, is_active, games } = await ask(shown.run?.is_active === false ? "live?shows=result" : "live");
  const isDue = performance.now() - shown.at >= FIGURES_EVERY_MS && !isPressed && !document.hidden;
  const hasEnded = !is_active && shown.run?.is_active;
  if (!shown.run || shown.looksStopped || hasEnded || (revision !== shown.revision && isDue)) {
    await refreshFigures(revision);
  }
  if (!document.hidden || !is_active) showBoards(games, is_active);
}

function showContact() {
  const isSilent = round.isOpen && performance.now() - Math.max(round.at, heardAt) > SILENCE_MS;
  const isLost = isSilent || round.error instanceof Unreachable;
  if (isLost && shown.run?.is_active && !shown.looksStopped) {
    const headline = { ...shown.run.headline, status: say("dashboard-stopped"), time_left: null };
    showFigures({ ...shown.run, headline });
    showBoards([], false);
    shown.looksStopped = true;
  }
  const lost = shown.looksStopped ? "dashboard-no-contact" : shown.run?.completion ? "dashboard-closed" : "dashboard-unreachable";
  const text = isLost ? say(lost) : (round.error?.message ?? "");
  const contact = byId("contact");
  if (contact.textContent !== text) Object.assign(contact, { hidden: !text, textContent: text });
  contact.classList.toggle("danger", shown.looksStopped);
  document.body.classList.toggle("stopped", shown.looksStopped);
  offerFilters(!isLost);
}

async function tick() {
  showContact();
  const hasBoards = shown.run?.is_active && !round.error && !document.hidden;
  if (round.isOpen || (!hasBoards && performance.now() - round.at < IDLE_EVERY_MS)) return;
  Object.assign(round, { at: performance.now(), isOpen: true });
  const error = await refresh().catch((error) => error);
  Object.assign(round, { isOpen: false, error: error ?? null });
}

whenChosen(showTab);
narrow.onchange = showTab;
showTab();
showReplay();
new Worker("ticker.js").onmessage = tick;
tick();
