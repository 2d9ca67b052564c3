// Every command is applied exactly once, whatever the network, the app and the table do.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";

import { badNetwork, loseReply, loseRequest, pass } from "./proxy.js";
import { scratch } from "./server.js";
import { eachClient, until, village } from "./world.js";

const WHEAT = { items: { wheat: 1000 } };
const sell = (app, count = 1) => app.send("sell", { item: "wheat", count });
const wheatOf = async (server, id) => (await server.show(id)).player.bag.wheat;

async function forgetReceipts(server, id) {
  for (let write = 0; write < 17; write++) await server.support(id, "grant", { gold: 1 });
}

eachClient("the README's story, on a bad network", async ({ server, proxy, launch }) => {
  proxy.fault = badNetwork();
  const app = launch();
  const { id } = (await app.do("start")).player;
  const farmer = { villagerId: "farmer-2" };
  assert.deepEqual((await app.send("recruit", farmer)).result.paid, { gold: 25, seals: 0 });
  const claimed = await app.send("claim", { missionId: "first_villager" });
  assert.deepEqual(claimed.result.items, { spore_soup: 1 });
  await server.advance(180_000);
  const fed = await app.send("eat", { ...farmer, food: "spore_soup" });
  assert.equal(fed.result.buff.label, "+25%");
  await server.advance(300_000);
  assert.deepEqual((await app.send("settle")).result.collected, { wheat: 69 });
  assert.deepEqual((await app.send("unlock", { unlockTid: 4101 })).result.paid.bag, { wheat: 50 });

  const { player, version } = await server.show(id);
  assert.deepEqual([player.gold, player.bag, version], [95, { wheat: 19 }, 6]);
  assert.ok(proxy.requests.length >= 12, "the network was not bad");
});

eachClient("25 queued commands outlast a kill with one in flight", async (world) => {
  const { server, proxy, launch } = world;
  const { app, id } = await village(world, WHEAT);
  let inFlight = false;
  const hold = (forward) => forward().then(() => new Promise(() => (inFlight = true)));
  proxy.script = [pass, pass, hold];
  // Each sells another count, so that one lost and one doubled cannot cancel out.
  for (let count = 1; count <= 25; count++) sell(app, count).catch(() => {});
  await until(async () => inFlight && (await app.do("state")).pending === 23);
  await app.kill();
  assert.equal(await wheatOf(server, id), 1000 - 1 - 2 - 3);

  proxy.fault = badNetwork();
  const relaunched = launch();
  const { player, version } = await relaunched.do("start");
  assert.equal(player.bag.wheat, 1000 - (25 * 26) / 2);
  assert.equal(version, 2 + 25);
  assert.deepEqual(relaunched.signals.resumed, Array(23).fill(null));
  assert.equal((await relaunched.do("state")).pending, 0);
  assert.ok(proxy.requests.every(({ status }) => status !== 412));
});

eachClient("a device that slept through many writes loses no command", async (world) => {
  const { app, id } = await village(world, WHEAT);
  await forgetReceipts(world.server, id);
  assert.equal((await sell(app)).player.bag.wheat, 999);
});

eachClient("a lost reply whose receipt is forgotten is unknown, not doubled", async (world) => {
  const { server, proxy } = world;
  const { app, id } = await village(world, WHEAT);
  proxy.script = [(forward) => loseReply(forward).then(() => forgetReceipts(server, id))];
  await assert.rejects(sell(app), { name: "OutcomeUnknown" });
  assert.equal((await sell(app)).player.bag.wheat, 998);
});

eachClient("after a table restore it takes the lower version and plays on", async (world) => {
  const { t, server } = world;
  const { app } = await village(world, WHEAT);
  const backup = scratch(t);
  cpSync(server.folder, backup, { recursive: true });
  for (let sale = 0; sale < 5; sale++) await sell(app);
  await server.stop();
  await server.run(join(backup, "maeul.db"));

  assert.equal((await sell(app)).player.bag.wheat, 999);
  await app.do("state");
  assert.deepEqual(app.signals.player.slice(-3), [7, 2, 3]);
});

eachClient("a refusal is typed, and does not hold up the queue", async (world) => {
  const { app } = await village(world, WHEAT);
  world.proxy.script = [loseRequest];
  const [refused, sold] = await Promise.allSettled([
    app.send("recruit", { villagerId: "farmer-5" }),
    sell(app),
  ]);
  const { name, code, problem } = refused.reason;
  assert.deepEqual([name, code], ["Refusal", "not_enough_seals"]);
  assert.deepEqual([problem.need, problem.have, problem.offer.productId], [10, 0, "seals_27"]);
  assert.equal(sold.value.player.bag.wheat, 999);
});

eachClient("a full queue refuses one more at once, even offline", async (world) => {
  const { app } = await village(world, WHEAT);
  world.proxy.fault = loseRequest;
  for (let sale = 0; sale < 1000; sale++) sell(app).catch(() => {});
  await assert.rejects(sell(app), /1000 commands are already waiting/);
  assert.equal((await app.do("state")).pending, 1000);
});

eachClient("the gateway's own 401 refuses a read, and only delays a command", async (world) => {
  const { app } = await village(world, WHEAT);
  const expired = () => ({ status: 401, headers: {}, body: '{"message":"Unauthorized"}' });
  world.proxy.script = [expired, expired, expired];
  await assert.rejects(app.do("refresh"), { name: "Refusal", code: "gateway" });
  assert.equal((await sell(app)).player.bag.wheat, 999);
  assert.deepEqual(app.signals.signedOut, []);
});
