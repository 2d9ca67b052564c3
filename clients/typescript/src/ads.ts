// Noticing that the ad network's callback has paid a rewarded ad. The app's own word pays nothing.

import type { CatalogCache } from "./catalog.js";
import type { Connection } from "./connection.js";
import { ownRefusal } from "./errors.js";
import type { Snapshot } from "./schema.js";

const POLL_MS = 1000;

/** How a placement stood before its ad was shown. The callback may come before the ad is closed. */
export interface AdTicket {
  /** These two are for the ad SDK's server-side verification options. */
  readonly userId: string;
  readonly customData: string;
  /** The rewards that had been paid on the day that ends at `dayEndsAt`. */
  readonly paid: number;
  readonly dayEndsAt: number;
}

export class Ads {
  constructor(
    private readonly connection: Connection,
    private readonly catalog: CatalogCache,
    private readonly readPlayer: () => Promise<Snapshot>,
  ) {}

  async prepare(adId: string): Promise<AdTicket | undefined> {
    const snapshot = await this.readPlayer();
    const { id, ads, dayEndsAt } = snapshot.player;
    if (!ads.some((ad) => ad.id === adId && ad.left > 0)) return undefined;
    const paid = await this.#paidToday(snapshot, adId);
    if (paid === undefined) throw this.connection.unreachable("GET /v1/catalog");
    return { userId: id, customData: adId, paid, dayEndsAt };
  }

  async wait(ticket: AdTicket, polls: number): Promise<boolean> {
    for (let poll = 1; poll <= polls; poll++) {
      const snapshot = await this.readPlayer();
      if (snapshot.player.id !== ticket.userId) throw ownRefusal("village_changed");
      const before = snapshot.player.dayEndsAt === ticket.dayEndsAt ? ticket.paid : 0;
      if (((await this.#paidToday(snapshot, ticket.customData)) ?? 0) > before) return true;
      if (poll < polls) await this.connection.wait(POLL_MS);
    }
    return false;
  }

  /** `left` alone would mislead, as a new day or an edition changes it too. */
  async #paidToday({ player, catalogVersion }: Snapshot, adId: string) {
    const catalog = await this.catalog.peek(catalogVersion);
    const left = player.ads.find(({ id }) => id === adId)?.left;
    const limit = catalog?.ads.find(({ id }) => id === adId)?.dailyLimit;
    return left === undefined || limit === undefined ? undefined : limit - left;
  }
}
