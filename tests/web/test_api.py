from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from tests.web.characters import SELMA
from tests.web.servers import Seat, http, new_table, refusal


def test_a_line_is_answered_and_logged(gm):
    lea = gm.seat("Léa")
    result = lea.play("fish8 4 vs 5 dice 2,4,7,8,3 # the wall")
    assert (result["total"], result["outcome"], result["label"], result["id"]) == (6, "yes", "the wall", 1)
    [entry] = gm.log()
    assert (entry["who"], entry["total"], entry["typed"]) == ("Léa", 6, True)


def test_the_log_is_paged(gm):
    for _ in range(5):
        gm.play("1d6")
    assert [entry["id"] for entry in gm.get("/log?after=1&limit=3").json()["entries"]] == [2, 3, 4]
    assert gm.get(f"/log?after={10**30}&limit={10**30}").json() == {"entries": []}
    assert refusal(gm.get("/log?after=-1")) == refusal(gm.get("/log?limit=x")) == (422, "usage")


def test_a_refused_line_points_at_its_fault_and_changes_nothing(gm):
    answer = gm.send("fish8 4 vs 5 bonnus 1")
    assert refusal(answer) == (422, "unknown-word")
    assert answer.json()["error"]["at"] == [13, 19]
    assert refusal(gm.send("undo")) == (409, "conflict")
    assert refusal(gm.send("1+" * 2001)) == (422, "limit")
    assert gm.log() == []


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        (b"", (400, "usage")),
        (b"{", (400, "usage")),
        (b"[]", (400, "usage")),
        (b"\xff\xfe\xfa", (400, "usage")),
        (b"[" * 100_000, (400, "usage")),
        (b'{"line": ' + b"9" * 5_000 + b"}", (400, "usage")),
        (b"{}", (422, "missing")),
        (b'{"line": 3}', (422, "usage")),
        (b'{"line": "d6", "lien": 1}', (422, "usage")),
        (b'{"line": "d6 # \\ud800"}', (422, "syntax")),
        (b'{"line": "d6 # \\u0000"}', (422, "syntax")),
        (b'{"line": "sheet import", "file": {"base64": "!"}}', (422, "file")),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_body_of_the_wrong_shape_gets_the_error_object(gm, body, refused):
    headers = gm.headers | {"Content-Type": "application/json"}
    assert refusal(http.post(f"{gm.url}/api/tables/{gm.id}/lines", content=body, headers=headers)) == refused


def test_unknown_addresses_get_the_error_object(server, gm):
    assert refusal(http.get(f"{server.url}/api/nothing")) == (404, "not-found")
    assert refusal(http.put(f"{server.url}/api/tables")) == (405, "usage")
    assert refusal(Seat(server.url, "0" * 24, gm.token).get()) == (404, "not-found")
    assert refusal(http.get(f"{server.url}/static/%2e%2e/app.py")) == (404, "not-found")
    assert http.get(f"{server.url}/static/a%00b").status_code == 404


def test_a_refused_table_is_not_half_made(server):
    before = server.tables.count()
    for body in ({"name": " "}, {"name": "A", "system": "fish9"}, {"name": "A", "gm": "x" * 61}):
        assert refusal(http.post(f"{server.url}/api/tables", json=body))[0] in (404, 422)
    assert server.tables.count() == before


def test_a_retried_line_is_played_once(gm):
    key = {"Idempotency-Key": "first"}
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _n: gm.play("20d100", headers=key), range(6)))
    assert len({(answer["id"], answer["text"]) for answer in answers}) == 1
    assert refusal(gm.send("1d6", headers=key)) == (409, "conflict")
    assert gm.seat("Léa").play("20d100", headers=key)["id"] == 2


def test_an_upload_is_read_as_people_save_it(gm):
    lea = gm.seat("Léa")
    assert lea.play("sheet import", SELMA.replace("\n", "\r\n").encode("utf-16"))["counters"] == {"hp": 11}
    assert "Owes the ferryman." in lea.play("sheet export Selma")["file"]["content"]


def test_odds_come_from_a_worker_with_the_tables_rules(gm):
    assert gm.play("odds 2d6 vs 7")["success"] == "7/12"
    gm.play("set variant a")
    assert "yes-and" not in gm.play("odds fish8 4 vs 5")["outcomes"]
    assert refusal(gm.send("odds fish8 4 vs")) == (422, "missing")


def test_lines_with_no_table(server):
    def send(line):
        return http.post(f"{server.url}/api/lines", json={"line": line})

    assert send("2d6 vs 7 dice 3,4").json()["success"] is True
    assert send("odds 1d4").json()["mean"] == "5/2"
    assert "Fish8" in send("help").json()["text"]
    assert send("fish8 2 vs 3 variant b dice 8,1").json()["outcome"] == "yes"  # nobody could answer a choice
    assert refusal(send("set variant a")) == (422, "usage")


@pytest.mark.parametrize(
    ("headers", "verdict"),
    [
        ({}, "SUCCESS"),
        ({"Accept-Language": "de-DE,fr-CH;q=0.9,en;q=0.8"}, "RÉUSSITE"),
        ({"Accept-Language": "fr;q=0.2, EN"}, "SUCCESS"),
        ({"Accept-Language": "en", "Cookie": "a=b; paravent-language=fr"}, "RÉUSSITE"),
    ],
)
def test_the_language_is_the_readers(gm, headers, verdict):
    assert gm.play("d6 vs 1", headers=headers)["display"]["verdict"] == verdict


def test_a_tables_own_language_wins(gm):
    gm.play("set language fr")
    assert gm.play("d6 vs 1", headers={"Accept-Language": "en"})["display"]["verdict"] == "RÉUSSITE"


def test_a_renewed_invitation_ends_the_old_one(server, gm):
    lea = gm.seat("Léa")
    new = gm.post("/invitations", {"renew": True}).json()
    assert new["link"] == f"{server.url}/t/{gm.id}#invite={new['invite']}"
    assert new["qr"].startswith("data:image/svg+xml")
    old = http.post(f"{server.url}/api/tables/{gm.id}/seats", json={"invite": gm.invite, "name": "Tom"})
    assert refusal(old) == (403, "forbidden")
    gm.invite = new["invite"]
    gm.seat("Tom")
    assert [seat["name"] for seat in lea.get().json()["seats"]] == ["GM", "Léa", "Tom"]


def test_a_seat_is_taken_up_again_on_another_device(server, gm):
    lea = gm.seat("Léa")
    link = urlsplit(gm.post("/seats/1/tokens", {}).json()["link"])
    assert not link.query
    assert Seat(server.url, gm.id, link.fragment.removeprefix("token=")).get().json()["seat"] == 1
    found = Seat(server.url, gm.id, gm.post("/seats/2/tokens", {"renew": True}).json()["token"])
    assert found.play("d6")["who"] == "Léa"
    assert refusal(lea.get()) == (401, "forbidden")


def test_the_labs_files(server):
    def ask(line, format):
        return http.post(f"{server.url}/ui/questions", json={"line": line, "format": format})

    assert ask("compare 2d6 or 1d12", "png").content.startswith(b"\x89PNG")
    assert "2,0.5" in ask("odds 1d2", "csv").text
    assert refusal(ask("help", "png")) == (422, "usage")


def test_the_description_lists_the_public_routes_only(server):
    paths = http.get(f"{server.url}/openapi.json").json()["paths"]
    assert sorted(f"{method.upper()} {path}" for path in paths for method in paths[path]) == [
        "DELETE /api/tables/{id}/seats/{number}",
        "GET /api/tables/{id}",
        "GET /api/tables/{id}/claims",
        "GET /api/tables/{id}/events",
        "GET /api/tables/{id}/log",
        "GET /healthz",
        "POST /api/lines",
        "POST /api/tables",
        "POST /api/tables/{id}/claims",
        "POST /api/tables/{id}/claims/{claim}",
        "POST /api/tables/{id}/invitations",
        "POST /api/tables/{id}/lines",
        "POST /api/tables/{id}/seats",
        "POST /api/tables/{id}/seats/{number}/tokens",
    ]


def test_a_bug_is_an_error_object_and_the_next_line_works(server, monkeypatch, caplog):
    gm = new_table(server.url)
    with monkeypatch.context() as patch:
        patch.setattr("paravent.table.session.Session.steps", lambda *_given: 1 / 0)
        assert refusal(gm.send("d6")) == (500, "internal")
    assert "ZeroDivisionError" in caplog.text
    assert gm.token not in caplog.text
    assert gm.play("d6")["id"] == 1
