"""An OpenID Connect provider on loopback, which signs an ID token for whoever asks."""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

AUDIENCE = "schema-test"
KEY = Ed25519PrivateKey.generate()


def encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def id_token(issuer: str, subject: str) -> str:
    claims = {"iss": issuer, "aud": AUDIENCE, "sub": subject, "exp": int(time.time()) + 3600}
    signed = ".".join(encoded(json.dumps(part).encode()) for part in ({"alg": "EdDSA"}, claims))
    return f"{signed}.{encoded(KEY.sign(signed.encode()))}"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        issuer = f"http://{self.headers['Host']}"
        body: dict[str, object]
        if self.path.startswith("/tokens/"):
            body = {"idToken": id_token(issuer, self.path.removeprefix("/tokens/"))}
        elif self.path == "/keys":
            public = encoded(KEY.public_key().public_bytes_raw())
            body = {"keys": [{"kty": "OKP", "crv": "Ed25519", "x": public}]}
        else:
            body = {"jwks_uri": f"{issuer}/keys"}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@contextmanager
def running_issuer() -> Iterator[str]:
    """Gives its address."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
