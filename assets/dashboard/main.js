// Keeps the page up to date. It asks often for the boards, and for the rest only when that has changed.

import { showBoards } from "./board.js";
import { ask, button, byId, fill, say } from "./elements.js";
import { showFigures } from "./figures.js";
import { offerEngines, showGames } from "./games.js";
import { showOpenings } from "./openings.js";

const BOARDS_EVERY_MS = 250;
const FIGURES_EVERY_MS = 2000;

const shown = { revision: "", at: -Infinity, isActive: false };

// A button that is replaced between the press and the release gets no click.
let isPressed = false;
for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(kind, (event) => (isPressed = /** @type {PointerEvent} */ (event).buttons !== 0));
}

/** @param {string} chosen */
function turnTo(chosen) {
  const tabs = ["overview", "openings"].map((page) => {
    byId(page).hidden = page !== chosen;
    const tab = button("plain", () => turnTo(page), say(`dashboard-${page}`));
    return Object.assign(tab, { ariaCurrent: String(page === chosen) });
  });
  fill(byId("pages"), ...tabs);
  if (chosen === "openings") showOpenings();
}

async function refresh() {
  /** @type {{revision: string, games: import("./types").LiveGame[]}} */
  const { revision, games } = await ask("live");
  if (revision !== shown.revision && performance.now() - shown.at >= FIGURES_EVERY_MS && !isPressed) {
    /** @type {import("./types").Summary} */
    const run = await ask("summary");
    showFigures(run);
    offerEngines(run.engines);
    await Promise.all([showGames(), !byId("openings").hidden && showOpenings()]);
    Object.assign(shown, { revision, at: performance.now(), isActive: run.is_active });
  }
  showBoards(games, shown.isActive);
}

async function follow() {
  const contact = byId("contact");
  if (!document.hidden) {
    const trouble = await refresh().catch((error) => (error instanceof TypeError ? say("dashboard-no-contact") : error.message));
    Object.assign(contact, { hidden: !trouble, textContent: trouble ?? "" });
  }
  setTimeout(follow, shown.isActive && contact.hidden ? BOARDS_EVERY_MS : FIGURES_EVERY_MS);
}

turnTo("overview");
follow();
