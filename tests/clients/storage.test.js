// Storage that is full, broken, damaged or shared loses no village, and misreports no command.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { setStorage } from "./app.js";
import { heldReply, loseReply, loseRequest, pass } from "./proxy.js";
import { scratch } from "./server.js";
import { eachClient, outcomeOf, sell, sellEach, until, village, WHEAT, wheatOf } from "./world.js";

const contentsOf = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

/** Leaves a closed app whose storage holds sales of 1, 2, … that have never been sent. */
async function withSavedSales(world, sales) {
  const { app, id } = await village(world, WHEAT);
  world.proxy.fault = loseRequest;
  await outcomeOf(app.do("refresh"));
  void sellEach(app, sales);
  await app.do("close");
  world.proxy.fault = pass;
  return id;
}

eachClient("a village is not shown until its token is saved", async ({ phone, launch }) => {
  setStorage(phone, "full");
  const app = launch();
  await assert.rejects(app.do("start"), { name: "StorageError" });
  await assert.rejects(app.do("start"), { name: "StorageError" });
  assert.deepEqual(app.signals.player, []);

  setStorage(phone, "ok");
  const { id } = (await app.do("start")).player;
  await app.kill();
  assert.equal((await launch().do("start")).player.id, id);
});

for (const state of ["full", "broken"]) {
  eachClient(`play goes on when storage is ${state}, and the app is told`, async (world) => {
    const { app, id } = await village(world, WHEAT);
    setStorage(world.phone, state);
    assert.deepEqual(await sellEach(app, 3), ["applied", "applied", "applied"]);
    assert.equal(await outcomeOf(sell(app, 5000)), "not_enough_item");
    assert.match(app.signals.storageError[0], /no space left/);
    assert.equal(await wheatOf(world.server, id), 994);
  });
}

eachClient("a saved queue is finished once, although storage has since filled", async (world) => {
  await withSavedSales(world, 4);
  setStorage(world.phone, "full");
  for (let launches = 0; launches < 2; launches++) {
    const app = world.launch();
    assert.equal((await app.do("start")).player.bag.wheat, 990);
    await app.kill();
  }
});

eachClient("a full storage keeps its queue while the server is out of reach", async (world) => {
  await withSavedSales(world, 4);
  setStorage(world.phone, "full");
  world.proxy.fault = loseRequest;
  const offline = world.launch();
  await assert.rejects(offline.do("start"), { name: "Unreachable" });
  await offline.kill();
  world.proxy.fault = pass;
  assert.equal((await world.launch().do("start")).player.bag.wheat, 990);
});

eachClient("a refusal is reported only once the next launch cannot apply it", async (world) => {
  const { server, proxy, phone } = world;
  const { app, id } = await village(world);
  proxy.script = [(forward) => (setStorage(phone, "broken"), forward())];
  let outcome;
  void outcomeOf(sell(app, 7)).then((ended) => (outcome = ended));
  await app.do("refresh");
  assert.equal(outcome, undefined);

  setStorage(phone, "full");
  await until(() => outcome);
  assert.equal(outcome, "not_enough_item");
  await app.kill();
  await server.support(id, "grant", WHEAT);
  assert.equal((await world.launch().do("start")).player.bag.wheat, 1000);
});

eachClient("a queue that is cut short keeps its start, and the app is told", async (world) => {
  await withSavedSales(world, 5);
  const path = join(world.phone, "maeul.queue");
  const text = readFileSync(path, "utf8");
  writeFileSync(path, text.slice(0, text.indexOf('count\\":4')));
  writeFileSync(join(world.phone, "maeul.player"), '{"snapshot":');

  const app = world.launch();
  assert.equal((await app.do("start")).player.bag.wheat, 1000 - 1 - 2 - 3);
  assert.match(app.signals.storageError.join(), /damaged: the first 3 are kept/);
});

eachClient("whatever the queue and the caches hold, the village opens", async (world) => {
  const { app, id } = await village(world);
  const badBody = '[{"key":"k","path":"/v1/sell","body":"{"}]';
  const badField = '{"commands":[{"key":"k","path":"/v1/sell","body":"{}","since":{}}]}';
  const texts = ["", "\0\0\0", "null", "7", "{}", "[null]", '{"commands":{}}', badBody, badField];
  for (const text of texts) {
    for (const name of ["queue", "player", "catalog"]) {
      writeFileSync(join(world.phone, `maeul.${name}`), text);
    }
    const next = app.host.launch(world.proxy.url, world.phone);
    await next.opened;
    assert.equal((await next.do("start")).player.id, id);
    assert.equal((await next.do("catalog")).candidates.length, 42);
    assert.match(next.signals.storageError.join(), /damaged/, JSON.stringify(text));
    await next.do("close");
  }
});

// The server remembers the request, then only its key, and then nothing.
for (const [laterSales, report] of [
  [0, null],
  [5, "OutcomeUnknown"],
  [16, "OutcomeUnknown"],
]) {
  eachClient(`a backup's taps are not applied again after ${laterSales} more`, async (world) => {
    const id = await withSavedSales(world, 40);
    const { code } = (await world.server.support(id, "transfer-code")).result;
    await world.anotherPhone().do("call", "POST /v1/account/redeem", { code });
    const backup = scratch(world.t);
    cpSync(world.phone, backup, { recursive: true });
    const app = world.launch();
    await app.do("start");
    for (let sale = 0; sale < laterSales; sale++) await sell(app);
    await app.kill();

    const restored = world.launch(backup);
    assert.equal((await restored.do("start")).player.bag.wheat, 1000 - (40 * 41) / 2 - laterSales);
    assert.deepEqual(restored.signals.resumed, Array(40).fill(report));
  });
}

eachClient("a backup's taps are not applied again after the first was cancelled", async (world) => {
  const id = await withSavedSales(world, 4);
  const backup = scratch(world.t);
  cpSync(world.phone, backup, { recursive: true });
  world.proxy.disconnect();
  const app = world.launch();
  await app.do("cancel", 0);
  await until(async () => (await app.do("state")).pending === 3);
  await app.do("cancel", 0);
  await until(async () => (await app.do("state")).pending === 2);
  await world.proxy.connect();
  await app.do("start");
  await app.kill();

  const restored = world.launch(backup);
  await restored.do("start");
  assert.equal(await wheatOf(world.server, id), 1000 - 3 - 4);
  assert.deepEqual(restored.signals.resumed, Array(4).fill("OutcomeUnknown"));
});

eachClient("saved taps are applied after a second device's many writes", async (world) => {
  const id = await withSavedSales(world, 3);
  const { code } = (await world.server.support(id, "transfer-code")).result;
  const second = world.anotherPhone();
  await second.do("call", "POST /v1/account/redeem", { code });
  for (let sale = 0; sale < 17; sale++) await sell(second);
  assert.equal((await world.launch().do("start")).player.bag.wheat, 1000 - 17 - 6);
});

eachClient("saved taps are applied after support's many writes", async (world) => {
  const id = await withSavedSales(world, 3);
  for (let grant = 0; grant < 17; grant++) await world.server.support(id, "grant", { gold: 1 });
  assert.equal((await world.launch().do("start")).player.bag.wheat, 1000 - 6);
});

eachClient("a lost token is reported, and makes no new village unasked", async (world) => {
  const [token, player] = ["token", "player"].map((name) => join(world.phone, `maeul.${name}`));
  const damages = [
    () => writeFileSync(token, ""),
    () => rmSync(token),
    () => [token, player].forEach((path) => writeFileSync(path, "\0".repeat(60))),
  ];
  let { app, id } = await village(world);
  for (const damage of damages) {
    await app.do("close");
    damage();
    const before = readFileSync(player, "utf8");
    app = app.host.launch(world.proxy.url, world.phone);
    await app.opened;
    await assert.rejects(app.do("start"), { name: "Refusal", code: "unauthorized" });
    await until(() => app.signals.signedOut.length === 1);
    assert.equal(readFileSync(player, "utf8"), before);

    const fresh = (await app.do("startOver")).player.id;
    assert.notEqual(fresh, id);
    id = (await app.do("start")).player.id;
    assert.equal(id, fresh);
  }
});

eachClient("what cannot be read is reported, and kept for the next launch", async (world) => {
  await withSavedSales(world, 3);
  setStorage(world.phone, "maeul.token");
  await assert.rejects(world.launch().opened, { name: "StorageError" });

  setStorage(world.phone, "maeul.queue");
  const app = world.launch();
  await app.opened;
  setStorage(world.phone, "ok");
  assert.equal((await sell(app, 100)).player.bag.wheat, 900);
  assert.match(app.signals.storageError.join(), /maeul.queue could not be read: .*read error/);
  await app.kill();
  assert.equal((await world.launch().do("start")).player.bag.wheat, 900 - 1 - 2 - 3);
});

for (const remover of ["the app", "a newer client"]) {
  eachClient(`taps are applied once when ${remover} removes the saved queue`, async (world) => {
    const { proxy, phone } = world;
    const { app, id } = await village(world, WHEAT);
    const held = heldReply();
    proxy.script = [held];
    void app.do("refresh").catch(() => {});
    await held.arrived;
    const outcomes = sellEach(app, 3);
    await until(() => readFileSync(join(phone, "maeul.queue"), "utf8").includes('count\\":3'));
    if (remover === "the app") {
      rmSync(join(phone, "maeul.queue"));
    } else {
      setStorage(phone, "full");
      await world.launch().do("start");
      await world.server.forgetReceipts(id);
    }
    held.release();
    assert.deepEqual(
      await outcomes,
      Array(3).fill(remover === "the app" ? "applied" : "Unreachable"),
    );
    assert.equal(await wheatOf(world.server, id), 994);
  });
}

eachClient("a request in doubt that is cut short is not applied again", async (world) => {
  const id = await withSavedSales(world, 5);
  world.proxy.fault = (forward, { method }) => (method === "GET" ? pass : loseReply)(forward);
  const app = world.launch();
  await until(async () => (await wheatOf(world.server, id)) === 985);
  await app.kill();
  const path = join(world.phone, "maeul.queue");
  writeFileSync(path, readFileSync(path, "utf8").slice(0, -20));

  world.proxy.fault = pass;
  const next = world.launch();
  assert.equal((await next.do("start")).player.bag.wheat, 985);
  assert.deepEqual(next.signals.resumed, Array(4).fill("OutcomeUnknown"));
});

eachClient("a tap in a client that does not know it is replaced is refused", async (world) => {
  const { app: old, id } = await village(world, WHEAT);
  await world.launch().opened;
  assert.equal(await outcomeOf(sell(old)), "closed");
  assert.equal(await wheatOf(world.server, id), 1000);
});

for (const fate of ["closed", "replaced"]) {
  eachClient(`a ${fate} client's late sign-up changes nothing`, async (world) => {
    const held = heldReply();
    world.proxy.script = [held];
    const old = world.launch();
    const late = outcomeOf(old.do("start"));
    await held.arrived;
    if (fate === "closed") await old.do("close");
    const next = world.launch();
    await next.do("start");
    await next.do("close");

    const before = contentsOf(world.phone);
    held.release();
    assert.equal(await late, "Unreachable");
    assert.deepEqual(contentsOf(world.phone), before);
  });

  eachClient(`a ${fate} client's late reply leaves the next one's queue alone`, async (world) => {
    const { proxy } = world;
    const { app: old } = await village(world, WHEAT);
    const held = heldReply();
    Object.assign(proxy, { script: [held], fault: loseRequest });
    void outcomeOf(sell(old, 100));
    await held.arrived;
    if (fate === "closed") await old.do("close");
    const next = world.launch();
    await next.opened;
    void sellEach(next, 3);
    await next.do("close");

    held.release();
    if (fate === "replaced") await until(() => old.signals.replaced.length === 1);
    assert.equal(await outcomeOf(sell(old, 200)), "closed");
    proxy.fault = pass;
    assert.equal((await world.launch().do("start")).player.bag.wheat, 1000 - 100 - 6);
  });
}
