"""The `paravent` command."""

import atexit
import gc
import sys
from collections.abc import Sequence
from typing import NoReturn


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    if getattr(sys, "frozen", False):
        from paravent.workers.process import serve_if_asked

        serve_if_asked()
    # Searching what imports make for garbage, as they go and again at exit, would take a quarter of a roll's time.
    gc.disable()
    from paravent.cli import app

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    app.main(arguments)
