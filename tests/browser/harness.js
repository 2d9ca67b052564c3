// Starts the real server and Chromium, and gives each test a new player in a page of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, before } from "node:test";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/maeul");
/** Only a failing test waits this long. */
const PATIENCE_MS = 30_000;

/** Tests play these, so that a designer's change breaks none. */
export const FROZEN_TABLES = join(ROOT, "tests/released/tables");
export const SHIPPED_TABLES = join(ROOT, "data");

export const MINUTE = 60_000;

export class Server {
  folder = mkdtempSync(join(tmpdir(), "maeul-browser-"));
  url = "http://127.0.0.1:0";

  /** A restart takes the same port. The tables are the frozen ones, unless `flags` has `--data`. */
  async start(flags = ["--frozen-clock"], db = "players.db") {
    const args = [
      "serve",
      "--port",
      new URL(this.url).port,
      "--db",
      join(this.folder, db),
      ...(flags.includes("--data") ? [] : ["--data", FROZEN_TABLES]),
      ...flags,
    ];
    this.process = spawn(BINARY, args);
    let [output, log] = ["", ""];
    this.process.stderr.on("data", (chunk) => (log += chunk));
    this.url = await new Promise((resolve, reject) => {
      this.process.on("error", reject).on("exit", () => reject(new Error(log)));
      this.process.stdout.on("data", (chunk) => {
        const found = (output += chunk).match(/(http:\/\/127\.0\.0\.1:\d+)\s/);
        if (found) resolve(found[1]);
      });
    });
    return this;
  }

  async stop() {
    if (this.process?.kill()) await once(this.process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  async call(path, body, token) {
    const headers = token ? { authorization: `Bearer ${token}` } : {};
    const response = await fetch(this.url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    const reply = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(reply)}`);
    return reply;
  }
}

/** A browser's storage, signed in as a player with these things. */
async function preparedPlayer(server, grant, villagers) {
  const { token, player } = await server.call("/v1/players", {});
  if (grant) await server.call(`/admin/players/${player.id}/grant`, { ...grant, reason: "test" });
  for (const villagerId of villagers) await server.call("/v1/recruit", { villagerId }, token);
  const localStorage = [{ name: "maeul.token", value: JSON.stringify(token) }];
  return { cookies: [], origins: [{ origin: server.url, localStorage }] };
}

/** Runs in the page. A toast that left by itself could be missed on a slow machine. */
function holdToasts() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(".toast { animation-play-state: paused !important }");
  document.adoptedStyleSheets = [sheet];
}

export function launchChromium() {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on the PATH");
  // No name resolves, so that Chromium's own services cannot leave the machine either.
  const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}

/**
 * Gives a test file its browser and its server, whose clock is frozen, and returns `play`.
 * `play` opens the page on a player who has been granted `grant` and has recruited `villagers`.
 */
export function setUp({ tables = FROZEN_TABLES } = {}) {
  const shared = new Server();
  let browser;
  const flags = ["--frozen-clock", "--data", tables];
  before(async () => ([browser] = await Promise.all([launchChromium(), shared.start(flags)])));
  after(() => Promise.all([browser?.close(), shared.dispose()]));

  return async function play(
    t,
    { server = shared, grant, villagers = [], path = "/", ...options } = {},
  ) {
    const prepared = grant || villagers.length > 0;
    const context = await browser.newContext({
      storageState: prepared ? await preparedPlayer(server, grant, villagers) : undefined,
      viewport: { width: 390, height: 844 },
      locale: "en",
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const game = new Game(await context.newPage(), server);
    t.after(async () => {
      await context.close();
      assert.deepEqual(game.faults, []);
    });
    await context.addInitScript(holdToasts);
    await game.page.goto(server.url + path);
    await game.page.locator("main h1").waitFor();
    return game;
  };
}

class Game {
  /** What must never happen on any page: an exception, a breach of its policy, an outside request. */
  faults = [];

  constructor(page, server) {
    Object.assign(this, { page, server });
    this.toasts = page.locator(".toast");
    this.gold = page.locator(".top .gold");
    this.seals = page.locator(".top .seals");
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on(
      "console",
      (message) =>
        /Content Security Policy/.test(message.text()) && this.faults.push(message.text()),
    );
    page.on(
      "request",
      (request) => request.url().startsWith(server.url) || this.faults.push(request.url()),
    );
  }

  token() {
    return this.page.evaluate(() => JSON.parse(localStorage["maeul.token"]));
  }

  /** Calls the API as the page's player, from another device. */
  async call(path, body) {
    return this.server.call(path, body, await this.token());
  }

  /** Moves the server's clock, and comes back to the tab. */
  async advance(advanceMs) {
    await this.server.call("/dev/clock", { advanceMs });
    await this.comeBack();
  }

  comeBack() {
    return this.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  }

  /** The top popup, or the page itself when there is none. */
  get front() {
    return this.page.locator(".overlay:not([inert]) .popup, .frame:not([inert])");
  }

  popup(name) {
    return this.page.getByRole("dialog", { name, exact: true });
  }

  popupNames() {
    return this.page.getByRole("dialog").locator("h2").allTextContents();
  }

  /** A card or a row, by its title. */
  item(title) {
    return this.front
      .getByRole("listitem")
      .filter({ has: this.page.locator("strong", { hasText: title }) });
  }

  press(name, within = this.front) {
    return within.getByRole("button", { name, exact: typeof name === "string" }).click();
  }

  open(tab) {
    return this.page.getByRole("navigation").getByRole("link", { name: tab }).click();
  }

  /** Checks the reward popup's contents, and closes it. */
  async receive(...contents) {
    await shows(this.popup("Received").getByRole("listitem"), contents);
    await this.press("OK");
  }
}

/** Waits until `read` gives `expected`. If it never does, the failure shows the difference. */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ;) {
    const actual = await read();
    try {
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

/** Waits until these are the texts of all that `locator` finds, pictures aside. */
export function shows(locator, expected) {
  const read = () =>
    locator.evaluateAll((elements) =>
      elements.map((element) => {
        const copy = element.cloneNode(true);
        copy.querySelectorAll("[aria-hidden]").forEach((picture) => picture.remove());
        copy.querySelectorAll("*").forEach((part) => (part.before(" "), part.after(" ")));
        return copy.textContent.replace(/\s+/g, " ").trim();
      }),
    );
  return eventually(read, [expected].flat());
}
