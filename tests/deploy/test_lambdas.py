"""A game through the real Lambda binaries, and events as the gateway writes them."""

import json
import re

import pytest

from playthrough import buy_seals, over_http, play, refund
from project import FUNCTIONS, ROOT
from watched import SUPPORT, by_event, lambdas


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lambdas")


@pytest.fixture(scope="module")
def url(folder):
    with lambdas(folder, "guest") as url:
        yield url


def test_a_game_goes_through_every_function_and_into_the_logs(url, folder):
    id, player = play(over_http(url), by_event(url, "admin", SUPPORT))
    buy_seals(over_http(url), id, player)

    logs = {name: (folder / f"{name}.log").read_text().splitlines() for name in FUNCTIONS}
    assert all(logs.values())
    lines = [json.loads(line) for log in logs.values() for line in log]
    ledger = [it for it in lines if it.get("message") == "ledger" and it["player"] == id]
    ledger.sort(key=lambda line: line["version"])
    changes = [(it["goldChange"], it["sealsChange"], it["gold"], it["seals"]) for it in ledger]
    back = refund(over_http(url))
    gold = 95 + back
    assert changes == [(120, 0, 120, 0), (-25, 0, 95, 0), (back, 0, gold, 0), (0, 27, gold, 27)]
    bought = [(it["Stack"], it["SealsPurchased"]) for it in lines if "SealsPurchased" in it]
    assert bought == [("watched", 27)]

    runbook = (ROOT / "docs/runbook.md").read_text()
    [query] = re.findall(r"## Where did my seals go\?.*?```\n(.*?)```", runbook, re.DOTALL)
    [shown] = re.findall(r"^fields @timestamp, (.*?)\n\|", query, re.DOTALL)
    assert set(re.findall(r"\w+", shown)) <= {field for line in lines for field in line}


def test_a_named_stage_a_base64_body_and_joined_headers(url):
    token = by_event(url, "account", stage="live")("POST /v1/players", {}).expect(201)["token"]
    headers = {"Authorization": f"Bearer {token}", "Accept": "text/plain,application/json"}
    recruit = by_event(url, "recruit", stage="live")
    reply = recruit("POST /v1/recruit", {"villagerId": "farmer-2"}, headers)
    assert reply.expect(200)["player"]["gold"] == 95

    etag = over_http(url)("GET /v1/catalog").headers["etag"]
    cached = {"If-None-Match": f'"older",{etag}'}
    assert by_event(url, "village", stage="live")("GET /v1/catalog", None, cached).status == 304


def test_admin_refuses_a_request_that_no_authorizer_has_seen(url):
    id = over_http(url)("POST /v1/players", {}).expect(201)["player"]["id"]
    over_http(url)(f"GET /admin/players/{id}").expect(403, "forbidden")


def test_village_answers_for_the_routes_that_do_not_exist(url):
    by_event(url, "village")("GET /v1/nothing").expect(404, "not_found")
    by_event(url, "village")("PUT /v1/player").expect(405, "method_not_allowed")


def test_under_oidc_the_player_is_the_verified_subject(tmp_path):
    verified = {"jwt": {"claims": {"sub": "subject-1"}, "scopes": None}}
    with lambdas(tmp_path, "oidc") as url:
        created = by_event(url, "account", verified)("POST /v1/players", {}).expect(201)
        read = by_event(url, "village", verified)("GET /v1/player").expect(200)
        assert read["player"]["id"] == created["player"]["id"]
        over_http(url)("GET /v1/player").expect(401, "unauthorized")
