"""Joining, and getting a seat back, through the routes."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from paravent.table import arrivals
from paravent.table.tables import Tables
from tests.web.servers import Seat, http, refusal

SECRET = "a long and random secret"


def join(gm, name, key=None, **more):
    body, headers = {"invite": gm.invite, "name": name, **more}, {"Idempotency-Key": key} if key else {}
    return http.post(f"{gm.url}/api/tables/{gm.id}/seats", json=body, headers=headers)


def claim(gm, name, secret=SECRET):
    return http.post(f"{gm.url}/api/tables/{gm.id}/claims", json={"invite": gm.invite, "name": name, "secret": secret})


def names(gm):
    return [seat["name"] for seat in gm.get().json()["seats"]]


def test_a_join_sent_again_takes_one_seat(server, gm):
    with ThreadPoolExecutor(4) as threads:
        [token] = set(threads.map(lambda _try: join(gm, "Yann", "key", exact=True).json()["token"], range(4)))
    assert Seat(gm.url, gm.id, token).get().json()["seat"] == 2
    assert refusal(join(gm, "Tom", "key")) == refusal(join(gm, "yann", "other", exact=True)) == (409, "conflict")
    assert join(gm, "Yann", "other").json()["token"] != token
    assert names(gm) == ["GM", "Yann", "Yann 2"]
    assert not any(token.encode() in path.read_bytes() for path in Path(server.tables.database.path).parent.iterdir())


def test_a_key_lapses_and_does_not_undo_a_removal(gm, monkeypatch):
    join(gm, "Yann", "key")
    monkeypatch.setattr(arrivals, "LIFETIME", -1)
    assert join(gm, "Tom", "old").json() != join(gm, "Tom", "old").json()
    gm.request("DELETE", "/seats/2"), gm.post("/invitations", {"renew": True})
    assert refusal(join(gm, "Yann", "key")) == (403, "forbidden")


def test_a_creation_sent_again_makes_one_table(server):
    def create(key):
        return http.post(f"{server.url}/api/tables", json={"name": "A"}, headers={"Idempotency-Key": key}).json()

    before = server.tables.count()
    assert create("one") == create("one") != create("two")
    assert server.tables.count() == before + 2


def test_only_the_gm_lets_a_claim_through(gm):
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    asked = claim(gm, "lea").json()
    assert claim(gm, "lea").json() == asked == {"code": asked["code"], "token": None}
    claim(gm, "Léa", "someone else who has the invitation")
    waiting = gm.get("/claims").json()["claims"]
    [hers, other] = sorted(waiting, key=lambda one: one["id"] != arrivals.hashed(f"claim {SECRET}"))
    assert (hers["name"], hers["code"]) == ("Léa", asked["code"])
    for player in (lea, tom):
        assert player.get("/claims").json() == {"claims": []}
        assert refusal(player.post(f"/claims/{hers['id']}", {"confirm": True})) == (403, "forbidden")
    for _try in range(2):
        assert gm.post(f"/claims/{hers['id']}", {"confirm": True}).status_code == 204
        assert gm.post(f"/claims/{other['id']}", {"confirm": False}).status_code == 204
    assert Seat(gm.url, gm.id, claim(gm, "lea").json()["token"]).get().json()["seat"] == 2
    assert refusal(claim(gm, "Léa", "someone else who has the invitation")) == (403, "forbidden")
    assert names(gm) == ["GM", "Léa", "Tom"]

    gm.post("/seats/2/tokens", {"renew": True})
    assert refusal(claim(gm, "lea")) == (403, "forbidden")


def test_claims_are_few_and_end_with_their_invitation(gm):
    assert refusal(claim(gm, "Nobody")) == (404, "not-found")
    *taken, last = [claim(gm, "GM", f"{SECRET} {n}") for n in range(arrivals.WAITING + 1)]
    assert all(answer.json()["token"] is None for answer in taken)
    assert refusal(last)[1] == "limit"
    gm.post("/invitations", {"renew": True})
    assert gm.get("/claims").json() == {"claims": []}
    assert refusal(claim(gm, "GM", f"{SECRET} 0")) == (403, "forbidden")


def test_signing_out_spares_the_link_just_handed_out(gm):
    lost = gm.seat("Léa")
    found = Seat(gm.url, gm.id, gm.post("/seats/2/tokens", {}).json()["token"])
    gm.post("/seats/2/tokens", {"renew": True, "keep": found.token})
    assert (lost.get().status_code, found.get().status_code) == (401, 200)


def test_a_saved_claim_can_still_be_answered(tmp_path, monkeypatch):
    monkeypatch.setattr("paravent.table.arrivals.time.time", lambda: 0)
    with Tables(tmp_path / "tables.db") as tables:
        session = tables.import_(str(Path(__file__).parents[1] / "table/formats/1-arrivals.jsonl"))
        gm, lea = session.seats()
        session.answer_claim(gm, session.claims(gm)[0]["id"], True)
        assert session.authenticate(session.claim("", "Léa", SECRET)[1]) == lea
