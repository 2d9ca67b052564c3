// A finger that taps on at one point of the screen, on every kind of control that spends.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, MINUTE, setUp, shows } from "./harness.js";

const play = setUp({ furnished: true, touch: true });

const TAPS = 5;
const GAP_MS = 500;

/** From now on the page's timers run only when the test says, however busy the machine is. */
async function stopTime({ page }) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

/** Taps a point, and waits until whatever that sent has been answered and drawn. */
async function tapAt(game, point) {
  const { page } = game;
  await page.evaluate(() => {
    window.tapped = new Promise((resolve) => addEventListener("click", resolve, { once: true }));
  });
  await game.hitAt(...point);
  await page.evaluate(() => window.tapped.then(() => {}));
  await page.locator(".waiting").waitFor({ state: "detached" });
}

async function centreOf(control) {
  await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Runs in the page. Gives a function that names the buttons beside this one that have since moved. */
function watchButtons(pressed) {
  const layer = pressed.closest(".popup, main");
  const placeOf = (button) => {
    const { top, right } = button.getBoundingClientRect();
    return `${Math.round(right)},${Math.round(top)}`;
  };
  const buttons = [...layer.querySelectorAll(".button, .round, .tile")];
  const places = buttons.map(placeOf);
  return () =>
    buttons.flatMap((button, index) => {
      const [was, now] = [places[index], button.isConnected && placeOf(button)];
      return now && now !== was ? `${button.textContent}: ${was} → ${now}` : [];
    });
}

/** Taps on where `control` is. Gives the commands that went out, and fails if a button moves. */
async function tapOn(game, control) {
  const { page } = game;
  const sent = [];
  const note = (request) => {
    const [, name] = new URL(request.url()).pathname.match(/^\/(?:v1|dev)\/(.*)/) ?? [];
    if (request.method() !== "POST" || name === "clock") return;
    const body = request.postDataJSON();
    for (const { command = name, ...fields } of body.commands ?? [body]) {
      for (const added of ["playerId", "transactionId", "upTo"]) delete fields[added];
      sent.push([command, ...Object.values(fields)].join(" "));
    }
  };
  page.on("request", note);
  await page.keyboard.press("Shift");
  const point = await centreOf(control);
  const moved = await control.evaluateHandle(watchButtons);
  for (let tap = 0; tap < TAPS; tap++) {
    await tapAt(game, point);
    assert.deepEqual(await moved.evaluate((list) => list()), []);
    await page.clock.runFor(GAP_MS);
  }
  page.off("request", note);
  return sent;
}

/** Presses a control on the way to the one under test. A key ends any run of taps before it. */
async function pass(game, name, within) {
  await game.button(name, within).first().press("Enter");
}

async function goTo(game, address) {
  await game.page.evaluate(async (to) => {
    const { go } = await import("/ui/route.js");
    await new Promise((resolve) => go(to, resolve));
  }, address);
  await game.page.waitForFunction(() => !history.state, null, { polling: 20 });
}

const times = (count, command) => Array(count).fill(command);

const ITEMS = {
  ...{ spore_soup: 2, bread: 3, herb_tea: 3, bone_broth: 1, dragon_roast: 3, guardian_stew: 3 },
  ...{ farmer_hoe: 1, wheat: 900, wild_egg: 6, birch_log: 900, quarry_stone: 900, stone_brick: 90 },
  ...{ market_pie: 10, rusty_coin: 9, amber: 2, coal: 5, potato: 5 },
};
const atBram = ["village", /^Bram/];

/** Where to start, what to press on the way, the row and its button, and all that may be sent. */
const CASES = [
  [["traits"], "Farming Yield", "Train", times(3, "train farming_yield")],
  [["village", /^Della/], "Bone Broth", "Feed", ["eat warrior-2 bone_broth"]],
  [atBram, "Spore Soup", "Feed", times(2, "eat farmer-2 spore_soup")],
  [atBram, "Bread", "Feed", times(3, "eat farmer-2 bread")],
  [atBram, "Fish Stew", "To the bag", ["move stew 2 bag"]],
  [atBram, "Lv.", "Level up", times(5, "level-up farmer-2")],
  [[...atBram, "Several…"], null, /^Buy/, /^level-up farmer-2$/],
  [["village/miner"], null, "Collect all", /^settle$/],
  [atBram, "Structure", "Improve", /^improve farmer-2 structure$/],
  [atBram, "Farmer's Hoe", "Equip", ["equip farmer-2 farmer_hoe"]],
  [atBram, "Enchant", "Improve", /^enchant farmer-2$/],
  [atBram, "Farmer's Hoe", "Take off", ["unequip farmer-2 tool"]],
  [atBram, "Potato Patch", "Move here", ["assign farmer-2 potato_patch"]],
  [["village", "Feed…"], "Herb Tea", /^Feed/, /^eat \S+ herb_tea$/],
  [["village/farmer", "Recruit a villager"], "Mina", "Recruit", ["recruit farmer-1"]],
  [["village/farmer", "Recruit a villager"], "Selby", "Recruit", []],
  [["buildings/farming"], "Farm Level 1", "Build", ["unlock 4101"]],
  [["workshop/cook"], "Bread", "Make", /^craft cook-1 bread 1$/],
  [["workshop/blacksmith", "Several…"], null, /^Make/, /^craft blacksmith-1 \S+ \d+$/],
  [["workshop/appraisal", "Appraise"], null, /^Appraise/, ["appraise rusty_coin 1"]],
  [["workshop/orders"], "Boar", "Fight", times(2, "subjugate warrior-2 amber")],
  [["missions/festival", "Offer"], null, /^Offer/, ["offer market_pie 3"]],
  [["missions"], "The First Villager", "Claim", /^claim first_villager$/],
  [["missions"], "Visit", "Claim", ["claim-daily visit"]],
  [["missions"], null, "Claim all", /^claim(-daily)? \w+$/],
  [["mail"], "Second", "Claim", ["claim-mail own-2"]],
  [["mail"], null, "Claim all", /^claim-mail own-[13]$/],
  [["bag", /^Potato/], null, /^Sell/, /^sell potato \d+ bag$/],
  [["bag", /^Rusty Coin/], null, "To the warehouse", ["move rusty_coin 8 warehouse"]],
  [
    ["bag", "Sell several", /^Stone Brick/, /^Birch Log/, /^Sell/],
    null,
    "Sell",
    /^sell (stone_brick|birch_log) /,
  ],
  [["shop"], "Starter", /^\$/, ["purchase starter"]],
  [["shop"], "Snack", /^Watch/, /^ad snack$/],
  [["shop"], "Purse", /Trade/, []],
  [["shop", /Trade/], null, "Trade", ["exchange purse"]],
  [["traits", /^Reset traits/], null, "Reset traits", ["reset-traits"]],
  [["village", /^Mina/, "Dismiss"], null, "Dismiss", ["dismiss farmer-1"]],
];

test("taps on one point spend only what was chosen, and move no button", async (t) => {
  const villagers = ["farmer-2", "warrior-2", "miner-2", "cook-1", "blacksmith-1"];
  const grant = { gold: 9000, seals: 20, items: ITEMS, warehouse: { stew: 2 } };
  const game = await play(t, { villagers, grant });
  const { server } = game;
  const mail = `players/${(await game.player()).id}/mail`;
  for (const en of ["First", "Second", "Third"]) {
    await server.support(mail, { title: { en, ko: "선물" }, gold: 1 });
  }
  while ((await game.call("/v1/settle", {})).player.standing.points < 3) {
    await server.call("/dev/clock", { advanceMs: 10 * MINUTE });
  }
  await server.call("/dev/clock", { advanceMs: MINUTE });
  await game.comeBack();
  await pass(game, "Close");
  await stopTime(game);

  for (const [[address, ...way], title, label, expected] of CASES) {
    await t.test(`${address}: ${title ?? ""} ${label}`, async () => {
      await goTo(game, address);
      for (const name of way) await pass(game, name);
      const sent = await tapOn(game, game.button(label, title ? game.item(title) : undefined));
      if (Array.isArray(expected)) return assert.deepEqual(sent, expected);
      assert.ok(sent.length > 0);
      for (const command of sent) assert.match(command, expected);
    });
    // That one spends all the gold.
    if (String(label) === "/^Buy/")
      await server.support(mail.replace("mail", "grant"), { gold: 9000 });
  }
});

test("six quick taps give six levels, though no reply has come", async (t) => {
  // Levels 1 to 7 cost 110, 240, 390, 560, 750 and 960.
  const game = await play(t, { villagers: ["farmer-2"], grant: { gold: 3000 } });
  await pass(game, /^Bram/);
  const release = await game.hold("/v1/level-up");
  const point = await centreOf(game.button("Level up"));
  for (let tap = 0; tap < 6; tap++) await game.hitAt(...point);
  release();
  await shows(game.gold, "85");
  assert.equal((await game.player()).villagers[0].level, 7);
});

test("more taps on Make reach it past the reward popup, which adds them up", async (t) => {
  const grant = { items: { wheat: 80, wild_egg: 80 } };
  const game = await play(t, { path: "/#workshop", villagers: ["cook-1"], grant });
  const point = await centreOf(game.button("Make"));
  for (let tap = 0; tap < 4; tap++) await tapAt(game, point);
  await game.page.setViewportSize({ width: 844, height: 700 });
  const rightOf = (selector) =>
    game.page.locator(selector).evaluate((it) => Math.round(it.getBoundingClientRect().right));
  await eventually(() => rightOf(".echo"), await rightOf("main [data-repeats]"));
  await game.receive("×4 Bread");
});

test("a button that came under the finger works after a pause, or when the finger moves", async (t) => {
  const game = await play(t, { villagers: ["farmer-2"], grant: { items: { farmer_hoe: 1 } } });
  await pass(game, /^Bram/);
  await stopTime(game);
  const sent = game.watchCommands();
  const [x, y] = await centreOf(game.button("Equip"));
  await tapAt(game, [x, y]);
  await game.page.clock.runFor(900);
  await tapAt(game, [x + 6, y - 6]);
  assert.deepEqual(sent, ["/v1/equip"]);
  await game.page.clock.runFor(1001);
  await tapAt(game, [x, y]);
  await tapAt(game, [x + 36, y]);
  await eventually(() => sent, ["/v1/equip", "/v1/unequip", "/v1/equip"]);
});

test("a double tap does not close the popup that it opened, and +1 min counts each tap", async (t) => {
  const game = await play(t, { villagers: ["farmer-2"] });
  await stopTime(game);
  for (let taps = 0; taps < 3; taps++) await game.press("+1 min");
  await shows(game.page.locator(".count"), "22/115");
  const point = await centreOf(game.button("Collect all"));
  await tapAt(game, point);
  await game.page.clock.runFor(150);
  await tapAt(game, point);
  assert.deepEqual(await game.popupNames(), ["Received"]);
});
