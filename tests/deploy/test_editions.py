"""Real Lambda binaries, whose caches differ in age, through a publish and its rollback.

An edition starts a minute ahead, and a Lambda's clock cannot be moved, so this takes 80 s.
"""

import time
from fractions import Fraction

from playthrough import live_files, mail_everyone, over_http, publish, with_setting
from watched import SUPPORT, by_event, lambdas, native

SECOND = 1000


def test_no_two_functions_disagree_and_no_unit_is_lost(tmp_path):
    # A function fills its cache as it starts: `village` before the changes, and `settle` after them.
    changed = tmp_path / "changed"

    def command(name):
        wait = ["sh", "-c", 'until [ -e "$0" ]; do sleep 0.1; done; exec "$1"', changed]
        return wait + native(name) if name == "settle" else native(name)

    with lambdas(tmp_path, "guest", command) as url:
        send, support = over_http(url), by_event(url, "admin", SUPPORT)
        token = send("POST /v1/players", {}).expect(201)["token"]

        def player(route, body=None):
            return send(route, body, {"Authorization": f"Bearer {token}"}).expect(200)

        recruited = player("POST /v1/recruit", {"villagerId": "farmer-2"})
        player("GET /v1/player")
        mail_everyone(support, gold=1)
        original = live_files(support)
        faster = publish(support, with_setting(original, "base_ms_per_unit", 2000))
        rollback = publish(support, original, startsAt=faster["startsAt"] + 7 * SECOND)
        changed.touch()
        settled = player("POST /v1/settle", {})
        assert len(settled["player"]["mail"]) == 1
        assert player("GET /v1/player")["player"]["mail"] == []

        def is_faster(now):
            return faster["startsAt"] <= now < rollback["startsAt"]

        def wheat_at(now):
            fast = max(0, min(now, rollback["startsAt"]) - faster["startsAt"])
            return int(Fraction(now - recruited["now"] - fast, 8000) + Fraction(fast, 2000))

        seen = set()
        while settled["now"] < rollback["startsAt"] + 5 * SECOND:
            read = player("GET /v1/player")
            settled = player("POST /v1/settle", {})
            for function, reply in [("village", read), ("settle", settled)]:
                edition = faster if is_faster(reply["now"]) else rollback
                assert reply["catalogVersion"] == edition["version"]
                in_pouch = reply["player"]["villagers"][0]["pouch"]["units"]
                in_bag = reply["player"]["bag"].get("wheat", 0)
                assert in_pouch + in_bag == wheat_at(reply["now"])
                seen.add((function, is_faster(reply["now"])))
            time.sleep(0.3)

        assert len(seen) == 4, "each function answered under each edition"
        assert len(read["player"]["mail"]) == 1
