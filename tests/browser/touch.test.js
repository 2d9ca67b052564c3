// Double taps and the Back button, on a touch screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually, setUp, shows } from "./harness.js";

const play = setUp({ touch: true });

/** From now on the page's timers run only when the test says, however busy the machine is. */
async function stopTime({ page }) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

/** Taps a control, waits for `outcome`, and taps the same spot 150 ms after the first time. */
async function doubleTap(game, control, outcome) {
  const { page } = game;
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  await game.hitAt(...spot);
  await outcome();
  await page.clock.runFor(150);

  const popups = await game.popupNames();
  await page.evaluate(() => {
    window.secondTap = new Promise((resolve) => {
      const note = ({ target }) => resolve(target.closest("#app, #popups")?.id ?? "nothing");
      addEventListener("click", note, { capture: true, once: true });
    });
  });
  await game.hitAt(spot[0] + 6, spot[1] - 6);
  assert.equal(await page.evaluate(() => window.secondTap), "nothing");
  assert.deepEqual(await game.popupNames(), popups);
  await page.clock.runFor(150);
}

const opens =
  (game, ...names) =>
  () =>
    eventually(() => game.popupNames(), names);

test("a double tap does not press what has appeared under the finger", async (t) => {
  const items = { wheat: 999, wild_egg: 999, spore_soup: 2 };
  const game = await play(t, { villagers: ["farmer-2", "cook-1"], grant: { items } });
  await stopTime(game);
  const sent = game.watchCommands();
  const close = () => game.page.keyboard.press("Escape");

  await doubleTap(game, game.button(/^Bram/), opens(game, "Bram"));
  await close();
  await doubleTap(game, game.button("Recruit a villager"), opens(game, "Choose a job"));
  await doubleTap(game, game.button(/^Miner/), opens(game, "Choose a job", "Miner candidates"));
  await close();
  await close();

  const tab = (name) => game.page.getByRole("navigation").getByRole("link", { name });
  await doubleTap(game, tab("Bag"), () => shows(game.page.locator("h1"), "Bag"));
  await doubleTap(game, game.button(/^Wheat/), opens(game, "Wheat"));
  await close();
  await doubleTap(game, tab("Craft"), () => shows(game.page.locator("h1"), "Craft"));
  await doubleTap(game, game.button("Make"), opens(game, "Received"));
  await doubleTap(game, game.button("OK"), opens(game));
  assert.deepEqual(sent, ["/v1/craft"]);
});

test("a double tap runs a command once, and a tap 300 ms later runs it again", async (t) => {
  const items = { spore_soup: 2, farmer_hoe: 1 };
  const game = await play(t, { villagers: ["farmer-2"], grant: { gold: 905, items } });
  await game.press(/^Bram/);
  await game.page.locator(".shield").waitFor({ state: "detached" });
  await stopTime(game);
  const sent = game.watchCommands();

  await doubleTap(game, game.button("Level up"), () => shows(game.gold, "890"));
  await doubleTap(game, game.button("Level up"), () => shows(game.gold, "650"));
  await doubleTap(game, game.button("Feed"), () => game.item("Spore Soup ×1").waitFor());
  await doubleTap(game, game.button("Equip"), () => game.button("Take off").waitFor());
  await game.page.keyboard.press("Escape");
  await game.open("Traits");
  const speed = game.item("Farming Speed");
  await doubleTap(game, game.button("Train", speed), () => shows(speed.locator(".chip"), "1/5"));
  assert.deepEqual(sent, ["/v1/level-up", "/v1/level-up", "/v1/eat", "/v1/equip", "/v1/train"]);
});

test("a tap elsewhere counts at once, and so does every tap on +1 min", async (t) => {
  const game = await play(t, { villagers: ["farmer-2"] });
  await stopTime(game);
  for (let taps = 0; taps < 3; taps++) await game.press("+1 min");
  await shows(game.page.locator(".count"), "22/115");
  await game.press(/^Bram/);
  await game.press("Close");
  await opens(game)();
});

test("holding Enter presses a button once", async (t) => {
  const game = await play(t, { villagers: ["farmer-2"], grant: { gold: 905 } });
  await game.press(/^Bram/);
  const sent = game.watchCommands();
  await game.button("Level up").focus();
  await game.page.keyboard.down("Enter");
  await shows(game.toasts, "Upgraded!");
  await game.page.keyboard.down("Enter");
  await game.page.keyboard.up("Enter");
  await game.press("Close");
  await game.press("Claim");
  await game.receive("×1 Spore Soup");
  assert.deepEqual(sent, ["/v1/level-up", "/v1/claim"]);
});

test("Back closes the top popup, and then returns to the last screen", async (t) => {
  const game = await play(t, { path: "/#bag" });
  const back = () => game.page.evaluate(() => history.back());
  await game.open("Village");
  await game.press("Recruit a villager");
  await game.press(/^Farmer/);
  await game.press("About Bram");
  await back();
  await opens(game, "Choose a job", "Farmer candidates")();
  await back();
  await opens(game, "Choose a job")();

  // A popup that is closed in the page leaves no step behind.
  await game.press("Close");
  await eventually(() => game.page.evaluate(() => history.state), null);
  await back();
  await shows(game.page.locator("h1"), "Bag");
});

test("leaving for another screen from within popups takes one Back to undo", async (t) => {
  const game = await play(t);
  await game.press("Recruit a villager");
  await game.press(/^Farmer/);
  await game.press("Recruit", game.item("Selby"));
  await game.press("Go to the shop");
  await shows(game.page.locator("h1"), "Seal shop");
  await game.page.evaluate(() => history.back());
  await shows(game.page.locator("h1"), "Villagers · 0");
  assert.deepEqual(await game.popupNames(), []);
});
