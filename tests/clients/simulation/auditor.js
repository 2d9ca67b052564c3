// Compares what the apps were told with what the server did. It knows nothing of a client's workings.
//
// A tap is a sale, and its count is its identity. What the server did is read from its replies on
// their way through the proxy, and checked against the villages' warehouses at the end.

/** The count of each sale in a request's body. */
export const countsIn = (body = "") => [...body.matchAll(/"count":(\d+)/g)].map(([, n]) => +n);

/** Answers that do not say what became of an earlier attempt. */
const EVASIVE = ["outcome_unknown", "idempotency_key_reused"];

export class Auditor {
  /** By count. */
  taps = new Map();
  /** The price of every item, by catalog version. */
  prices = new Map();
  /** What each village has been granted, less what was taken back. */
  stock = new Map();
  paying = new Set();
  /** The villages that support has made 17 writes to in a row. */
  flooded = new Set();
  seen = { groups: 0, replays: 0 };
  #applications = [];
  #lockedOut = new Set();
  #violations = [];

  violation(kind, detail) {
    this.#violations.push({ kind, detail });
  }

  tapped({ count, ...tap }) {
    this.taps.set(count, { count, ...tap, applied: [], reports: [] });
  }

  /** Notes a fact about these taps. */
  mark(counts, fact) {
    for (const count of counts) if (this.taps.has(count)) this.taps.get(count)[fact] = true;
  }

  /** `Unreachable` promises a report from a later launch. Any other error means "not applied". */
  reported(count, error) {
    if (error?.name === "Unreachable") return;
    const report = !error ? "applied" : error.name === "OutcomeUnknown" ? "unknown" : "refused";
    this.taps.get(count).reports.push({ report, code: error?.code });
  }

  /** The server's reply to a request, whether or not the client will get it. */
  served(request, { status, headers, body }) {
    const counts = countsIn(request.body);
    // A reply to a predictor has no player to name it.
    const village = request.headers.authorization?.match(/ (\w+)/)[1];
    // Without a token, nothing can be asked about that village's taps.
    if (status === 401) this.#lockedOut.add(village);
    if (request.path === "/v1/account/devices" && this.flooded.has(village)) {
      // After many other writes, one of this device's that it never heard of looks like one that
      // was made after a backup of its storage.
      if (status === 200 && JSON.parse(body).devices.some((one) => one.current && one.lastWrite)) {
        for (const tap of this.unreported()) tap.looksRestored ||= tap.village === village;
      }
    }
    if (counts.length === 0) return;
    const reply = JSON.parse(body);
    if (EVASIVE.includes(reply.code)) this.mark(counts, "evaded");
    if (status !== 200) return;
    if (headers["idempotent-replayed"]) return void this.seen.replays++;
    if (counts.length > 1) this.seen.groups++;
    (reply.results ?? [reply]).forEach(({ result }, index) => {
      // The proxy may be heard before the app, whose output takes another way.
      if (result) this.#applications.push([counts[index], village, result.gold]);
    });
  }

  unreported() {
    return [...this.taps.values()].filter(({ reports }) => reports.length === 0);
  }

  /** `warehouses` has every village's warehouse, and `reachable` the villages that the player can still open. */
  verdict({ warehouses, reachable }) {
    for (const [count, village, gold] of this.#applications) {
      this.taps.get(count).applied.push({ village, gold });
    }
    for (const tap of this.taps.values()) {
      const fault = this.#faultOf(tap);
      if (fault) this.violation(fault, tap);
    }
    for (const [village, stock] of this.stock) {
      for (const [item, granted] of Object.entries(stock)) {
        const left = granted - this.#sold(village, item);
        const found = warehouses.get(village)[item] ?? 0;
        if (found !== left)
          this.violation("a warehouse does not add up", { village, item, found, left });
      }
    }
    for (const village of this.paying) {
      if (!reachable.has(village)) this.violation("a paying village is unreachable", village);
    }
    return this.#violations;
  }

  /** How many taps ended in each way. */
  summary() {
    const totals = { taps: this.taps.size, ...this.seen };
    for (const { reports } of this.taps.values()) {
      const end = reports[0]?.code ?? reports[0]?.report ?? "unreported";
      totals[end] = (totals[end] ?? 0) + 1;
    }
    return totals;
  }

  #faultOf(tap) {
    const [applied, again] = tap.applied;
    const was = (report) => tap.reports.some((one) => one.report === report);
    if (again) return "applied twice";
    if (applied && applied.village !== tap.village) return "applied to another village";
    if (applied && applied.gold < tap.count * this.prices.get(tap.catalogVersion)[tap.item]) {
      return "paid less than the player saw";
    }
    if (was("refused") && applied) return "reported as refused, and applied";
    if (was("applied") && !applied) return "reported as applied, and not applied";
    // `atRisk`: while the tap waited, the app was told that its storage had failed or was damaged.
    if (tap.reports.length === 0 && !tap.atRisk) return applied ? "never reported" : "lost";
    if (!was("unknown") || tap.looksRestored) return undefined;

    // It is unknown only if an attempt went unanswered, and no later one could settle it.
    if (!tap.unanswered && !tap.atRisk) return "unknown, although no attempt went unanswered";
    const isEvaded = tap.evaded || this.#lockedOut.has(tap.village);
    // A client that closes must give up on what it could not save.
    const isGivenUp = tap.givenUp || tap.atRisk;
    if (!isEvaded && !isGivenUp) return "unknown, although the server could have been asked";
    return undefined;
  }

  #sold(village, item) {
    const sales = [...this.taps.values()].filter((tap) => tap.item === item);
    const times = (tap) => tap.applied.filter((one) => one.village === village).length;
    return sales.reduce((sum, tap) => sum + tap.count * times(tap), 0);
  }
}
