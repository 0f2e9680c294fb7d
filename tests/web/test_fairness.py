import threading
from concurrent.futures import ThreadPoolExecutor

from paravent.notation.macros import Macros
from tests.web.servers import new_table, serving


def test_a_seat_stuck_in_its_macros_stops_no_other_seat_or_table(db, monkeypatch):
    stuck, freed, expand = threading.Event(), threading.Event(), Macros.expand

    def slowly(macros, text):
        if text.startswith("aaa"):
            stuck.set()
            assert freed.wait(20)
        return expand(macros, text)

    monkeypatch.setattr(Macros, "expand", slowly)
    with serving(db) as server, ThreadPoolExecutor(40) as senders:
        gm, other = new_table(server.url), new_table(server.url)
        player = gm.seat("Ana")
        player.play("macro add (a|aa)+$ 1d6 True")
        slow = [senders.submit(player.play, "aaa") for _line in range(40)]
        try:
            assert stuck.wait(20)
            assert (other.play("2d6")["id"], gm.play("2d6")["id"]) == (1, 2)
            assert not any(line.done() for line in slow)
        finally:
            freed.set()
        assert sorted(line.result()["id"] for line in slow) == list(range(3, 43))
