"""Cloudflare's quick tunnel: finding `cloudflared`, reading its address, and making sure that it ends with us."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from tempfile import TemporaryDirectory

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.web.addresses import LOOPBACK, origin_of

_ = Messages(__file__)

PATIENCE = 45  # seconds
DOWNLOADS = "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/"
INSTALL = {"win32": "winget install --id Cloudflare.cloudflared", "darwin": "brew install cloudflared"}

# In the box that announces it: an error may name api.trycloudflare.com.
_ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s")
_CONNECTED = re.compile(r"Registered tunnel connection|Connection \S+ registered")
# The shell becomes the program, beside a reader of our pipe. However we end, the pipe closes and both are killed.
_TIED = 'exec 3<&0; (read line <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-'


def program() -> str | None:
    """Also beside our own program, and where installers put it: a running process never sees its PATH grow."""
    installed = [Path(os.environ.get("PROGRAMFILES(X86)", "/"), "cloudflared"), "/opt/homebrew/bin", "/usr/local/bin"]
    folders = os.pathsep.join(map(str, [*os.get_exec_path(), Path(sys.executable).parent, *installed]))
    return shutil.which("cloudflared", path=folders) or shutil.which("cloudflared-windows-amd64", path=folders)


def required() -> str:
    if found := program():
        return found
    message = _("Playing far apart needs the free program “cloudflared”. Get it from {address}", address=DOWNLOADS)
    raise ParaventError(Code.NOT_FOUND, message)


class Tunnel:
    """To a port on loopback. `ended` is called on another thread, once the program has stopped for any reason."""

    def __init__(self, port: int, ended: Callable[[], object]) -> None:
        found = required()
        self._address = Future[str]()
        # The user's own settings could send the tunnel's visitors to some other service of theirs.
        self._folder = TemporaryDirectory(prefix="paravent-", ignore_cleanup_errors=True)
        settings = Path(self._folder.name, "config.yml")
        settings.write_text("no-autoupdate: true\n", encoding="ascii")
        command = [found, "tunnel", "--config", str(settings), "--no-autoupdate", "--url", origin_of(LOOPBACK, port)]
        try:
            self._process = _start_tied(command)
        except OSError as problem:
            self._folder.cleanup()
            raise _failed(str(problem.strerror)) from None
        threading.Thread(target=self._follow, args=(ended,), daemon=True, name="paravent-tunnel").start()

    def address(self) -> str:
        """Wait until it is connected."""
        try:
            return self._address.result(PATIENCE)
        except TimeoutError:
            raise _failed(_("no connection after {seconds} seconds", seconds=PATIENCE)) from None
        except EOFError as last_words:
            raise _failed(str(last_words)) from None

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.stdin.close()
        self._process.wait()
        self._folder.cleanup()

    def _follow(self, ended: Callable[[], object]) -> None:
        """To the end, or the program would stall on a full pipe."""
        assert self._process.stdout
        address, last = "", ""
        with self._process.stdout as lines:
            for line in lines:
                last = line.strip() or last
                if found := _ADDRESS.search(line):
                    address = found[1]
                elif address and _CONNECTED.search(line) and not self._address.done():
                    self._address.set_result(address)
        if not self._address.done():
            self._address.set_exception(EOFError(last))
        ended()


def _failed(why: str) -> ParaventError:
    message = _(
        "The tunnel did not open. Check that this computer is online, and try again. (cloudflared: {why})",
        why=shortened(why, 200),
    )
    return ParaventError(Code.CONFLICT, message)


def _start_tied(command: list[str]) -> "subprocess.Popen[str]":
    """A process that does not outlive this one, even if this one is killed."""
    process = subprocess.Popen(
        command if sys.platform == "win32" else ["/bin/sh", "-c", _TIED, "sh", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        start_new_session=True,  # a group of its own, which is all that `kill 0` reaches
    )
    _join_job(process.pid)
    return process


def _join_job(pid: int) -> None:
    """Windows kills a job's processes when its last handle closes, and ours stays open for as long as we run."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, on 64 bits
        limits[4] = 0x2000  # LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        process = HANDLE(kernel.OpenProcess(0x0101, False, pid))  # PROCESS_SET_QUOTA | PROCESS_TERMINATE
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
