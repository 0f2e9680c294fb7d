"""Make .venv and install one set of pinned requirements into it. Called by environment.sh and run.cmd."""

import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
WINDOWS = sys.platform == "win32"
PYTHON, PIP, PARAVENT = (
    VENV / (f"Scripts/{name}.exe" if WINDOWS else f"bin/{name}") for name in ("python", "pip", "paravent")
)
UNFINISHED = VENV / "unfinished"


def install(name: str, wanted: str, lock: int) -> None:
    def run(*command: str | Path) -> None:
        # The child holds the lock too, in case it outlives this process.
        subprocess.run(command, check=True, pass_fds=[] if WINDOWS else [lock], cwd=ROOT)

    stamp = VENV / f"installed-{name}"
    stamps = [path.read_text("utf-8") for path in VENV.glob("installed-*")]
    whole = PYTHON.exists() and PIP.exists() and not UNFINISHED.exists()
    if whole and PARAVENT.exists() and stamp.exists() and stamp.read_text("utf-8") == wanted + "\n":
        return  # another start did the work while this one waited
    print("Installing what paravent needs into .venv. This takes a minute, once.", flush=True)
    # An interrupted pip can leave half a package, and a moved .venv points at its old place: start again.
    if not whole or any(not text.startswith(f"{ROOT} ") for text in stamps):
        run(sys.executable, "-m", "venv", "--clear", VENV)
    UNFINISHED.touch()
    stamp.unlink(missing_ok=True)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--requirement", ROOT / "requirements" / f"{name}.txt")
    if name == "run":
        run(*pip, "--no-deps", "--editable", ROOT)
        # Python 3.11 on Windows would misread an accent in the path that pip has noted, as in C:\Users\Léa.
        for note in VENV.glob("Lib/site-packages/*paravent.pth"):
            note.write_text("../../../src\n")
    stamp.write_text(wanted + "\n", "utf-8")
    UNFINISHED.unlink()


def fingerprint(name: str) -> str:
    """What environment.sh works out without Python, which run.cmd cannot."""
    project = (ROOT / "pyproject.toml").read_bytes().partition(b"\n[tool.")[0]
    return f"{ROOT} {zlib.crc32(project + (ROOT / 'requirements' / f'{name}.txt').read_bytes())}"


def wait_for(lock: int) -> None:
    if WINDOWS:
        import msvcrt

        while True:
            with suppress(OSError):  # it gives up after ten seconds
                return msvcrt.locking(lock, msvcrt.LK_LOCK, 1)
    import fcntl

    return fcntl.flock(lock, fcntl.LOCK_EX)


if __name__ == "__main__":
    try:
        with (ROOT / ".venv.lock").open("a") as file:
            wait_for(file.fileno())
            install(sys.argv[1], sys.argv[2] if sys.argv[2:] else fingerprint(sys.argv[1]), file.fileno())
    except KeyboardInterrupt:
        sys.exit("The installation was interrupted. Run the same command to start it again.")
    except (subprocess.CalledProcessError, OSError) as problem:
        sys.exit(f"The installation failed: {problem}\nMend the cause, then run the same command again.")
