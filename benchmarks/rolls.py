"""Plain rolls, beside the d20 library.

Rolls a second: `paravent.roll(x).total` against `d20.roll(x).total`, in this process, in alternating rounds of CPU
time. The best round of each counts, and both keep their parsed expressions.
Cold start: the CPU time of `paravent roll 1d20+5` against a Python that imports d20 and rolls once, in alternating
runs; the median counts. Peak memory is that command's largest resident set.
Macros: what reading a line that uses no macro costs beyond reading it with none defined. Each line is new, and the
500 macros are rebuilt from their rows for each, as a table does. They are words, or regular expressions, or regular
expressions with no fixed text, which must all be searched for.

Run it on Linux or macOS, with the `benchmarks` dependency group installed.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import process_time

EXPRESSIONS = ("1d20+5", "4d6kh3", "8d6e6")
KINDS = {
    "words": lambda n: (f"weapon{n}", "1d8+2", "word"),
    "regular expressions": lambda n: (rf"([0-9]+)pool{n}\+([0-9]+)", r"\1d10c[>7]+\2", "regex"),
    "regular expressions with no fixed text": lambda n: (rf"([0-9]+)(q{n}|z{n})", r"\1d10c[>7]", "regex"),
}


def started(command):
    """The CPU seconds and peak megabytes of one run."""
    # Both sides run from bytecode, as installed packages do; the first run, which writes it, is not counted.
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "PYTHONDONTWRITEBYTECODE": ""})
    _pid, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def cold_start():
    ours = [str(Path(sys.executable).with_name("paravent")), "roll", "1d20+5"]
    theirs = [sys.executable, "-c", "import d20; print(d20.roll('1d20+5'))"]
    own, peer = zip(*[(started(ours), started(theirs)) for _run in range(12)][1:], strict=True)
    mine, other = (median(seconds for seconds, _peak in runs) for runs in (own, peer))
    yield "cold start", f"{mine * 1000:.0f} ms", f"{other * 1000:.0f} ms", f"{mine / other:.2f}×", "0.5× (floor 1×)"
    mine, other = (max(peak for _seconds, peak in runs) for runs in (own, peer))
    yield "peak memory", f"{mine:.0f} MB", f"{other:.0f} MB", f"{mine / other:.2f}×", "under 40 MB"


def rate(roll, text, rolls=4000):
    start = process_time()
    for _roll in range(rolls):
        roll(text).total  # noqa: B018 - reading it is part of the work
    return rolls / (process_time() - start)


def rates():
    import d20

    import paravent

    for text in EXPRESSIONS:
        rounds = [(rate(paravent.roll, text), rate(d20.roll, text)) for _round in range(7)]
        mine, other = map(max, zip(*rounds, strict=True))
        yield f"`{text}`", f"{mine:,.0f}/s", f"{other:,.0f}/s", f"{mine / other:.2f}×", "2× (floor 1.5×)"


def macros(lines=300):
    from paravent.lines.request import Setting, read_request
    from paravent.notation.macros import Macro, Macros
    from paravent.systems import INSTALLED

    def reading(rows, first):
        start = process_time()
        for number in range(first, first + lines):
            read_request(f"2d6+1d8+{number} vs 12", 0, Setting(INSTALLED, Macros(rows)))
        return (process_time() - start) / lines * 1000

    for name, row in KINDS.items():
        rows = [Macro(*row(number)) for number in range(500)]
        rounds = [(reading(rows, 2 * n * lines), reading((), (2 * n + 1) * lines)) for n in range(3)]
        with_them, without = map(min, zip(*rounds, strict=True))
        yield (
            f"500 {name}",
            f"{with_them:.2f} ms",
            f"{without:.2f} ms (none)",
            f"+{with_them - without:.2f} ms",
            "+1 ms",
        )


if __name__ == "__main__":
    print("| Measure | paravent | d20 | Measured | Target |\n|---|---|---|---|---|")
    # Starts come first: on Linux a child's peak memory is at least its parent's, so this process must still be small.
    for measure in (cold_start, rates, macros):
        for row in measure():
            print("|", " | ".join(row), "|", flush=True)
