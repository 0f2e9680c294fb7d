"""paravent as the single program that PyInstaller makes: what differs from the installed command."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from paravent import cli
from paravent.base.locale import Messages
from paravent.cli.output import has_keyboard
from paravent.workers import process

_ = Messages(__file__)


def main() -> NoReturn:
    unpacked = Path(__file__).parents[2]
    if sys.argv[1:] == ["--licences"]:
        sys.stdout.buffer.write((unpacked / "licences.txt").read_bytes())
        sys.exit()
    _keep_libraries_to_ourselves(unpacked)
    _keep_font_list()
    try:
        cli.main()
    except SystemExit as ending:
        # A window that a double click opened closes with the program, before its error can be read.
        if ending.code in (1, 2) and not sys.argv[1:] and has_keyboard():
            with suppress(EOFError, KeyboardInterrupt):
                input(_("Press Enter to close."))
        raise


def _keep_libraries_to_ourselves(unpacked: Path) -> None:
    """A browser or cloudflared that inherited the launcher's settings would load our libraries in place of its own."""
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        process.launcher_settings[name] = os.environ.pop(name)
    if sys.platform == "linux":
        process.launcher_settings["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH")
        if "LD_LIBRARY_PATH_ORIG" in os.environ:
            os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG")
    elif sys.platform == "win32":
        import ctypes

        os.add_dll_directory(str(unpacked))  # which, unlike the launcher's way, is not inherited
        ctypes.windll.kernel32.SetDllDirectoryW(None)


def _keep_font_list() -> None:
    """From one start to the next, or each worker's first chart would wait for a search of the computer's fonts."""
    from platformdirs import user_cache_dir

    os.environ["MPLCONFIGDIR"] = user_cache_dir("paravent", appauthor=False)
