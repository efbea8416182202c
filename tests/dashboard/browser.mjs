// Uses the dashboard in headless Chromium as a user would. scripts/check-dashboard runs it.
// Given a URL in place of komadai-cli's path, it only keeps that page open until its input ends.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const MARKUP = "<img src=x>&amp;";
const [cli] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "dashboard-"));
const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
/** @type {string[]} */
const faults = [];

/** Starts komadai-cli, and waits until it tells the address. @param {string} words */
async function start(words, language = "en") {
  const child = spawn(cli, words.split(" "), { cwd: folder, env: { ...process.env, KOMADAI_HOME: folder, LANGUAGE: language } });
  children.push(child);
  const [line] = await Promise.race([child.stdout, child.stderr].map((pipe) => once(createInterface(pipe), "line")));
  return { child, url: /http\S+/.exec(line)?.[0] ?? assert.fail(line) };
}

/** @type {(url: string, locale: string, colorScheme: "light" | "dark", viewport?: {width: number, height: number}) => Promise<import("playwright-core").Page>} */
async function open(url, locale, colorScheme, viewport = { width: 1400, height: 1000 }) {
  const page = await browser.newPage({ locale, colorScheme, viewport, permissions: ["clipboard-read", "clipboard-write"] });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()));
  page.on("response", (response) => response.ok() || faults.push(response.url()));
  await page.goto(url);
  return page;
}

/** @type {(name: string, engines: string[][], more: object) => void} */
function writeConfig(name, engines, more) {
  const config = {
    engines: engines.map(([name, style]) => ({ name, engine: `builtin:${style}` })),
    rules: { time_control: { node_limit: 300 }, initial_positions: { type: "builtin" } },
    dashboard: { api_port: 0 },
    system: { resource_capacity_preflight: "off" },
    ...more,
  };
  writeFileSync(join(folder, `${name}.yaml`), JSON.stringify(config));
}

/** @param {import("playwright-core").Page} page */
async function keepsTheKeyboardsPlace(page) {
  const focused = () => page.evaluate(() => document.activeElement?.getAttribute("data-key"));
  const graph = page.getByRole("slider", { name: "Rating" });
  for (const control of [page.locator("#games > a").first(), page.locator(".tally a").first(), graph]) {
    await control.focus();
    await page.keyboard.press(control === graph ? "Home" : "Shift");
    const [key, old] = [await focused(), await page.evaluateHandle(() => document.activeElement)];
    await page.waitForFunction((element) => !element?.isConnected, old);
    assert.equal(await focused(), key ?? assert.fail("nothing had the keyboard"));
  }
  assert.equal(await graph.getAttribute("aria-valuenow"), await graph.getAttribute("aria-valuemin"));

  await page.locator("#games > a").first().focus();
  const key = await focused();
  await page.keyboard.press("Enter");
  await page.locator("dialog .board").waitFor();
  const count = await page.locator("#count").innerText();
  await page.locator("#count", { hasNotText: new RegExp(`^${count}$`) }).waitFor();
  await page.keyboard.press("Escape");
  await page.waitForURL((url) => !url.searchParams.has("game"));
  assert.equal(await focused(), key);
}

async function aLiveTournamentIsWatchedAndReplayed() {
  const engines = [["Level 8", "8"], ["Level 7", "7"], ["Level 6", "6"], ["Level 5", "5"]];
  // The games are slow enough that one stays on the list's first page for several refreshes.
  const rules = { time_control: { fixed_time_ms: 20 }, initial_positions: { type: "builtin" } };
  const tournament = { games_per_pair: 100, num_parallel: 3, game_order: "interleave" };
  writeConfig("cup", engines, { experiment_name: "Club ladder", tournament, rules });
  const { child, url } = await start("run tournament cup.yaml --run-dir cup");
  const page = await open(url, "en-GB", "light");

  const first = await page.locator("#boards .board").first().getAttribute("aria-label");
  await page.locator(`#boards > :first-child .board:not([aria-label="${first}"])`).waitFor();
  await page.locator("#games > a").nth(23).waitFor();
  assert.match(await page.locator("#figures").innerText(), /Standings[^]*Level 8[^]*Rating[^]*Crosstable/);
  await page.screenshot({ path: "live.png" });

  await keepsTheKeyboardsPlace(page);

  await page.getByLabel("Games of").selectOption("Level 5");
  await page.locator("#games > a", { hasNotText: "Level 5" }).first().waitFor({ state: "detached" });
  await page.locator("#games > a").first().click();
  const board = page.locator("dialog .board");
  const opening = await board.getAttribute("aria-label");
  await page.keyboard.press("End");
  assert.notEqual(await board.getAttribute("aria-label"), opening);
  assert.equal(await board.locator(".last").count() > 0, true);
  await page.screenshot({ path: "replay.png" });
  await page.getByLabel("To the start").click();
  assert.equal(await board.getAttribute("aria-label"), opening);

  child.kill();
  await page.getByText("The command has ended").waitFor();
  assert.doesNotMatch(await page.locator("#header").innerText(), /Running/);
  await page.close();
}

/** @type {(page: import("playwright-core").Page, text: RegExp) => Promise<void>} */
const headerSays = (page, text) => page.locator("#header", { hasText: text }).waitFor();

/** @param {import("playwright-core").Page} page */
async function looksStopped(page) {
  await page.getByText("The run does not answer").waitFor();
  assert.match(await page.locator("#header p").first().innerText(), /^Stopped · \d+ of \d+ games/);
  assert.doesNotMatch(await page.locator("#header").innerText(), /Running|left/);
  assert.equal(await page.locator("#boards").isVisible(), false);
}

async function onePageFollowsAKillASecondRunAndItsEnd() {
  const endless = { games_per_pair: 10_000, num_parallel: 1 };
  writeConfig("first", [["Ant", "2"], ["Bee", "1"], ["Cat", "3"]], { tournament: endless });
  const first = await start("run tournament first.yaml --run-dir first");
  const page = await open(first.url, "en-GB", "light");
  await page.locator("#games > a").first().waitFor();

  first.child.kill("SIGSTOP");
  await looksStopped(page);
  first.child.kill("SIGCONT");
  await headerSays(page, /Running/);
  await page.locator("#boards .board").waitFor();
  await page.getByLabel("Games of").selectOption("Cat");
  first.child.kill("SIGKILL");
  await looksStopped(page);
  await page.screenshot({ path: "killed.png" });

  // The clock makes it last until the page has found it.
  const rules = { time_control: { fixed_time_ms: 40 }, initial_positions: { type: "builtin" } };
  const dashboard = { api_port: Number(new URL(first.url).port) };
  writeConfig("second", [["Dog", "full"], ["Eel", "random"]], { rules, dashboard, sprt: { elo1: 200, min_games: 12, num_parallel: 1 } });
  const second = await start("run sprt second.yaml --run-dir second");
  const ended = once(second.child, "exit");
  assert.equal(second.url, first.url);
  await headerSays(page, /^second/);
  assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /Ant|Bee|Cat/);
  await page.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));

  await ended;
  const played = JSON.parse(readFileSync(join(folder, "second/state.json"), "utf8")).completed_games_count;
  assert.match(await page.locator("#header").innerText(), new RegExp(` · ${played} of `));
  assert.doesNotMatch(await page.locator("#header").innerText(), /Running|Stopped/);
  assert.equal(await page.locator("#figures b.good").innerText(), "Passed: a gain of 200 Elo fits the games better than 0.");
  assert.doesNotMatch(await page.locator("#figures").innerText(), /95%|Rating/);
  assert.equal(await page.locator("#games > a").count(), played);
  await page.getByText("The command has ended").waitFor();
  await page.screenshot({ path: "ended.png" });
  await page.getByText("Openings and pairs").click();
  await page.getByText("Results by opening").waitFor();
  await page.close();
}

async function aServedFolderThatIsRunAfreshShowsTheNewRunAlone() {
  writeConfig("old", [["Fox", "1"], ["Gnu", "random"]], { tournament: { games_per_pair: 4 } });
  writeConfig("new", [["Hen", "1"], ["Jay", "random"]], { tournament: { games_per_pair: 2 } });
  await once((await start("run tournament old.yaml --run-dir again")).child, "exit");
  const page = await open((await start("dashboard serve --run-dir again --port 0")).url, "en-GB", "light");
  await page.locator("#games > a").nth(3).waitFor();

  // While the old run is being moved away, the folder holds none.
  page.removeAllListeners("response");
  await once((await start("run tournament new.yaml --run-dir again --no-resume")).child, "exit");

  await headerSays(page, /^new.* 2 of 2/);
  assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /Fox|Gnu/);
  await page.close();
}

async function aFinishedTestIsReadInJapaneseAndNamesStayText() {
  const sprt = { elo1: 100, num_parallel: 2 };
  writeConfig("test", [[MARKUP, "3"], ["水匠", "random"]], { experiment_name: MARKUP, sprt });
  await once((await start("run sprt test.yaml --run-dir test")).child, "exit");
  const page = await open((await start("dashboard serve --run-dir test --port 0")).url, "ja-JP", "dark");

  await page.locator("#figures b.good").waitFor();
  assert.equal(await page.locator("h1").innerText(), MARKUP);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(23, 24, 27)");
  await page.screenshot({ path: "test.png" });
  await page.getByText("開始局面とペア").click();
  await page.locator("#openings a", { hasText: MARKUP }).first().waitFor();
  await page.screenshot({ path: "openings.png" });
  await page.locator("#openings a", { hasText: MARKUP }).first().click();
  await page.locator("dialog .board").waitFor();
  assert.equal(await page.locator("img").count(), 0);
}

/** The names differ in one letter, in the middle. */
const LONG = ["a", "b", "c"].map((letter) => `YaneuraOu_NNUE_halfKP256_V8.3${letter}_AVX2_tournament_clang18_pgo_lto`);

/** Plays a run in which the last engine crashes in every game, and serves it, both in `language`. @param {string} language */
async function servedWithCrashes(language) {
  const script = join(folder, "crash.sh");
  const answers = "usi) echo usiok;; isready) echo readyok;; go) exit 3;; quit) exit;;";
  writeFileSync(script, `#!/bin/sh\nwhile read -r command rest; do case $command in ${answers} esac; done\n`, { mode: 0o755 });
  const engines = [{ name: LONG[0], engine: "builtin:2" }, { name: LONG[1], engine: "builtin:1" }, { name: LONG[2], engine_path: script }];
  writeConfig(language, [], { engines, experiment_name: "2027", tournament: { games_per_pair: 4, num_parallel: 1 } });
  await once((await start(`run tournament ${language}.yaml --run-dir ${language}`, language)).child, "exit");
  return (await start(`dashboard serve --run-dir ${language} --port 0`, language)).url;
}

/** @type {(page: import("playwright-core").Page, count: number) => Promise<void>} */
const lists = (page, count) => page.locator("#count", { hasText: new RegExp(`^Games: ${count}$`) }).waitFor({ state: "attached" });

/** @param {string} url */
async function choicesAreInTheAddressAndAGameCanBeTakenAway(url) {
  const page = await open(url, "en-GB", "light");
  await lists(page, 12);
  assert.match(await page.locator("#figures").innerText(), /Nodes\/s[^]*Crashes[^]*pentanomial[^]*Settings[^]*300 nodes/);
  await page.screenshot({ path: "long-names.png", fullPage: true });

  await page.getByTitle(`${LONG[2]}: Its losses`).click();
  await lists(page, 8);
  await page.getByLabel("Result", { exact: true }).selectOption("Its wins");
  await lists(page, 0);
  await page.getByLabel("Result", { exact: true }).selectOption("Its forfeits");
  await lists(page, 8);
  await page.getByLabel("Games of").selectOption(LONG[0]);
  await lists(page, 0);
  await page.goBack();
  await page.getByText("Openings and pairs").click();
  await page.reload();
  await lists(page, 8);
  await page.getByText("Results by opening").waitFor();
  assert.deepEqual(Object.fromEntries(new URL(page.url()).searchParams), { tab: "openings", engine: LONG[2], result: "forfeit" });
  await page.goto(`${url}?engine=nobody&result=win&offset=50&tab=none`);
  await lists(page, 12);
  await page.locator("#games > a").nth(11).waitFor();

  const link = (await page.locator("#games > a").last().getAttribute("href")) ?? "";
  await page.goto(link);
  await page.getByText("Copy link").click();
  await page.getByText("Link copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), link);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download KIF").click()]);
  const name = `${new URL(link).searchParams.get("game")}.kif`;
  assert.equal(download.suggestedFilename(), name);
  assert.deepEqual(readFileSync(await download.path()), readFileSync(join(folder, "ja/records", name)));
  const opening = await page.locator("dialog .board").getAttribute("aria-label");
  await page.getByRole("slider", { name: "Scores" }).click();
  assert.notEqual(await page.locator("dialog .board").getAttribute("aria-label"), opening);
  await page.screenshot({ path: "linked-game.png" });
  await page.getByText("Close").click();
  await page.waitForURL(url);

  const graph = page.getByRole("slider", { name: "Rating" });
  assert.deepEqual(await page.locator("#figures .legend .name").allInnerTexts(), ["a", "b", "c"].map((letter) => `YaneuraOu…V8.3${letter}…`));
  assert.deepEqual((await page.locator("#figures dt").allInnerTexts()).slice(-3), LONG);
  assert.deepEqual(await graph.locator("text.x").allTextContents(), ["0", "5", "10"]);
  const atTheEnd = await page.locator("#figures .legend").innerText();
  await graph.hover({ position: { x: ((await graph.boundingBox())?.width ?? 0) / 2, y: 40 } });
  assert.match((await graph.getAttribute("aria-valuetext")) ?? "", /^Games: 6, /);
  assert.notEqual(await page.locator("#figures .legend").innerText(), atTheEnd);
  await page.close();
}

/** @type {(page: import("playwright-core").Page, part: string) => Promise<void>} */
async function fits(page, part) {
  const cut = await page.locator(`html, dialog[open], ${part} .name`).evaluateAll((all) =>
    all.filter((element) => element.scrollWidth > element.clientWidth + 1).map((element) => element.textContent?.slice(0, 80)),
  );
  assert.deepEqual(cut, []);
}

/** Goes through every part on a phone's screen, and returns all its words. @type {(url: string, locale: string) => Promise<string>} */
async function readOnAPhone(url, locale) {
  const page = await open(url, locale, locale === "ja-JP" ? "dark" : "light", { width: 390, height: 844 });
  for (const [index, part] of ["#figures", "#openings", "aside"].entries()) {
    await page.locator("#pages a").nth(index).click();
    await page.locator(`${part} .name`).first().waitFor();
    await fits(page, part);
    await page.screenshot({ path: `phone-${locale}-${index}.png`, fullPage: index === 0 });
  }
  /** Pieces are kanji in any language, and a board's label is its SFEN. */
  const read = () =>
    page.evaluate(() => {
      const copy = /** @type {HTMLElement} */ (document.body.cloneNode(true));
      for (const part of copy.querySelectorAll(".board")) part.remove();
      const words = [...copy.querySelectorAll("*")].flatMap((element) => [
        ...["title", "aria-label", "aria-valuetext"].map((name) => element.getAttribute(name)),
        ...[...element.childNodes].map((node) => node.nodeValue),
      ]);
      return [document.title, ...words].filter(Boolean).join("\n");
    });
  let text = "";
  for (const game of [page.locator("#games > a").first(), page.locator("#games > a").last()]) {
    await game.click();
    await page.locator("dialog[open] .board").waitFor();
    await fits(page, "dialog");
    await page.screenshot({ path: `phone-${locale}-game.png` });
    text += await read();
    await page.keyboard.press("Escape");
  }
  assert.equal(await page.locator("html").getAttribute("lang"), locale.slice(0, 2));
  await page.close();
  return text;
}

async function aPageFitsAPhoneAndIsWhollyInItsReadersLanguage() {
  const inJapanese = await servedWithCrashes("ja");
  await choicesAreInTheAddressAndAGameCanBeTakenAway(inJapanese);
  const english = await readOnAPhone(inJapanese, "en-GB");
  assert.match(english, /a crash ×8/);
  assert.deepEqual(english.match(/.*[\u3000-\u9fff\uff00-\uffef].*/g), null);

  const japanese = await readOnAPhone(await servedWithCrashes("en"), "ja-JP");
  // Names, paths and an engine's own words stay as they are.
  const kept = /YaneuraOu\S+|\/\S+|builtin\S*|usiok|readyok|Komadai|Elo|NPS|KIF|CSA/g;
  assert.deepEqual(japanese.replace(kept, "").match(/.*[A-Za-z]{3}.*/g), null);
}

try {
  if (cli.startsWith("http://")) {
    await (await open(cli, "en-GB", "light")).locator("#boards .board").first().waitFor();
    console.log("open");
    await once(process.stdin.resume(), "end");
  } else {
    await aLiveTournamentIsWatchedAndReplayed();
    await onePageFollowsAKillASecondRunAndItsEnd();
    await aServedFolderThatIsRunAfreshShowsTheNewRunAlone();
    await aFinishedTestIsReadInJapaneseAndNamesStayText();
    await aPageFitsAPhoneAndIsWhollyInItsReadersLanguage();
  }
  assert.deepEqual(faults, []);
} finally {
  children.forEach((child) => child.kill("SIGKILL"));
  await browser.close();
  rmSync(folder, { recursive: true, maxRetries: 5 });
}
