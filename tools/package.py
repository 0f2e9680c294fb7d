"""Build paravent as one program for this system, in dist/, and play a short evening on it.

Run: python tools/package.py [--no-test], with any Python 3.11 or later. It installs what it needs into build/.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / sys.platform
PYTHON = WORK / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROGRAM = ROOT / "dist" / ("paravent.exe" if sys.platform == "win32" else "paravent")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT, env=os.environ | {"PARAVENT_TEST_PROGRAM": str(PROGRAM)})


def build() -> None:
    if not PYTHON.exists():
        run(sys.executable, "-m", "venv", WORK / "venv")
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile")
    run(*install, "--requirement", "requirements/run.txt", "--requirement", "requirements/package.txt")
    run(*install, "--no-build-isolation", "--force-reinstall", ".")
    PROGRAM.unlink(missing_ok=True)
    options = ("--noconfirm", "--log-level", "WARN", "--workpath", WORK, "--distpath", PROGRAM.parent)
    run(PYTHON, "-m", "PyInstaller", *options, "tools/program/paravent.spec")
    print(f"{PROGRAM.relative_to(ROOT)}: {PROGRAM.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--no-test"]):
        sys.exit(__doc__)
    try:
        build()
        if not sys.argv[1:]:
            run(PYTHON, "-m", "pytest", "tests/program")
    except subprocess.CalledProcessError as failed:
        sys.exit(failed.returncode)
