// The game's data and texts, fetched again only when they have changed.

import { type Connection, DEFAULT_ATTEMPTS } from "./connection.js";
import { Unreachable } from "./errors.js";
import type { Catalog } from "./schema.js";
import type { Storage } from "./storage.js";

const KEY = "maeul.catalog";

interface Kept {
  etag: string | null;
  catalog: Catalog;
}

export class CatalogCache {
  /** What the server has confirmed since this launch. */
  #confirmed?: Kept;

  constructor(
    private readonly connection: Connection,
    private readonly storage: Storage,
  ) {}

  /** `version` is the latest reply's `catalogVersion`, if there has been one. */
  async get(version: string | undefined): Promise<Catalog> {
    const current = this.#confirmed?.catalog;
    if (current && (version === undefined || version === current.catalogVersion)) return current;

    const kept = this.#confirmed ?? (await this.#load());
    try {
      this.#confirmed = await this.#fetch(kept);
      return this.#confirmed.catalog;
    } catch (error) {
      if (kept && error instanceof Unreachable) return kept.catalog;
      throw error;
    }
  }

  async #fetch(kept: Kept | undefined): Promise<Kept> {
    const headers = kept?.etag ? { "If-None-Match": kept.etag } : undefined;
    const request = { method: "GET", path: "/v1/catalog", headers };
    const answer = await this.connection.exchange(request, kept ? 2 : DEFAULT_ATTEMPTS);
    if (kept && answer.attempt.status === 304) return kept;

    const etag = answer.attempt.headers?.get("ETag") ?? null;
    const fresh = { etag, catalog: answer.expect<Catalog>() };
    try {
      await this.storage.setItem(KEY, JSON.stringify(fresh));
    } catch {
      // A full storage costs only a download at the next launch.
    }
    return fresh;
  }

  async #load(): Promise<Kept | undefined> {
    try {
      return JSON.parse((await this.storage.getItem(KEY)) ?? "") as Kept;
    } catch {
      return undefined;
    }
  }
}
