"""Starts each target's corpus from the project's own tables and fixtures."""

import base64
import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GOLDEN = json.loads((ROOT / "tests/fixtures/format-1/items.json").read_text("utf-8"))
EXPORTS = [
    GOLDEN["export"],
    json.loads((ROOT / "tests/fixtures/format-1/export.json").read_text("utf-8"))["state"],
]


def tables() -> Iterator[bytes]:
    """A file's name, a line break and its first rows, as several programs would save them."""
    for path in [*ROOT.glob("data/*.csv"), *ROOT.glob("data/*.json")]:
        lines = path.read_text("utf-8").splitlines(keepends=True)
        text = "".join(lines[:3] + lines[-2:])
        name = f"{path.name}\n".encode()
        yield name + text.encode()
        yield name + text.replace(",", ";").encode("cp949", "replace")
        yield name + text.replace(",", "\t").encode("utf-16")


def items() -> Iterator[bytes]:
    """The unpacked states of stored players and of exports."""
    database = (ROOT / "tests/fixtures/format-1/players.sqlite").as_uri() + "?immutable=1"
    rows = sqlite3.connect(database, uri=True).execute("SELECT item_json FROM maeul")
    stored = [GOLDEN["player"], *(json.loads(item) for (item,) in rows)]
    packed = [item["state"]["B"] for item in stored if "state" in item]
    for state in packed + [export.removeprefix("1.") for export in EXPORTS]:
        yield zlib.decompress(base64.b64decode(state))


def commands() -> Iterator[bytes]:
    """The document's example of each request, and a change of one byte of the state."""
    document = json.loads((ROOT / "docs/openapi-player.json").read_text("utf-8"))
    for path, methods in document["paths"].items():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {})
        if schema := body.get("application/json", {}).get("schema", {}).get("$ref"):
            for example in document["components"]["schemas"][schema.split("/")[-1]]["examples"]:
                yield f"{path} {json.dumps(example)}\n".encode()
    yield b"/v1/settle {}\n\xff\x00\x40\x01"


def save(target: str, inputs: Iterable[bytes]) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for content in inputs:
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


NUMBERS = ["1440", "1,440", "1 440", "1.15", "1,15", "115%", "30‰", "1e3", "1.1499999999999999"]
TOKENS = ["7k2m9qxd4bwh." + "A" * 43, "7K2M-9QXD-4BWH-0O1I-L234-5678", "1.2.0-beta", '{"a":[5.0]}']
TOKENS += [
    "7K2M-9QXD-4BWH-0O1I-L234",
    "ad_unit=1&custom_data=a%26b&timestamp=1&transaction_id=f&user_id=u&signature=AA&key_id=1",
    'respond-async, return=state; rules="5f"; tables=none',
    "-- a\n/* b */ WITH RECURSIVE t AS (SELECT 1) SELECT * FROM t;",
]
PLAYERS = 'Player ID,gold,note\r\n7k2m9qxd4bwh,1200,"a, b"\r\nq4x81hbv0c2d,,\r\n'

save("players", [PLAYERS.encode(), PLAYERS.replace(",", "\t").encode("utf-16")])
save("predictor", commands())
save("tables", tables())
save("items", items())
save("numbers", (text.encode() for text in NUMBERS))
save("tokens", (text.encode() for text in TOKENS + EXPORTS))
