// Clients that other generators make from the documents compile unedited, and read real replies.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, scratch, Server } from "./server.js";
import { buildConsoleApp, run } from "./tools.js";

const NSWAG = join(ROOT, "clients/generate/node_modules/nswag/bin/binaries/Net80/dotnet-nswag.dll");

async function play(t, folder, program) {
  cpSync(join(ROOT, "tests/clients/generated", program), join(folder, program));
  const game = await buildConsoleApp(folder, { "Newtonsoft.Json": "13.0.2" });
  const server = await Server.start(t);
  const output = await run(folder, [...game, server.url]);
  assert.deepEqual(output.trim().split(/\r?\n/), [
    "gold 120",
    "candidates 42",
    "paid 25, working",
    "batch paid 18",
    "minimal True",
    "not_enough_item wheat 50",
    "unlock_locked 4101",
  ]);
}

test("NSwag's C#, from the whole document", async (t) => {
  const folder = scratch(t);
  await run(folder, [
    "dotnet",
    NSWAG,
    "openapi2csclient",
    `/input:${join(ROOT, "docs/openapi.json")}`,
    `/output:${join(folder, "Client.cs")}`,
    "/generateDataAnnotations:false",
  ]);
  await play(t, folder, "WithNswag.cs");
});

test("openapi-generator's C#, from the player's document", async (t) => {
  const generated = scratch(t);
  await run(generated, [
    "openapi-generator-cli",
    "generate",
    "--generator-name=csharp",
    `--input-spec=${join(ROOT, "docs/openapi-player.json")}`,
    "--additional-properties=library=httpclient,supportsRetry=false,validatable=false",
    "--global-property=apiTests=false,modelTests=false,apiDocs=false,modelDocs=false",
  ]);
  const folder = scratch(t);
  const filter = (path) => !path.endsWith(".csproj");
  cpSync(join(generated, "src/Org.OpenAPITools"), folder, { recursive: true, filter });
  await play(t, folder, "WithOpenApiGenerator.cs");
});
