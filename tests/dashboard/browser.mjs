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
async function start(words) {
  const child = spawn(cli, words.split(" "), { cwd: folder, env: { ...process.env, KOMADAI_HOME: folder } });
  children.push(child);
  const [line] = await Promise.race([child.stdout, child.stderr].map((pipe) => once(createInterface(pipe), "line")));
  return { child, url: /http\S+/.exec(line)?.[0] ?? assert.fail(line) };
}

/** @type {(url: string, locale: string, colorScheme: "light" | "dark") => Promise<import("playwright-core").Page>} */
async function open(url, locale, colorScheme) {
  const page = await browser.newPage({ locale, colorScheme, viewport: { width: 1400, height: 1000 } });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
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

async function aLiveTournamentIsWatchedAndReplayed() {
  const engines = [["Level 5", "5"], ["Level 4", "4"], ["Level 3", "3"], ["Level 2", "2"]];
  const tournament = { games_per_pair: 100, num_parallel: 3, game_order: "interleave" };
  writeConfig("cup", engines, { experiment_name: "Club ladder", tournament });
  const { child, url } = await start("run tournament cup.yaml --run-dir cup");
  const page = await open(url, "en-GB", "light");

  const first = await page.locator("#boards .board").first().getAttribute("aria-label");
  await page.locator(`#boards > :first-child .board:not([aria-label="${first}"])`).waitFor();
  await page.locator("#games > button").nth(23).waitFor();
  assert.match(await page.locator("#figures").innerText(), /Standings[^]*Level 5[^]*Rating[^]*Crosstable/);
  await page.screenshot({ path: "live.png" });

  await page.getByLabel("Games of").selectOption("Level 2");
  await page.locator("#games > button", { hasNotText: "Level 2" }).first().waitFor({ state: "detached" });
  await page.locator("#games > button").first().click();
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
  await page.locator("#games > button").first().waitFor();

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
  assert.equal(await page.locator("#games > button").count(), played);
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
  await page.locator("#games > button").nth(3).waitFor();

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
  await page.locator("#openings button", { hasText: MARKUP }).first().waitFor();
  await page.screenshot({ path: "openings.png" });
  await page.locator("#openings button", { hasText: MARKUP }).first().click();
  await page.locator("dialog .board").waitFor();
  assert.equal(await page.locator("img").count(), 0);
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
  }
  assert.deepEqual(faults, []);
} finally {
  children.forEach((child) => child.kill("SIGKILL"));
  await browser.close();
  rmSync(folder, { recursive: true, maxRetries: 5 });
}
