"""The `serve` command."""

import os
import re
import signal
import socket
import subprocess
import sys
import time

import pytest

from paravent.cli.serve import _show_shared
from tests.web.servers import Process, Seat, http, new_table


def refused(*flags):
    done = subprocess.run(
        [sys.executable, "-m", "paravent", "serve", *flags], capture_output=True, encoding="utf-8", timeout=60
    )
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


def test_a_port_in_use_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = refused("--port", str(port))
    assert said == f"✗ Port {port} is already in use. Stop what uses it, or pick another with “--port”.\n"


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--url", "https://dice.example/paravent"], "no path"), (["--share", "--host", "127.0.0.1"], "leave out")],
)
def test_flags_that_cannot_work(flags, said):
    assert said in refused(*flags)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a shell; tests/program stops it there")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_opens_the_gms_link_and_stops_cleanly_with_streams_open(tmp_path, stop):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o755)
    with Process(
        tmp_path / "tables.db", "--open", "--table", "Salt", env=os.environ | {"BROWSER": str(browser)}
    ) as server:
        assert server.url.startswith("http://127.0.0.1:")
        link, id, token = re.search(r"http\S+/t/(\w+)#token=(\S+)", server.process.stdout.readline()).group(0, 1, 2)
        gm = Seat(server.url, id, token)
        assert gm.play("set variant a")["who"] == "GM"
        deadline = time.monotonic() + 30
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        secret = re.search(r"/#host=(\S+)", server.process.stdout.readline())[1]
        assert opened.read_text() == f"{link}&host={secret}\n"
        with gm.events() as events:
            server.process.send_signal(stop)
            assert list(events) == []
        assert server.process.wait(20) == 0
    assert not (tmp_path / "tables.db-wal").exists()


def test_what_was_answered_outlives_a_killed_server(tmp_path):
    with Process(tmp_path / "tables.db") as server:
        lea = new_table(server.url).seat("Léa")
        key = {"Idempotency-Key": "before the crash"}
        rolled = lea.play("9d100", headers=key)
        server.stop(kill=True)
        server.start()
        assert lea.play("9d100", headers=key)["text"] == rolled["text"]
        assert len(lea.log()) == 1
        assert http.get(f"{server.url}/healthz").status_code == 200


def test_sharing_shows_the_address_and_its_qr_code(monkeypatch, capsys):
    monkeypatch.setattr("paravent.web.addresses.lan_addresses", lambda: ["192.168.1.20"])
    _show_shared(8468)
    shown = capsys.readouterr().out
    assert "http://192.168.1.20:8468" in shown
    assert shown.count("█") > 100
