"""What only the host may do: let players in, and keep the tables. Every address used here is on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest

from paravent.web import backups, host
from paravent.web.limits import Limits, Pace
from tests.web import cloudflared
from tests.web.browsers import LAN_NAME, LAPTOP, agree, device, press, serious_faults
from tests.web.servers import Process, Seat, http, new_table, refusal, serving

ROOM = "127.0.0.2"  # stands for this computer's address on the Wi-Fi
HEAVY = {"line": "odds 3d6 vs 10"}

posix = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for cloudflared is started by a shell")
linux = pytest.mark.skipif(sys.platform != "linux", reason="other systems have one loopback address, and no /proc")


@pytest.fixture
def service(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", cloudflared.install(tmp_path))
    monkeypatch.setattr("paravent.web.addresses.lan_addresses", lambda: [ROOM])
    with serving(tmp_path / "tables.db", Limits(address=Pace(20, 1))) as started:
        yield started


def as_host(service, method, path="", **more):
    headers = {"Paravent-Host": service.doors.secret} | more.pop("headers", {})
    return http.request(method, f"{service.url}/host{path}", headers=headers, **more)


def soon(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    with suppress(FileNotFoundError, ProcessLookupError), open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
        return status.read().rpartition(")")[2].split()[0] == "Z"
    return True


def test_no_route_of_the_hosts_opens_to_anyone_else(service):
    gm = new_table(service.url)
    for route in host.router.routes:
        (method,), address = route.methods, service.url + route.path.format(id=gm.id)
        relayed = {"Paravent-Host": service.doors.secret, "X-Forwarded-For": "203.0.113.7"}
        elsewhere = {"Paravent-Host": service.doors.secret, "Origin": "https://other.example"}
        for headers in ({}, gm.headers, {"Paravent-Host": "é".encode()}, relayed, elsewhere):
            assert http.request(method, address, headers=headers).status_code in (403, 429), (route.path, headers)
        service.by_address._clear_at.clear()
    assert service.reach.private
    assert service.doors.secret not in http.get(service.url).text
    assert "/host" not in http.get(f"{service.url}/openapi.json").text


def test_a_public_server_has_no_host_and_no_backups(tmp_path):
    with serving(tmp_path / "tables.db", url="https://dice.example") as public:
        assert refusal(http.get(f"{public.url}/host", headers={"Paravent-Host": ""})) == (403, "forbidden")
        assert public.backups.folder is None


@linux
def test_the_room_opens_and_shuts_with_no_restart(service):
    gm, room = new_table(service.url), service.url.replace("127.0.0.1", ROOM)
    for _twice in range(2):
        assert as_host(service, "PUT", "/room").json()["room"] == [room]
    assert gm.post("/invitations", {}).json()["link"].startswith(f"{room}/t/")
    lea = gm.at(room).seat("Léa")
    with lea.events() as events:
        gm.play("2d6")
        assert next(events)["id"] == 1
        assert as_host(service, "DELETE", "/room").json()["room"] == []
        with pytest.raises(httpx.TransportError):
            list(events)
    with pytest.raises(httpx.ConnectError):
        lea.get()
    assert gm.get().status_code == 200


def test_a_room_needs_a_network(service, monkeypatch):
    monkeypatch.setattr("paravent.web.addresses.lan_addresses", list)
    assert "no network" in as_host(service, "PUT", "/room").json()["error"]["message"]


@linux
def test_a_tunnel_lets_in_players_and_little_else(service, tmp_path):
    gm, far = new_table(service.url), cloudflared.relayed()
    assert as_host(service, "PUT", "/tunnel").json()["tunnel"] == cloudflared.ADDRESS
    pid, end = cloudflared.started(tmp_path)
    assert as_host(service, "PUT", "/tunnel").is_success
    assert cloudflared.started(tmp_path)[0] == pid
    assert gm.post("/invitations", {}).json()["link"].startswith(f"{cloudflared.ADDRESS}/t/")

    lea, secret = gm.at(end).seat("Léa"), {"Paravent-Host": service.doors.secret}
    assert lea.play(HEAVY["line"], headers=far | {"Origin": cloudflared.ADDRESS})["text"]
    assert http.post(f"{end}/api/lines", json={"line": "2d6"}, headers=far).is_success
    for url, headers in ((end, far), (end, secret), (service.url, {})):
        assert http.get(f"{url}/host", headers=headers).status_code == 403
        for path, body in (
            ("api/tables", {"name": "Mine"}),
            ("api/lines", HEAVY),
            ("ui/trials", {"file": "", "line": ""}),
        ):
            assert refusal(http.post(f"{url}/{path}", json=body, headers=headers)) == (403, "forbidden")
    assert lea.post("/trials", {"file": "", "line": ""}, under="ui", headers=far).status_code not in (403, 404)
    assert http.post(f"{service.url}/api/tables", json={"name": "Mine"}, headers=secret).is_success

    assert as_host(service, "DELETE", "/tunnel").json()["tunnel"] is None
    assert has_ended(pid)
    assert http.get(service.url, headers=far).status_code == 403
    assert new_table(service.url).id


@posix
def test_limits_count_by_visitor(service, tmp_path):
    as_host(service, "PUT", "/tunnel")
    _pid, end = cloudflared.started(tmp_path)

    def roll(visitor):
        return http.post(f"{end}/api/lines", json={"line": "d6"}, headers=cloudflared.relayed(visitor)).status_code

    assert [roll(f"2001:db8::{n + 1}") for n in range(21)] == [200] * 20 + [429]
    assert roll("203.0.113.8") == 200


@posix
def test_a_tunnel_that_fails_or_ends_is_shut(service, tmp_path):
    (tmp_path / "offline").touch()
    assert "no such host" in as_host(service, "PUT", "/tunnel").json()["error"]["message"]
    assert new_table(service.url).id
    (tmp_path / "offline").unlink()
    assert as_host(service, "PUT", "/tunnel").is_success
    os.kill(cloudflared.started(tmp_path)[0], signal.SIGTERM)
    soon(lambda: as_host(service, "GET").json()["tunnel"] is None)


def test_it_says_how_to_get_cloudflared(service, monkeypatch):
    monkeypatch.setattr("paravent.web.tunnel.program", lambda: None)
    page = as_host(service, "GET").json()["install"]["page"]
    assert page in as_host(service, "PUT", "/tunnel").json()["error"]["message"]


@linux
@pytest.mark.parametrize("kill", [False, True])
def test_the_tunnel_stops_with_the_server(tmp_path, kill):
    env = os.environ | {"PATH": cloudflared.install(tmp_path), "TMPDIR": str(tmp_path)}
    with Process(tmp_path / "tables.db", "--tunnel", env=env) as server:
        assert next(line for line in server.process.stdout if "internet" in line).endswith(f"{cloudflared.ADDRESS}\n")
        assert "Cloudflare" in server.process.stdout.readline()
        pid, _end = cloudflared.started(tmp_path)
        assert not has_ended(pid)
        server.stop(kill=kill)
        soon(lambda: has_ended(pid))


@posix
def test_opened_twice_it_shows_the_running_one_which_a_button_stops(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    command = [sys.executable, "-m", "paravent", "serve", "--db", str(tmp_path / "tables.db"), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as first:
        try:
            link, url, secret = re.search(
                r"(http\S+)/#host=(\S+)", first.stdout.readline() + first.stdout.readline()
            ).group(0, 1, 2)
            (note,) = tmp_path.glob("*.host")
            assert note.stat().st_mode & 0o077 == 0
            env = os.environ | {"BROWSER": str(browser)}
            second = subprocess.run([*command, "--open"], capture_output=True, text=True, env=env, timeout=60)
            assert (second.returncode, opened.read_text()) == (0, f"{link}\n")
            assert "already running" in second.stdout
            assert http.post(f"{url}/host/stop", headers={"Paravent-Host": secret}).status_code == 204
            assert first.wait(20) == 0
            assert not note.exists()
        finally:
            first.kill()


def test_the_host_opens_exports_deletes_and_imports_a_table(service):
    gm = new_table(service.url)
    gm.play("2d6")
    assert [table["name"] for table in as_host(service, "GET", "/tables").json()["tables"]] == ["The Salt Road"]
    token = as_host(service, "POST", f"/tables/{gm.id}/seat").json()["path"].partition("#token=")[2]
    assert Seat(service.url, gm.id, token).get().json()["seat"] == gm.get().json()["seat"]

    export = as_host(service, "POST", f"/tables/{gm.id}/export").content
    assert refusal(as_host(service, "POST", "/tables", content=export)) == (409, "conflict")
    assert "cut short" in as_host(service, "POST", "/tables?name=Cut", content=export.rpartition(b'{"end')[0]).text
    large = export + (b" " * 1000 + b"\n") * 4000
    assert http.post(f"{service.url}/api/lines", content=large).status_code == 413
    twice = [
        as_host(service, "POST", "/tables?name=Copy", content=large, headers={"Idempotency-Key": "k"}) for _ in "12"
    ]
    assert twice[0].json()["id"] == twice[1].json()["id"] != gm.id

    assert [as_host(service, "DELETE", f"/tables/{gm.id}").status_code for _twice in range(2)] == [204, 204]
    assert gm.get().status_code == 404
    (backup,) = service.backups.folder.iterdir()
    assert as_host(service, "POST", "/tables", content=backup.read_bytes()).json()["id"] == gm.id
    assert len(gm.log()) == 1


def test_a_few_backups_are_kept_of_what_has_changed(service):
    gm, kept = new_table(service.url, name="../Salt: road?"), service.backups
    gm.play("2d6")
    for day in range(1, 9):
        kept.save(gm.id, "../Salt: road?", f"2020-03-0{day}T12:00:00+00:00")
        (path,) = kept.folder.glob(f"Salt-road-2020-03-0{day}-*")
        os.utime(path, (day, day))
    kept.save_changed()
    files = sorted(kept.folder.iterdir())
    assert len(files) == backups.KEPT
    assert "2020-03-05" in files[0].name
    assert "2020-03" not in files[-1].name
    later = int(time.time()) + 5
    os.utime(files[-1], (later, later))
    kept.save_changed()
    assert files[-1].stat().st_mtime == later


def test_a_table_that_cannot_be_backed_up_is_not_deleted(service):
    gm = new_table(service.url)
    gm.play("2d6")
    service.backups.folder.touch()
    service.backups.save_changed()
    assert "No backup" in as_host(service, "GET", "/tables").json()["backups"]["problem"]
    assert not as_host(service, "DELETE", f"/tables/{gm.id}").is_success
    assert len(gm.log()) == 1


@linux
def test_a_new_browser_and_a_new_address_lose_nothing(service, browser, faults):
    gm = new_table(service.url)
    lea = gm.seat("Léa")
    page = device(browser, faults, LAPTOP)
    page.goto(f"{service.url}/#host={service.doors.secret}")
    press(page, re.compile("^The Salt Road"))
    page.locator("#tabs [data-tab=seats]").click()
    press(page, "Players far away")
    press(page, "Open the tunnel")
    box = page.get_by_label("Invitation link")
    assert box.input_value().startswith(f"{cloudflared.ADDRESS}/t/")
    press(page, "Players in this room")
    page.locator("#no-connection").wait_for()
    link = box.input_value()
    assert link.startswith(f"http://{ROOM}:")
    assert serious_faults(page) == []

    phone = device(browser, faults)
    phone.goto(link.replace(ROOM, LAN_NAME))
    phone.get_by_label("Your name").fill("léa")
    press(phone, "Take a seat")
    press(phone, "That’s me")
    press(page, "Confirm")
    phone.locator("#main").wait_for()
    token = phone.evaluate("JSON.parse(localStorage['paravent:seats'])")[gm.id]["token"]
    assert Seat(service.url, gm.id, token).get().json()["seat"] == lea.get().json()["seat"]
    phone.close()

    page.goto(f"{service.url}/#host=stale")  # which spoils nothing
    press(page, "Export or delete “The Salt Road”")
    with page.expect_download() as saved:
        press(page, "Export with secrets")
    press(page, "Export or delete “The Salt Road”")
    press(page, "Delete the table")
    agree(page)
    page.locator("#known li").wait_for(state="detached")
    page.locator("#known input[type=file]").set_input_files(saved.value.path())
    page.locator("#known li").wait_for()
    assert serious_faults(page) == []
