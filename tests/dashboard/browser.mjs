// Uses the dashboard in headless Chromium as a user would. scripts/check-dashboard runs it.
// Given a URL in place of komadai-cli's path, it only keeps that page open until its input ends.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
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
  assert.match(await page.locator("#figures").innerText(), /Standings[^]*Level 5[^]*Elo[^]*Crosstable/);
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
  await page.getByText("The run has ended").waitFor();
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
    await aFinishedTestIsReadInJapaneseAndNamesStayText();
  }
  assert.deepEqual(faults, []);
} finally {
  children.forEach((child) => child.kill());
  await browser.close();
  rmSync(folder, { recursive: true, maxRetries: 5 });
}
