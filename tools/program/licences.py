"""The notices that must travel with what the single program bundles."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions, packages_distributions
from pathlib import Path

_NOTICE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)
_PINS = Path(__file__).parents[2] / "requirements" / "run.txt"


def tools_only() -> list[str]:
    """The modules that are installed to build and test it, which a dependency may import if it finds them."""
    needed = {"paravent", *re.findall(r"^[\w-]+", _PINS.read_text(), re.MULTILINE)}
    return [
        module
        for module, names in packages_distributions().items()
        if not needed & {re.sub("[._]", "-", name.lower()) for name in names} and "pyi" not in module.lower()
    ]


def text(bundled: list[Path]) -> str:
    parts = [*_packages(set(bundled)), _python(), *_system_libraries(bundled)]
    return "\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{notice}" for title, notice in parts)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _packages(bundled: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(distributions(), key=lambda one: (one.name != "paravent", one.name.lower())):
        files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name == "pyinstaller" or bundled.intersection(files):  # the launcher is PyInstaller's
            notices = [_read(file) for file in files if _NOTICE.match(file.name)]
            if not notices:
                sys.exit(f"{package.name} is bundled, and its licence was not found.")
            yield f"{package.name} {package.version}", "\n\n".join(notices)


def _python() -> tuple[str, str]:
    """On Windows, this file also has the notices of the libraries that come with Python."""
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    notice = next(file for folder in folders for file in folder.glob("LICENSE*.txt"))
    return f"Python {sys.version.split()[0]}", _read(notice)


def _system_libraries(bundled: list[Path]) -> Iterator[tuple[str, str]]:
    """OpenSSL, SQLite and the like. Debian and Ubuntu keep a notice for each."""
    own = Path(sys.prefix).resolve(), Path(sysconfig.get_path("stdlib")).resolve()
    for file in sorted(set(bundled)):
        if re.search(r"\.(so|dll|dylib)\b", file.name) and not any(map(file.resolve().is_relative_to, own)):
            notice = "A library of the system or of Python, unchanged, under its makers' licence."
            if shutil.which("dpkg"):
                owner = subprocess.run(["dpkg", "--search", f"*/{file.name}"], capture_output=True, text=True).stdout
                notice = _read(Path("/usr/share/doc", owner.split(":")[0], "copyright")) if owner else notice
            yield file.name, notice
