"""Who may do and see what, through each route."""

import re
from itertools import islice
from pathlib import Path

import pytest

import paravent.web
from paravent.web.addresses import Reach
from paravent.web.tunnel import DOWNLOADS
from tests.web.characters import SELMA, TROLL
from tests.web.servers import Seat, http, new_table, refusal, serving

SEATED = [
    ("GET", "api", "", None),
    ("GET", "api", "/log", None),
    ("GET", "api", "/events", None),
    ("POST", "api", "/lines", {"line": "d6"}),
    ("POST", "api", "/invitations", {}),
    ("POST", "api", "/seats/1/tokens", {}),
    ("GET", "api", "/claims", None),
    ("POST", "api", "/claims/any", {"confirm": True}),
    ("DELETE", "api", "/seats/2", None),
    ("GET", "ui", "", None),
    ("POST", "ui", "/sheet", {"name": "Selma"}),
    ("POST", "ui", "/layout", {"name": "fish8"}),
    ("POST", "ui", "/draft", {"data": {}}),
    ("POST", "ui", "/questions", {"line": "help"}),
    ("POST", "ui", "/completions", {"line": ""}),
]


@pytest.mark.parametrize(("method", "under", "path", "body"), SEATED)
def test_only_a_token_of_this_table_opens_it(server, gm, method, under, path, body):
    removed = gm.seat("Léa")
    assert gm.request("DELETE", "/seats/2").status_code == 204
    for token in ("guess", gm.invite, new_table(server.url).token, removed.token):
        assert refusal(Seat(server.url, gm.id, token).request(method, path, body, under=under)) == (401, "forbidden")
    in_query = http.request(method, f"{server.url}/{under}/tables/{gm.id}{path}?token={gm.token}", json=body)
    assert refusal(in_query) == (401, "forbidden")


def test_tokens_are_not_stored(server, gm):
    lea = gm.seat("Léa")
    stored = b"".join(path.read_bytes() for path in Path(server.tables.database.path).parent.iterdir())
    assert gm.id.encode() in stored
    assert not any(secret.encode() in stored for secret in (gm.token, gm.invite, lea.token))


def test_what_a_player_may_not_do(gm):
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    lea.play("sheet import", SELMA)
    lea.play("2d6")
    for line in ("set variant a", "as Selma archery", "sheet set Selma hp 1", "sheet give Selma Tom", "undo"):
        assert refusal(tom.send(line)) == (403, "forbidden"), line
    assert refusal(tom.send("sheet import", SELMA)) == (403, "forbidden")
    for method, path in [("POST", "/invitations"), ("POST", "/seats/1/tokens"), ("POST", "/seats/2/tokens")]:
        assert refusal(tom.request(method, path, {"renew": True})) == (403, "forbidden")
    assert refusal(tom.request("DELETE", "/seats/2")) == (403, "forbidden")
    assert len(lea.log()) == 2


def test_secrets_reach_no_other_seat(gm):
    lea, tom = gm.seat("Léa"), gm.seat("Tom")
    lea.play("sheet import", SELMA)
    gm.play("sheet import", TROLL)
    gm.play("secret 1d1000000 dice 765432 # ambush")
    lea.play("secret 1d1000000 dice 654321 # theft")
    gm.play("undo id 3")
    last = gm.play("fight start Selma against Troll")["id"]
    lines = ["log all", "log export csv", "log export markdown", "luck", "sheet list", "fight show", "undo id 4"]
    lines += [
        "sheet show Selma",
        "sheet export Troll",
        "odds as Selma archery",
        "as Selma arch",
        "duel Selma against Troll",
    ]

    def all_seen_by(seat):
        answers = [seat.get("/log"), seat.get(under="ui"), http.get(f"{seat.url}/t/{seat.id}", headers=seat.headers)]
        answers += [seat.post("/questions", {"line": line}, under="ui") for line in lines]
        answers += [seat.post("/sheet", {"name": name}, under="ui") for name in ("Selma", "Troll")]
        answers += [seat.post("/completions", {"line": "as Selma ar"}, under="ui")]
        answers += [seat.send(line) for line in lines if seat is tom]
        with seat.events(after=0) as events:
            return " ".join(answer.text for answer in answers) + str(list(islice(events, last)))

    secrets = ["765432", "ambush", "654321", "theft", "ferryman", "goats", "9173", "archery"]
    for seat, known in ((gm, secrets), (lea, ["654321", "theft", "ferryman", "archery"]), (tom, [])):
        seen = all_seen_by(seat)
        assert [word for word in secrets if re.search(rf"\b{word}\b", seen)] == known


def test_no_line_reads_or_writes_a_file_of_the_server(server, gm, tmp_path):
    sheet, target = tmp_path / "selma.toml", tmp_path / "written.csv"
    sheet.write_text(SELMA)
    gm.play("sheet import", TROLL)
    for line in (
        f"sheet import {sheet}",
        f"ruleset import {sheet}",
        f"sheet export Troll {target}",
        f"log export {target}",
    ):
        assert refusal(gm.send(line)) == (403, "forbidden")
        assert http.post(f"{server.url}/api/lines", json={"line": line}).is_client_error
    assert not target.exists()


def test_a_link_to_the_lab_cannot_play_a_line(gm):
    for line in ("2d6", "secret 2d6", "set variant a", "undo", "sheet new Tom"):
        assert refusal(gm.post("/questions", {"line": line}, under="ui")) == (422, "usage")
    assert gm.log() == []


def test_another_site_cannot_drive_the_server(server, gm):
    before, address = server.tables.count(), f"{server.url}/api/tables"
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert refusal(http.post(address, json={"name": "A"}, headers={"Origin": origin})) == (403, "forbidden")
        assert "access-control-allow-origin" not in http.options(address, headers={"Origin": origin}).headers
    rebound = {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}
    assert refusal(http.post(address, json={"name": "A"}, headers=rebound)) == (403, "forbidden")
    assert http.post(address, content='{"name": "A"}', headers={"Content-Type": "text/plain"}).status_code == 400
    assert server.tables.count() == before
    assert gm.send("d6", headers={"Origin": server.url}).status_code == 200


def test_behind_a_proxy_links_bear_its_address(tmp_path):
    with serving(tmp_path / "tables.db", url="https://dice.example") as server:
        gm = new_table(server.url)
        for headers in ({"Origin": "https://dice.example"}, {"Origin": "https://dice.example", "Host": "dice.example"}):
            assert gm.post("/invitations", {}, headers=headers).json()["link"].startswith("https://dice.example/t/")


def test_when_shared_a_link_made_on_loopback_bears_the_networks_address(monkeypatch):
    monkeypatch.setattr("paravent.web.addresses.lan_addresses", lambda: ["192.168.1.20"])
    assert Reach("0.0.0.0").for_others("http://127.0.0.1:8468") == "http://192.168.1.20:8468"
    assert Reach("0.0.0.0").for_others("http://10.0.0.3:8468") == "http://10.0.0.3:8468"
    assert Reach().for_others("http://localhost:8468") == "http://localhost:8468"


@pytest.mark.parametrize("path", ["/", "/t/any", "/healthz", "/nothing", "/static/app/home.js"])
def test_every_answer_has_the_security_policy(server, path):
    policy = http.get(server.url + path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "unsafe" not in policy


def test_the_pages_name_no_game_and_no_other_site():
    from paravent.systems import INSTALLED

    games = "|".join(system.word.en for system in INSTALLED if not re.fullmatch(r"d\d+", system.word.en))
    for path in Path(paravent.web.__file__).parent.rglob("*"):
        if path.suffix in (".py", ".js", ".css", ".html") and "vendor" not in path.parts:
            text = path.read_text("utf-8").replace(DOWNLOADS, "")  # a link for the host, from which nothing loads
            assert not re.search(rf"{games}|https?://(?!www\.w3\.org|[\[{{])", text, re.IGNORECASE), path
