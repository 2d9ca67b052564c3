// The TypeScript side of app.js.

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, unitsAt } from "../../clients/typescript/dist/index.js";

const [url, folder] = process.argv.slice(2);
const print = (message) => console.log(JSON.stringify(message));
const describe = (error) => ({ ...error, message: error.message });

const storage = {
  getItem: (key) =>
    existsSync(join(folder, key)) ? readFileSync(join(folder, key), "utf8") : null,
  removeItem: (key) => rmSync(join(folder, key)),
  setItem(key, value) {
    writeFileSync(join(folder, "draft"), value);
    renameSync(join(folder, "draft"), join(folder, key));
  },
};

const client = await Client.open({
  url,
  storage,
  appVersion: "ios/1.2.0",
  wait: (ms) => sleep(ms / 200),
  onPlayer: ({ version }) => print({ signal: "player", value: version }),
  onResumed: (_, error) => print({ signal: "resumed", value: error?.name }),
  onMaintenance: (problem) => print({ signal: "maintenance", value: problem }),
  onUpdateRequired: (problem) => print({ signal: "updateRequired", value: problem }),
  onSignedOut: () => print({ signal: "signedOut" }),
});

const extras = {
  state: () => ({ pending: client.pending.length, hasToken: client.hasToken }),
  now: () => client.clock.now(),
  unitsAt: (time) => unitsAt(client.snapshot.player.villagers[0].pouch, time),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, args } = JSON.parse(line);
  Promise.resolve(extras[method] ? extras[method](...args) : client[method](...args)).then(
    (value) => print({ id, value }),
    (error) => print({ id, error: describe(error) }),
  );
}
