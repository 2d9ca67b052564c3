// The game's data and texts, fetched again only when they have changed.

import { type Connection, DEFAULT_ATTEMPTS } from "./connection.js";
import { Refusal, Unreachable } from "./errors.js";
import type { Catalog } from "./schema.js";
import type { Store } from "./store.js";

interface Kept {
  etag: string | null;
  catalog: Catalog;
}

export class CatalogCache {
  /** What the server has confirmed since this launch. */
  #confirmed?: Kept;
  /** The catalog that the app was last given, and the version of the player that it had then. */
  #given?: { version: string; beside: string | undefined };

  constructor(
    private readonly connection: Connection,
    private readonly store: Store,
  ) {}

  /** `version` is the latest reply's `catalogVersion`, if there has been one. */
  async get(version: string | undefined): Promise<Catalog> {
    const current = this.#confirmed?.catalog;
    if (current && (version === undefined || version === current.catalogVersion)) {
      return this.#give(current, version);
    }
    const kept = this.#confirmed ?? (await this.#load());
    try {
      this.#confirmed = await this.#fetch(kept);
      return this.#give(this.#confirmed.catalog, version);
    } catch (error) {
      const isOutOfReach = error instanceof Unreachable || error instanceof Refusal;
      if (kept && isOutOfReach) return this.#give(kept.catalog, undefined);
      throw error;
    }
  }

  /** For the client's own use, so its prices do not count as seen. Undefined if it is outdated. */
  async peek(version: string): Promise<Catalog | undefined> {
    if (this.#confirmed?.catalog.catalogVersion !== version) {
      this.#confirmed = await this.#fetch(this.#confirmed ?? (await this.#load()));
    }
    const { catalog } = this.#confirmed;
    return catalog.catalogVersion === version ? catalog : undefined;
  }

  /** Prices show in the player and in the catalog. This is the version of the older of the two. */
  versionSeen(ofPlayer: string | undefined): string | undefined {
    const given = this.#given;
    return given && given.beside !== ofPlayer ? given.version : ofPlayer;
  }

  #give(catalog: Catalog, beside: string | undefined): Catalog {
    this.#given = { version: catalog.catalogVersion, beside };
    return catalog;
  }

  async #fetch(kept: Kept | undefined): Promise<Kept> {
    const headers = kept?.etag ? { "If-None-Match": kept.etag } : undefined;
    const request = { method: "GET", path: "/v1/catalog", headers };
    const answer = await this.connection.exchange(request, undefined, kept ? 2 : DEFAULT_ATTEMPTS);
    if (kept && answer.status === 304) return kept;

    const fresh = { etag: answer.headers?.get("ETag") ?? null, catalog: answer.expect<Catalog>() };
    await this.store.writeCache("maeul.catalog", fresh);
    return fresh;
  }

  async #load(): Promise<Kept | undefined> {
    const kept = await this.store.readCache<Partial<Kept> | null>("maeul.catalog");
    return kept?.catalog?.catalogVersion ? (kept as Kept) : undefined;
  }
}
