"""The tables just made, so that a request sent again makes no second one."""

import time
from collections.abc import Callable, Hashable
from threading import Lock

LIFETIME = 3_600  # seconds
MOST = 1_000


class Creations:
    """In memory alone, since an answer holds the GM's token. A table made twice across a restart harms nobody."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, tuple[float, dict[str, str]]] = {}
        self._lock = Lock()

    def once(self, request: Hashable, create: Callable[[], dict[str, str]]) -> dict[str, str]:
        with self._lock:
            now = time.monotonic()
            self._answers = {key: kept for key, kept in list(self._answers.items())[-MOST:] if kept[0] > now}
            if request not in self._answers:
                self._answers[request] = now + LIFETIME, create()
            return self._answers[request][1]
