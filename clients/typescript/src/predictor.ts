// `maeul-client/predictor`: the server's own rules, as WebAssembly. docs/prediction.md has the rest.

import type { Predictor } from "./local-rules.js";

export type { Predictor };

/** The C interface of clients/predictor. */
interface Exports {
  memory: WebAssembly.Memory;
  maeul_predictor_new(): number;
  maeul_predictor_buffer(handle: number, length: number): number;
  maeul_predictor_call(handle: number): number;
}

interface NodeProcess {
  getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> };
}

/**
 * Loads the `predictor.wasm` that lies beside this file, or else the one at a URL or in these bytes.
 * One predictor can serve any number of clients.
 */
export async function loadPredictor(source?: URL | string | BufferSource): Promise<Predictor> {
  try {
    // Bundlers know this very expression, and copy the file.
    source ??= new URL("./predictor.wasm", import.meta.url);
    const isAddress = typeof source === "string" || source instanceof URL;
    const module = await WebAssembly.compile(
      isAddress ? await read(source as URL | string) : (source as BufferSource),
    );
    // An instance for each client, as a trap leaves its memory in an unknown state.
    return { start: async () => callerOf(await WebAssembly.instantiate(module)) };
  } catch (cause) {
    throw new Error(`the predictor could not be loaded: ${String(cause)}`, { cause });
  }
}

async function read(url: URL | string): Promise<BufferSource> {
  // Node's `fetch` reads no files, and an import of its module would break a browser's bundle.
  const { process } = globalThis as { process?: NodeProcess };
  if (String(url).startsWith("file:") && process?.getBuiltinModule) {
    return process.getBuiltinModule("node:fs/promises").readFile(new URL(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)} answered ${response.status}`);
  return response.arrayBuffer();
}

function callerOf(instance: WebAssembly.Instance): (request: string) => string {
  const wasm = instance.exports as unknown as Exports;
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const handle = wasm.maeul_predictor_new();
  const buffer = (length: number) => {
    const address = wasm.maeul_predictor_buffer(handle, length) >>> 0;
    if (address === 0) throw new RangeError(`${length} bytes are too many for the predictor`);
    // Only now, as the memory may just have grown.
    return new Uint8Array(wasm.memory.buffer, address, length);
  };
  return (request) => {
    const bytes = encoder.encode(request);
    buffer(bytes.length).set(bytes);
    return decoder.decode(buffer(wasm.maeul_predictor_call(handle)));
  };
}
