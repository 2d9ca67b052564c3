// What earlier clients stored opens in today's.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";

import { ROOT, scratch } from "./server.js";
import { oneClient, sell } from "./world.js";

const FORMAT_2 = join(ROOT, "tests/fixtures/format-2/clients");

// Each holds sales of 1 to 30 of 1,000 wheat. Before a kill, the first was applied unanswered.
const PHONES = {
  "typescript-killed": "TypeScript",
  "typescript-closed": "TypeScript",
  "csharp-killed": "C#",
};

for (const [name, language] of Object.entries(PHONES)) {
  oneClient(language, `it finishes the queue of ${name}`, async ({ t, server, launch }) => {
    const database = join(scratch(t), "maeul.db");
    cpSync(join(FORMAT_2, "players.sqlite"), database);
    await server.stop();
    await server.run(database);
    const phone = scratch(t);
    cpSync(join(FORMAT_2, name), phone, { recursive: true });

    const app = launch(phone);
    const { player } = await app.do("start");
    assert.equal(player.bag.wheat, 1000 - (30 * 31) / 2);
    assert.equal((await app.do("state")).pending, 0);
    assert.deepEqual(app.signals.resumed, Array(30).fill(null));

    // The same storage comes back from a backup, after the server has forgotten its keys.
    for (let write = 0; write < 17; write++) await sell(app);
    await app.kill();
    const backup = scratch(t);
    cpSync(join(FORMAT_2, name), backup, { recursive: true });
    assert.equal((await launch(backup).do("start")).player.bag.wheat, player.bag.wheat - 17);
  });
}
