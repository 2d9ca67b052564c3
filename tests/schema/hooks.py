"""Mixes real credentials and ids into Schemathesis's requests, so that they reach the rules."""

import os
import random
from typing import Any

import schemathesis

from stocked import WEBHOOK_AUTH, Json, Player, call, catalog_ids, reopen

URL = os.environ["MAEUL_URL"]
# A success of one of these may shut the player out.
ENDS_SESSION = {"delete", "sign-out", "support-ban", "support-delete", "support-transfer-code"}
EVENTS = ["NON_RENEWING_PURCHASE", "CANCELLATION", "REFUND_REVERSED"]

dice = random.Random(1)
# Each operation has its own, so that none spoils another's.
players: dict[str, Player] = {}


def name_of(case: schemathesis.Case) -> str:
    return str(case.operation.definition.raw["operationId"])


@schemathesis.hook
def before_call(context: object, case: schemathesis.Case, kwargs: Json) -> None:
    name = name_of(case)
    first = name not in players
    if first:
        players[name] = Player(URL)
        if name not in ENDS_SESSION:
            players[name].stock()
    player = players[name]
    if not first and dice.random() < 0.1:
        return

    case.headers["Authorization"] = WEBHOOK_AUTH if name == "purchase" else player.bearer
    accepted = player.accepted(name) if first else {}
    if first or dice.random() < 0.7:
        case.path_parameters = {key: player.path[key] for key in case.path_parameters or {}}
        # Random ones hardly ever pass.
        case.headers.pop("Idempotency-Since", None)
        case.headers.pop("Maeul-Client", None)
    if first:
        if name == "ad":
            case.query = call(os.environ["MAEUL_ISSUER"], f"/ads/{player.id}")
        if body := case.operation.definition.raw.get("requestBody"):
            case.body = body["content"]["application/json"]["example"] | accepted
    elif dice.random() < 0.7:
        real = {"app_user_id": [player.id], "playerId": [player.id], "type": EVENTS}
        real |= {"transaction_id": ["1", "2", "3"], "store": ["APP_STORE"]}
        case.body = with_real_ids(case.body, catalog_ids(URL) | real | villagers(name))


def villagers(operation: str) -> dict[str, list[Any]]:
    return {} if operation == "recruit" else {"villagerId": ["farmer-2", "cook-1", "warrior-1"]}


def with_real_ids(value: Any, real: dict[str, list[Any]]) -> Any:
    """Only a value of the right type is replaced, so that a malformed body stays malformed."""
    if not isinstance(value, dict):
        return value
    mixed = {}
    for field, given in value.items():
        if field in real and type(given) is type(real[field][0]):
            mixed[field] = dice.choice(real[field])
        elif field in ("items", "warehouse") and isinstance(given, dict):
            mixed[field] = {dice.choice(real["item"]): count for count in given.values()}
        else:
            mixed[field] = with_real_ids(given, real)
    return mixed


@schemathesis.hook
def after_call(context: object, case: schemathesis.Case, response: schemathesis.Response) -> None:
    if response.status_code < 300:
        name = name_of(case)
        with open(os.environ["MAEUL_SUCCESSES"], "a") as successes:
            print(name, file=successes)
        if name in ENDS_SESSION:
            players[name] = Player(URL)
        elif name == "support-set-status":
            reopen(URL)
