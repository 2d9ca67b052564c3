// The server's time, and what a pouch holds at it. The device's own date is never used.

import type { Pouch } from "./schema.js";

export class ServerClock {
  /** Set it for a local server that runs with `--frozen-clock`. */
  frozen = false;
  #serverTime = 0;
  #readAt = 0;

  /** Takes the `now` of a reply that has just arrived. */
  set(serverTime: number): void {
    this.#serverTime = serverTime;
    this.#readAt = performance.now();
  }

  /** Unix milliseconds. It may stop while the device sleeps, so refresh the player on waking. */
  now(): number {
    return this.#serverTime + (this.frozen ? 0 : Math.floor(performance.now() - this.#readAt));
  }
}

/** The units in a pouch, with the unfinished one as a fraction, read off the server's curve. */
export function unitsAt(pouch: Pick<Pouch, "units" | "curve">, time: number): number {
  let from = time;
  let before = pouch.units * 1000;
  for (const [until = 0, after = 0] of pouch.curve) {
    if (time < until) return (before + ((after - before) * (time - from)) / (until - from)) / 1000;
    from = until;
    before = after;
  }
  return Math.max(pouch.units, before / 1000);
}
