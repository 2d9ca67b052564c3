// An OpenID Connect provider on loopback.

import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

const AUDIENCE = "game";
const encode = (json) => Buffer.from(JSON.stringify(json)).toString("base64url");

export async function startIssuer(t) {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const keys = [{ ...publicKey.export({ format: "jwk" }), kid: "1", alg: "RS256", use: "sig" }];
  const listener = createServer((request, response) => {
    const reply = request.url === "/keys" ? { keys } : { issuer: iss, jwks_uri: `${iss}/keys` };
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close().closeAllConnections());
  const iss = `http://127.0.0.1:${listener.address().port}`;

  function idToken(sub) {
    const iat = Math.floor(Date.now() / 1000);
    const claims = { iss, sub, aud: AUDIENCE, iat, exp: iat + 3600 };
    const signed = `${encode({ alg: "RS256", kid: "1" })}.${encode(claims)}`;
    return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
  }
  return { idToken, flags: ["--identity-provider", `studio=${AUDIENCE}@${iss}`] };
}
