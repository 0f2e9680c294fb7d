"""Jobs for workers to import, away from the weight of a test module."""

import os
import sys
import time

from paravent.analysis.drawing import Drawing
from paravent.table.jobs import Job


class Stuck(Job):
    """It tells its process's id, then never ends."""

    def run(self, progress=None):
        progress(os.getpid(), 0)
        time.sleep(600)


class Dying(Job):
    def run(self, progress=None):
        os._exit(9)


class Buggy(Job):
    def run(self, progress=None):
        print("a stray line")
        raise KeyError


class Sketch(Drawing):
    def run(self, progress):
        return b"a chart"


def is_alive(pid):
    if sys.platform == "win32":  # where signal 0 is Ctrl-C
        import _winapi

        try:
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
