// What each route takes and gives, read off the generated types.

import type { BatchCommand, paths, Snapshot } from "./schema.js";

type Json<T> = { content: { "application/json": T } };
type Method = "get" | "post" | "delete";

/** Such as `POST /v1/account/link`. */
export type Route = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path] extends Record<M, object> ? `${Uppercase<M>} ${Path}` : never;
  }[Method];
}[keyof paths];

/** A coupon is saved as a command is, so it has `redeemCoupon` instead. */
export type CallRoute = Exclude<Route, "POST /v1/coupons/redeem">;

type Operation<R> = R extends `${infer M} ${infer Path extends keyof paths}`
  ? paths[Path][Lowercase<M> & Method]
  : never;

export type Body<R> = Operation<R> extends { requestBody: Json<infer T> } ? T : undefined;
export type Reply<R> = Operation<R> extends { responses: { 200: Json<infer T> } } ? T : never;

/** A game command, by its route's last word. */
export type CommandName = {
  [Path in keyof paths]: Path extends `/v1/${infer Name}`
    ? Name extends `${string}/${string}` | "players"
      ? never
      : `POST ${Path}` extends Route
        ? Name
        : never
    : never;
}[keyof paths];

export type CommandBody<Name extends CommandName> = Body<`POST /v1/${Name}`>;

/** This client never asks for a minimal reply, so the player is always there. */
export type FullReply<Name extends CommandName> = Snapshot & Reply<`POST /v1/${Name}`>;

/** An empty body allows no field, so it would not allow `command` either. */
type Fields<T> = T extends Record<string, never> ? unknown : T;

/** One command of a batch. */
export type Step = {
  [Name in BatchCommand["command"]]: { command: Name } & Fields<CommandBody<Name>>;
}[BatchCommand["command"]];

export type Bought = Reply<"GET /v1/account/purchases">["purchases"][number];
