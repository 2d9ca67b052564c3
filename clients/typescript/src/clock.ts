// The server's time, and what a pouch holds at it.

import type { Pouch } from "./schema.js";

export class ServerClock {
  /** Set it for a local server that runs with `--frozen-clock`. */
  frozen = false;
  #serverTime = Date.now();
  #deviceTime = Date.now();
  #ticks = performance.now();

  /** Takes the `now` of a reply, and the device's time when that reply arrived. */
  set(serverTime: number, deviceTime = Date.now()): void {
    this.#serverTime = serverTime;
    this.#deviceTime = deviceTime;
    this.#ticks = performance.now();
  }

  /** Unix milliseconds. Until the device's first reply ever, it is the device's own time. */
  now(): number {
    if (this.frozen) return this.#serverTime;
    // The monotonic clock may stop during sleep, and the date may be set back.
    const elapsed = Math.max(performance.now() - this.#ticks, Date.now() - this.#deviceTime);
    return this.#serverTime + Math.floor(elapsed);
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
