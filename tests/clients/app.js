// An app that uses one of the clients, in a process of its own. It takes a call on each line of its
// input, and prints each answer and signal, so that one set of tests drives both languages.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { ROOT } from "./server.js";

export const LANGUAGES = {
  TypeScript: [process.execPath, join(ROOT, "tests/clients/typescript-app.js")],
  "C#": ["dotnet", join(ROOT, "tests/clients/csharp/bin/Debug/net8.0/App.dll")],
};

export class App {
  /** The values of each signal so far, by its name. */
  signals = { player: [], resumed: [], maintenance: [], updateRequired: [], signedOut: [] };
  #calls = [];

  constructor(t, language, url, folder) {
    const [program, ...args] = LANGUAGES[language];
    this.process = spawn(program, [...args, url, folder], { stdio: ["pipe", "pipe", "inherit"] });
    t.after(() => this.kill());
    createInterface(this.process.stdout).on("line", (line) => this.#hear(JSON.parse(line)));
    this.process.on("exit", (code) => {
      if (code !== null) for (const call of this.#calls) call.reject(new Error("the app crashed"));
    });
  }

  #hear({ id, signal, value, error }) {
    if (signal) this.signals[signal].push(value ?? null);
    else if (error) this.#calls[id].reject(Object.assign(new Error(error.message), error));
    else this.#calls[id].resolve(value);
  }

  do(method, ...args) {
    return new Promise((resolve, reject) => {
      const id = this.#calls.push({ resolve, reject }) - 1;
      this.process.stdin.write(`${JSON.stringify({ id, method, args })}\n`);
    });
  }

  send(name, body = {}) {
    return this.do("send", name, body);
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }
}
