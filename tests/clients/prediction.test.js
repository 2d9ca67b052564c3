// What a predictor adds to a client, one behaviour at a time. prediction-games.test.js mixes them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { setStorage } from "./app.js";
import { firewall, heldReply, loseReply, pass } from "./proxy.js";
import { eachClient, outcomeOf, sell, until, wheatOf } from "./world.js";

const HOUR = 3_600_000;
const PREDICTING = { predictor: true, frozen: true, manualHolds: true };

const sale = (count) => ["sell", { item: "wheat", count }];
const posts = ({ proxy }) => proxy.requests.filter(({ method }) => method === "POST");
const pendingOf = async (app) => (await app.do("state")).pending;
const answered = (app) => until(async () => (await pendingOf(app)) === 0);
const shown = async (app) => (await app.do("shown")).player;

/** A farmer, 95 gold, and 100 wheat that sells at 1 gold each. */
async function farm(world, grant = {}) {
  const launch = () => world.launch(world.phone, null, PREDICTING);
  const app = launch();
  const { id } = (await app.do("start")).player;
  await world.server.support(id, "grant", { ...grant, items: { wheat: 100, ...grant.items } });
  await Promise.all([app.send("recruit", { villagerId: "farmer-2" }), app.do("flush")]);
  world.proxy.requests = [];
  const advance = async (ms) => app.do("setClock", (await world.server.advance(ms)).now);
  return { app, id, launch, advance };
}

eachClient("offline, a tap shows or is refused at once, and after a launch too", async (world) => {
  const { app, id, launch } = await farm(world);
  world.proxy.disconnect();
  const told = app.signals.player.length;
  const { player } = await app.do("tapAny", ...sale(60));
  assert.deepEqual([player.gold, player.bag.wheat], [155, 40]);
  await until(() => app.signals.player.length > told);
  const { problem } = await sell(app, 41).then(assert.fail, (refusal) => refusal);
  assert.deepEqual([problem.status, problem.missingItems], [409, { wheat: 1 }]);
  assert.equal(await pendingOf(app), 1);

  await app.kill();
  const again = launch();
  assert.equal((await again.opened).pending, 1);
  assert.equal((await again.do("tapAny", ...sale(30))).player.gold, 185);
  await world.proxy.connect();
  await again.do("flush");
  await answered(again);
  assert.deepEqual([await wheatOf(world.server, id), (await shown(again)).gold], [10, 185]);
  assert.deepEqual(again.signals.predictionStopped, []);
});

eachClient("a tap in the frame that closes the client is kept", async (world) => {
  const { app, id, launch } = await farm(world);
  await app.do("tapAndClose", ...sale(7));
  const again = launch();
  await until(() => again.signals.resumed.length > 0);
  assert.equal(await wheatOf(world.server, id), 93);
});

eachClient("taps wait for each other, but not for ever", async (world) => {
  const { app } = await farm(world);
  /** Ends the pause that the client is in, and waits for its next, or for its request. */
  async function endHold() {
    const [holds, sent] = [await app.do("holds"), posts(world).length];
    await app.do("endHold");
    await until(async () => (await app.do("holds")) > holds || posts(world).length > sent);
  }
  async function firstTap() {
    const holds = await app.do("holds");
    await app.do("tapAny", ...sale(1));
    await until(async () => (await app.do("holds")) > holds);
  }
  const sizes = () => posts(world).map(({ body }) => JSON.parse(body).commands.length);

  await firstTap();
  await app.do("tapAny", ...sale(1));
  await endHold();
  assert.deepEqual(sizes(), []);
  await endHold();
  assert.deepEqual(sizes(), [2]);

  await answered(app);
  await firstTap();
  for (let pause = 0; pause < 5; pause++) {
    await app.do("tapAny", ...sale(1));
    await endHold();
  }
  assert.deepEqual(sizes(), [2, 6]);
});

eachClient("a draw, a buff, seals, a read or unsaved taps send what waits", async (world) => {
  const { app, advance } = await farm(world, { seals: 50, items: { bread: 1, herb_tea: 1 } });
  await advance(HOUR);
  const { candidates } = await app.do("catalog");
  const forSeals = candidates.find(({ seals }) => seals > 0).id;
  for (const hurry of [
    () => app.send("settle"),
    () => app.send("eat", { villagerId: "farmer-2", food: "bread" }),
    () => app.send("eat", { villagerId: "farmer-2", food: "herb_tea" }),
    () => app.send("recruit", { villagerId: forSeals }),
    () => app.do("refresh"),
    () => (setStorage(world.phone, "full"), sell(app)),
  ]) {
    world.proxy.requests = [];
    await app.do("tapAny", ...sale(1));
    assert.deepEqual([await pendingOf(app), posts(world).length], [1, 0]);
    await hurry();
    assert.deepEqual([await pendingOf(app), posts(world).length], [0, 1], String(hurry));
  }
});

eachClient("a buff ends and a pouch fills with no request", async (world) => {
  const { app, id, advance } = await farm(world, { items: { herb_tea: 1, spore_soup: 1 } });
  await app.send("eat", { villagerId: "farmer-2", food: "herb_tea" });
  world.proxy.requests = [];
  const farmer = async () => (await shown(app)).villagers[0];
  await advance(45 * 60_000 - 1);
  assert.deepEqual([(await farmer()).buffs.length, (await farmer()).edible], [1, []]);
  await advance(1);
  assert.deepEqual([(await farmer()).buffs, (await farmer()).edible], [[], ["spore_soup"]]);
  await advance(100 * HOUR);
  const { capacity } = (await world.server.show(id)).player.villagers[0].pouch;
  assert.equal((await farmer()).pouch.units, capacity);
  assert.deepEqual(world.proxy.requests, []);
});

eachClient("two settles an hour apart show no goods until the reply", async (world) => {
  const { app, id, advance } = await farm(world);
  world.proxy.disconnect();
  let player;
  for (const _ of ["first", "second"]) {
    await advance(HOUR);
    ({ player } = await app.do("tapAny", "settle", {}));
    assert.deepEqual([player.villagers[0].pouch.units, player.bag], [0, { wheat: 100 }], _);
  }
  // Only the server knows whether the pouch held this much.
  const oversold = await app.do("tapAny", ...sale(101));
  assert.deepEqual([oversold.isQueued, oversold.player], [true, player]);

  await world.proxy.connect();
  await answered(app);
  const after = (await world.server.show(id)).player;
  assert.deepEqual(
    [after.counters.resourcesGathered, after.gold],
    [player.counters.resourcesGathered, 95 + 101],
  );
  assert.deepEqual((await shown(app)).bag, after.bag);
});

eachClient("a tap that the server refuses is rolled back", async (world) => {
  const { app, id } = await farm(world);
  await world.server.support(id, "take-back", { items: { wheat: 70 } });
  const outcome = outcomeOf(sell(app, 60));
  assert.equal((await shown(app)).gold, 155);
  await app.do("flush");
  assert.equal(await outcome, "not_enough_item");
  const player = await shown(app);
  assert.deepEqual([player.gold, player.bag.wheat], [95, 30]);
  await until(() => app.signals.rolledBack.length > 0);
  assert.deepEqual(app.signals.rolledBack, ["not_enough_item"]);
});

eachClient("taps are replayed on a reply, and never on one that holds them", async (world) => {
  const { app, id } = await farm(world);
  const held = heldReply();
  world.proxy.script = [held];
  await world.server.support(id, "grant", { gold: 1000 });
  const first = sell(app, 10);
  await Promise.all([app.do("flush"), held.arrived]);
  assert.equal((await app.do("tapAny", ...sale(5))).player.gold, 110);
  held.release();
  await first;
  assert.equal((await shown(app)).gold, 1110);

  // The sale of 5 is applied unheard, and the client reads the player before it is told so.
  const repeat = heldReply();
  world.proxy.script = [loseReply, firewall, pass, repeat];
  await Promise.all([app.do("flush"), repeat.arrived]);
  assert.deepEqual([await pendingOf(app), (await shown(app)).gold], [1, 1110]);
  repeat.release();
});

eachClient("the tables come once for each version, or again if damaged", async (world) => {
  const { app, launch } = await farm(world);
  const downloads = [];
  world.proxy.fault = async (forward) => {
    const reply = await forward();
    const { player, tables, catalogVersion } = JSON.parse(reply.body);
    assert.equal(player, undefined);
    if (tables) downloads.push(catalogVersion);
    return reply;
  };
  await app.kill();
  await launch().do("start");
  const version = await world.server.setPrice("wheat", 3);
  await launch().do("start");
  const cache = join(world.phone, "maeul.tables");
  writeFileSync(cache, readFileSync(cache, "utf8").replace(/.{4}"}$/, 'AAAA"}'));
  const last = launch();
  await last.do("start");
  assert.deepEqual(downloads, [version, version]);
  assert.equal((await last.do("tapAny", ...sale(10))).player.gold, 125);
});

const changed = (change) => async (forward) => {
  const reply = await forward();
  return { ...reply, body: JSON.stringify(await change(JSON.parse(reply.body))) };
};

const FAILURES = {
  "the server has other rules": ({ proxy }) => {
    proxy.fault = (forward, { headers }) => {
      const prefer = headers.prefer?.replace(/rules=\w+/, "rules=0000000000000000") ?? "";
      return forward({ headers: { ...headers, prefer } });
    };
  },
  "state: it is damaged": ({ proxy }) => {
    proxy.script = [changed((reply) => ({ ...reply, state: reply.state.slice(8) }))];
  },
  // As if the sale had done nothing.
  "it disagrees": ({ proxy, phone }) => {
    const { state } = JSON.parse(readFileSync(join(phone, "maeul.player"), "utf8"));
    proxy.script = [changed((reply) => ({ ...reply, state }))];
  },
  "unreachable|panicked": (_, app) => app.do("breakPredictor"),
};

for (const [reason, cause] of Object.entries(FAILURES)) {
  eachClient(`it stops predicting, and play goes on, after: ${reason}`, async (world) => {
    const { app, id } = await farm(world);
    await cause(world, app);
    const [{ result, player }] = await Promise.all([sell(app, 10), app.do("flush")]);
    assert.deepEqual([result.gold, player.gold, await wheatOf(world.server, id)], [10, 105, 90]);
    assert.equal(app.signals.predictionStopped.length, 1);
    assert.match(app.signals.predictionStopped[0], new RegExp(reason));

    const tapped = await app.do("tapAny", ...sale(1));
    assert.deepEqual([tapped.isPredicting, tapped.player.gold], [false, 105]);
    await answered(app);
    assert.equal((await shown(app)).gold, 106);
    assert.equal(world.proxy.requests.at(-1).headers.prefer, undefined);
  });
}

eachClient("prediction follows an export, a new village and a deletion", async (world) => {
  const { app, id } = await farm(world);
  const { player, state } = await app.do("call", "GET /v1/account/export");
  assert.deepEqual([player.gold, Boolean(state)], [95, true]);
  assert.equal((await app.do("tapAny", ...sale(5))).player.gold, 100);

  await app.do("startOver");
  assert.equal(await outcomeOf(sell(app)), "not_enough_item");
  assert.equal((await app.do("tapAny", "recruit", { villagerId: "farmer-2" })).player.gold, 95);
  await app.do("switchVillage", id);
  assert.equal((await app.do("tapAny", ...sale(5))).player.gold, 105);
  await app.do("deleteVillage");
  assert.deepEqual(await app.do("shown"), { isPredicting: true });
});

for (const predictor of [true, false]) {
  const name = `${predictor ? "with" : "without"} a predictor, a tap buys only the level shown`;
  eachClient(name, async (world) => {
    const app = world.launch(world.phone, null, { ...PREDICTING, predictor });
    const { id } = (await app.do("start")).player;
    await world.server.support(id, "grant", { gold: 100_000 });
    await app.do("refresh");
    const farmer = { villagerId: "farmer-2" };
    const level = { command: "level-up", ...farmer };
    const tap = (...calls) => Promise.all([...calls, app.do("flush")].map(outcomeOf));
    const levelUp = () => app.send("level-up", farmer);
    const levelOf = async () => (await world.server.show(id)).player.villagers[0].level;

    await tap(app.send("recruit", farmer), levelUp(), app.do("batch", [level, level]), levelUp());
    assert.equal(await levelOf(), 5);

    const { code } = (await world.server.support(id, "transfer-code")).result;
    const other = world.anotherPhone();
    await other.do("call", "POST /v1/account/redeem", { code });
    await other.send("level-up", farmer);
    // The two taps were for levels 6 and 7, and the other phone has bought 6.
    const [first, second] = await tap(levelUp(), levelUp());
    assert.deepEqual([first, second, await levelOf()], ["price_changed", "applied", 7]);
  });
}

eachClient("a level of a villager who was recruited again is not one of the old", async (world) => {
  const { app, id } = await farm(world, { gold: 100_000 });
  const farmer = { villagerId: "farmer-2" };
  await Promise.all([app.send("level-up", farmer), app.do("flush")]);
  world.proxy.disconnect();
  const taps = ["dismiss", "recruit", "level-up"].map((name) => outcomeOf(app.send(name, farmer)));
  for (const left of [2, 1]) {
    await until(async () => (await pendingOf(app)) === left + 1);
    await app.do("cancel", 0);
  }
  await world.proxy.connect();
  await app.do("flush");
  assert.deepEqual(await Promise.all(taps), ["cancelled", "cancelled", "price_changed"]);
  assert.equal((await world.server.show(id)).player.villagers[0].level, 2);
});
