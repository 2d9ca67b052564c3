"""Records what the first release stores and answers. README.md says how to run it."""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

Json = Any

HERE = Path(__file__).resolve().parent
WEBHOOK_AUTH = "released"
START = 1_800_000_000_000
MINUTE = 60_000
HOUR = 60 * MINUTE


@dataclass
class Server:
    address: str
    exchanges: list[Json] = field(default_factory=list)

    def send(self, route: str, body: Json = None, status: int = 200, **headers: str) -> Json:
        method, path = route.split()
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection(self.address, timeout=30)) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            reply = json.load(response)
        assert response.status == status, (route, body, reply)
        request = {"method": method, "path": path, "headers": headers, "body": body}
        self.exchanges.append(request | {"status": status, "reply": reply})
        return reply

    def wait(self, millis: int) -> int:
        return int(self.send("POST /dev/clock", {"advanceMs": millis})["now"])

    def webhook(self, kind: str, transaction: str, buyer: str) -> None:
        event = {
            "type": kind,
            "event_timestamp_ms": self.wait(1000),
            "app_user_id": buyer,
            "product_id": "seals_27",
            "store": "APP_STORE",
            "transaction_id": transaction,
        }
        self.send("POST /webhooks/revenuecat", {"event": event}, authorization=WEBHOOK_AUTH)


class Guest:
    def __init__(self, server: Server) -> None:
        created = server.send("POST /v1/players", {}, 201)
        self.server = server
        self.id: str = created["player"]["id"]
        self.token: str = created["token"]

    def send(self, route: str, body: Json = None, status: int = 200, **headers: str) -> Json:
        headers["authorization"] = f"Bearer {self.token}"
        return self.server.send(route, body, status, **headers)

    def do(self, command: str, status: int = 200, **body: Json) -> Json:
        return self.send(f"POST /v1/{command}", body, status)

    def support(self, action: str, **body: Json) -> Json:
        body["reason"] = "a ticket"
        return self.server.send(f"POST /admin/players/{self.id}/{action}", body)


@dataclass
class Players:
    newcomer: Guest
    veteran: Guest
    fallen: Guest
    buyer: Guest
    mover: Guest
    banned: Guest
    deleted: Guest
    restored: Guest
    transfer_code: str
    export: Json


@contextmanager
def serving(program: str, database: Path) -> Iterator[str]:
    flags = ["--port", "0", "--frozen-clock", "--revenuecat-auth", WEBHOOK_AUTH]
    command = [program, "serve", "--db", str(database), *flags]
    pipes: Json = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split("http://")[1].strip()
        finally:
            process.terminate()


def grow(veteran: Guest) -> None:
    """Leaves something in every stored field, and every kind of buff alive."""
    server = veteran.server
    items = {item["id"]: 900 for item in server.send("GET /v1/catalog")["items"]}
    veteran.support("grant", gold=900_000, seals=60, items=items, warehouse={"wheat": 70})
    for villager in ("farmer-3", "farmer-5", "miner-3", "fisher-4", "warrior-4", "warrior-3"):
        veteran.do("recruit", villagerId=villager)
    veteran.do("recruit", villagerId="cook-2")
    veteran.do("recruit", villagerId="blacksmith-2")
    veteran.do("recruit", villagerId="woodcutter-1")
    veteran.do("dismiss", villagerId="woodcutter-1")
    veteran.do("assign", villagerId="farmer-3", siteId="potato_patch")
    veteran.do("assign", villagerId="miner-3", siteId="buried_market")
    veteran.do("assign", villagerId="fisher-4", siteId="still_lake")
    veteran.do("assign", villagerId="warrior-4", siteId="slime_marsh")
    for unlock in (4101, 4102, 4111, 4112, 4501):
        veteran.do("unlock", unlockTid=unlock)
    server.wait(3 * HOUR)
    veteran.do("settle")
    veteran.do("train", trait="common_yield")
    veteran.do("level-up", villagerId="farmer-3")
    veteran.do("equip", villagerId="farmer-3", item="farmer_hoe")
    veteran.do("equip", villagerId="farmer-3", item="swift_charm")
    veteran.do("equip", villagerId="warrior-4", item="warrior_chainmail")
    veteran.do("enchant", villagerId="farmer-3")
    veteran.do("improve", villagerId="farmer-3", facility="structure")
    veteran.do("improve", villagerId="miner-3", facility="fixtures")
    veteran.do("craft", villagerId="cook-2", item="bread", count=3)
    veteran.do("sell", item="wheat", count=7)
    veteran.do("lock", item="amber", locked=True)
    veteran.do("claim", missionId="first_villager")
    for food in ("harvest_porridge", "milk_pudding", "hearty_lunch"):
        veteran.do("eat", villagerId="farmer-3", food=food)
    for food in ("pepper_stew", "venom_pickle", "guardian_stew"):
        veteran.do("eat", villagerId="warrior-4", food=food)
    server.wait(4 * MINUTE + 321)
    veteran.send("POST /v1/settle", {"villagerId": "miner-3"}, idempotency_key="kept")


def fell(fallen: Guest) -> None:
    fallen.do("recruit", villagerId="warrior-1")
    for _ in range(60):
        fallen.server.wait(MINUTE)
        if fallen.do("settle")["player"]["villagers"][0]["status"] == "defeated":
            return
    raise AssertionError("the warrior never fell")


def buy(buyer: Guest) -> None:
    """Leaves a purchase in each state, and a refund with a shortfall."""
    server = buyer.server
    server.webhook("NON_RENEWING_PURCHASE", "refunded", buyer.id)
    buyer.do("recruit", villagerId="farmer-5")
    server.webhook("CANCELLATION", "refunded", buyer.id)
    server.webhook("NON_RENEWING_PURCHASE", "credited", buyer.id)
    server.webhook("NON_RENEWING_PURCHASE", "held", "$RCAnonymousID:1")
    server.webhook("CANCELLATION", "awaited", buyer.id)


def populate(server: Server) -> Players:
    server.wait(START - server.wait(0))
    newcomer, veteran, fallen, buyer, mover, banned, deleted, restored = (
        Guest(server) for _ in range(8)
    )
    restored.do("recruit", villagerId="farmer-2")
    export = restored.send("GET /v1/account/export")
    restored.do("recruit", villagerId="fisher-1")
    banned.do("recruit", villagerId="miner-1")
    banned.support("ban")
    deleted.send("DELETE /v1/player")
    grow(veteran)
    fell(fallen)
    buy(buyer)
    server.send("POST /v1/account/redeem", {"code": code_of(mover)})
    server.send("POST /v1/account/redeem", {"code": code_of(mover)})
    code = code_of(mover)
    return Players(newcomer, veteran, fallen, buyer, mover, banned, deleted, restored, code, export)


def code_of(guest: Guest) -> str:
    return str(guest.do("account/transfer-code")["result"]["code"])


def read_all(server: Server, players: Players) -> None:
    server.send("GET /v1/catalog")
    for guest in vars(players).values():
        if isinstance(guest, Guest):
            server.send(f"GET /admin/players/{guest.id}")
    for transaction in ("refunded", "credited", "held", "awaited"):
        server.send(f"GET /admin/purchases/APP_STORE/{transaction}")
    players.veteran.send("GET /v1/player")
    players.banned.send("GET /v1/player", None, 403)
    players.deleted.send("GET /v1/player", None, 401)


def play_accounts(server: Server, players: Players) -> None:
    mover = players.mover
    mover.send("GET /v1/account/devices")
    server.send("POST /v1/account/redeem", {"code": players.transfer_code})
    mover.do("account/sign-out", deviceId=2)
    mover.do("account/sign-out-others")
    mover.do("account/sign-out", 409)
    mover.do("account/transfer-code")
    mover.support("transfer-code")
    mover.send("GET /v1/account/export")
    mover.send("DELETE /v1/player")
    players.banned.support("unban")
    players.banned.do("settle")
    players.banned.support("ban")
    players.banned.support("delete")
    players.restored.support("restore", state=players.export["state"])
    server.send(f"GET /admin/players/{players.restored.id}/export")
    server.send("POST /v1/players", {}, 201)


def play_purchases(server: Server, buyer: Guest) -> None:
    server.webhook("NON_RENEWING_PURCHASE", "credited", buyer.id)
    server.webhook("REFUND_REVERSED", "refunded", buyer.id)
    server.webhook("NON_RENEWING_PURCHASE", "awaited", buyer.id)
    credit = {"playerId": buyer.id, "reason": "a ticket"}
    server.send("POST /admin/purchases/APP_STORE/held/credit", credit)
    server.webhook("CANCELLATION", "credited", buyer.id)
    buyer.support("take-back", seals=1)
    buyer.support("grant", gold=1)


def play_game(server: Server, players: Players) -> None:
    veteran, newcomer = players.veteran, players.newcomer
    veteran.send("POST /v1/settle", {"villagerId": "miner-3"}, idempotency_key="kept")
    veteran.send("POST /v1/settle", {}, 422, idempotency_key="kept")
    veteran.send("POST /v1/settle", {}, 412, idempotency_key="late", idempotency_since="1")
    players.fallen.do("settle")
    for wait in (7 * MINUTE, 50 * MINUTE, 9 * HOUR):
        server.wait(wait)
        veteran.do("settle")
    players.fallen.do("settle")
    veteran.do("eat", villagerId="miner-3", food="stew")
    veteran.do("eat", villagerId="warrior-3", food="bone_broth")
    veteran.do("eat", villagerId="warrior-3", food="charge_ration")
    veteran.do("eat", villagerId="miner-3", food="miner_skewer")
    veteran.do("recruit", villagerId="woodcutter-1")
    veteran.do("level-up", villagerId="woodcutter-1")
    veteran.do("assign", villagerId="woodcutter-1", siteId="pine_ridge")
    veteran.do("unequip", villagerId="farmer-3", slot="accessory")
    veteran.do("equip", villagerId="fisher-4", item="fisher_rod")
    veteran.do("enchant", villagerId="fisher-4")
    veteran.do("improve", villagerId="fisher-4", facility="structure")
    veteran.do("train", trait="farming_speed")
    veteran.do("unlock", unlockTid=4201)
    veteran.do("craft", villagerId="blacksmith-2", item="basic_tool", count=2)
    veteran.do("move", item="wheat", count=5, to="bag")
    veteran.do("sell", 409, item="amber", count=1)
    veteran.do("lock", item="amber", locked=False)
    veteran.do("sell", item="amber", count=2)
    veteran.do("claim", 409, missionId="first_villager")
    veteran.do("claim", missionId="hamlet")
    server.wait(2 * HOUR)
    veteran.do("dismiss", villagerId="farmer-3")
    veteran.do("settle")
    newcomer.do("recruit", 409, villagerId="farmer-5")
    newcomer.do("recruit", 409, villagerId="warrior-4")
    newcomer.do("recruit", 422, villagerId="nobody")
    newcomer.do("recruit", 400)
    newcomer.do("unlock", 409, unlockTid=4101)
    newcomer.do("unlock", 409, unlockTid=4102)


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "maeul.db"
        with serving(program, database) as address:
            server = Server(address)
            players = populate(server)
        (HERE / "players.sqlite").unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as stored:
            stored.execute("VACUUM INTO ?", [str(HERE / "players.sqlite")])

        server.exchanges.clear()
        with serving(program, database) as server.address:
            read_all(server, players)
            play_accounts(server, players)
            play_purchases(server, players.buyer)
            play_game(server, players)

    played = json.dumps(server.exchanges, ensure_ascii=False).encode()
    (HERE / "played-on.json.gz").write_bytes(gzip.compress(played, mtime=0))
    (HERE / "export.json").write_text(json.dumps(players.export, ensure_ascii=False) + "\n")
    workbook = ["data", "export", "tables.xlsx", "--data", "tables", "--force"]
    subprocess.run([program, *workbook], cwd=HERE, check=True)


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
