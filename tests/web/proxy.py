"""A bad network, on loopback: the server gets every request, and its answers are dropped, hung or late."""

import re
import socket
import threading
from contextlib import suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer
from typing import NamedTuple

ACTS = r"^(POST|DELETE) /api/"  # every request that may change something


class Sent(NamedTuple):
    request: str  # like "POST /api/tables"
    key: str | None
    body: bytes


class _Relay(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            if first := self.rfile.readline():
                self._relay(first)

    def _relay(self, first):
        proxy, headers = self.server, parse_headers(self.rfile)
        body = self.rfile.read(int(headers.get("Content-Length", 0)))
        fate = proxy.fate_of(Sent(first.decode().rpartition(" ")[0], headers["Idempotency-Key"], body))
        if fate == "down":
            return
        del headers["Connection"]
        head = "".join(f"{name}: {value}\r\n" for name, value in [*headers.items(), ("Connection", "close")])
        with socket.create_connection(("127.0.0.1", proxy.target)) as upstream:
            proxy.open.append(upstream)
            upstream.sendall(first + head.encode("latin-1") + b"\r\n" + body)
            chunk = upstream.recv(65_536)
            if fate == "drop":
                # Cut in the middle: Chromium would itself send again a request that got no byte at all.
                self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{")
                return
            proxy.closing.wait(None if fate == "hang" else fate)
            while proxy.buffering and (more := upstream.recv(65_536)):
                chunk += more
            while chunk:
                self.wfile.write(chunk)
                chunk = upstream.recv(65_536)


class Proxy(ThreadingTCPServer):
    """Each fault strikes the next `times` requests whose method and path match `pattern`."""

    daemon_threads = True
    request_queue_size = 64
    buffering = False  # every answer is held back until it ends, as a quick tunnel holds a stream

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target, self.url = int(url.rpartition(":")[2]), f"http://127.0.0.1:{self.server_address[1]}"
        self.sent, self.open, self.closing = [], [], threading.Event()
        self._faults, self._down, self._lock = [], False, threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def drop(self, pattern=ACTS, times=1):
        self._faults += [(pattern, "drop")] * times

    def hang(self, pattern=ACTS, times=1):
        self._faults += [(pattern, "hang")] * times

    def delay(self, seconds, pattern=ACTS, times=1):
        self._faults += [(pattern, seconds)] * times

    def cut(self):
        """Nothing gets through until `mend`, and the streams end."""
        self._down = True
        while self.open:
            with suppress(OSError):
                self.open.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._faults, self._down = [], False

    def acts(self):
        return [sent for sent in self.sent if re.search(ACTS, sent.request)]

    def fate_of(self, sent):
        with self._lock:
            if self._down:
                return "down"
            self.sent.append(sent)
            for fault in self._faults:
                if re.search(fault[0], sent.request):
                    self._faults.remove(fault)
                    return fault[1]
            return 0

    def __exit__(self, *_raised):
        self.closing.set()
        self.shutdown()
        self.cut()
        self.server_close()
