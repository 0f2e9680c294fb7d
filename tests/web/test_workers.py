import socket
import time

from tests.workers.jobs import Stuck, is_alive


def test_rolls_go_on_during_a_study_which_stops_when_its_asker_leaves(server, gm, monkeypatch):
    pids, run = [], server.workers.run
    monkeypatch.setattr(server.workers, "run", lambda job, who: run(Stuck(*job), lambda pid, _n: pids.append(pid)))

    def wait_until(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as asker:
        head = "POST /api/lines HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 17"
        asker.sendall(f'{head}\r\n\r\n{{"line": "study"}}'.encode())
        wait_until(lambda: pids)
        assert gm.play("d6")["id"] == 1
        assert is_alive(pids[0])
    wait_until(lambda: not is_alive(pids[0]))
