// The tokens that this device holds. None is used before it is saved, and a new one displaces only
// an older token of the same village.

import { randomKey } from "./connection.js";
import type { Store } from "./store.js";

interface Saved {
  token: string | null;
  /** For the villages that this device has left. */
  others: string[];
  redeemKey?: string;
}

export class Credentials {
  /** The token that this client plays with. Another client may since have saved another. */
  token: string | null = null;
  /** Something is saved, but not one word of it can be read. */
  isDamaged = false;
  #all: string[] = [];

  constructor(private readonly store: Store) {}

  get others(): string[] {
    return this.#all.filter((token) => !this.token || villageOf(token) !== villageOf(this.token));
  }

  async load(): Promise<void> {
    const text = await this.store.readTokens();
    const saved = parse(text);
    this.isDamaged = text !== "" && format(saved) === "";
    this.token = saved.token;
    this.#all = tokensOf(saved);
  }

  /** Plays on with this token. */
  async use(token: string): Promise<void> {
    const held = this.token ? [this.token] : [];
    await this.#change((saved) => ({ ...saved, token, others: [...tokensOf(saved), ...held] }));
    this.token = token;
  }

  /** The same, unless another client has saved a token first. Then it plays with that one. */
  async useUnlessTaken(token: string): Promise<void> {
    const saved = await this.#change((saved) => ({ ...saved, token: saved.token ?? token }));
    this.token = saved.token;
  }

  async keep(token: string): Promise<void> {
    await this.#change((saved) => ({ ...saved, others: [token, ...saved.others] }));
  }

  async forget(gone: string): Promise<void> {
    if (this.token === gone) this.token = null;
    this.#all = this.#all.filter((token) => token !== gone);
    await this.#change((saved) => ({
      ...saved,
      token: saved.token === gone ? null : saved.token,
      others: saved.others.filter((token) => token !== gone),
    }));
  }

  /** One key for every try at a code, in this launch or a later one, so that no try burns it. */
  async redeemKey(): Promise<string> {
    const fresh = randomKey();
    return (await this.#change((saved) => ({ redeemKey: fresh, ...saved }))).redeemKey ?? fresh;
  }

  async #change(change: (saved: Saved) => Saved): Promise<Saved> {
    let text = "";
    await this.store.changeTokens((before) => (text = format(change(parse(before)))));
    const saved = parse(text);
    this.isDamaged = false;
    this.#all = tokensOf(saved);
    return saved;
  }
}

/** A guest's token starts with the player's id. */
export function villageOf(token: string): string {
  return token.split(".")[0] ?? "";
}

/** The first token of each village, with the current one first. */
function tokensOf({ token, others }: Saved): string[] {
  const all = token ? [token, ...others] : others;
  const villages = all.map(villageOf);
  return all.filter((one, index) => villages.indexOf(villageOf(one)) === index);
}

// The text is `TOKEN other=TOKEN redeem=KEY`, and every word is optional. It is one value, so that
// a change is atomic, and a value that is cut short loses only its end.

function parse(text: string): Saved {
  const saved: Saved = { token: null, others: [] };
  for (const word of text.match(/[!-~]+/g) ?? []) {
    if (word.startsWith("other=")) saved.others.push(word.slice("other=".length));
    else if (word.startsWith("redeem=")) saved.redeemKey = word.slice("redeem=".length);
    else saved.token ??= word;
  }
  return saved;
}

function format(saved: Saved): string {
  const words = tokensOf(saved).map((token) => (token === saved.token ? token : `other=${token}`));
  if (saved.redeemKey) words.push(`redeem=${saved.redeemKey}`);
  return words.join(" ");
}
