"""The command, run as a process."""

import json
import os
import select
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "paravent"]


def run(*words, given=b"", **environment):
    done = subprocess.run(
        [*COMMAND, *words], input=given, capture_output=True, env=os.environ | environment, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def answers(out):
    return [json.loads(row) for row in out.splitlines()]


def test_a_roll_needs_no_quotes_and_a_minus_is_no_flag():
    status, out, err = run("roll", "d6", "4D", "--vs", "9", "--json", "mod", "-1D", "dice", "3,3,3")
    (answer,) = answers(out)
    assert (status, err, answer["pool"], answer["outcome"]) == (0, "", "3D", "success")


def test_a_seed_repeats_and_a_pipe_has_no_colour():
    first, again, other = (run("roll", "20d20", "--seed", seed)[1] for seed in ("4", "4", "5"))
    assert first == again != other
    assert "\x1b" not in first


def test_a_refusal_points_and_exits_2():
    status, out, err = run("roll", "fish8", "4", "hodl", "1")
    line, pointer = err.splitlines()[1:]
    assert (status, out) == (2, "")
    assert line[pointer.index("^") : len(pointer)] == "hodl"


@pytest.mark.parametrize("words", [["rol", "1d6"], ["roll", "1d6", "--seed", "x"], ["play", "--tabel", "a"]])
def test_misuse_is_json_too(words):
    status, out, _err = run(*words, "--json")
    assert (status, answers(out)[0]["error"]["code"]) == (2, "usage")


def test_the_language_is_the_locales_unless_asked():
    french = {"LANGUAGE": "", "LC_ALL": "fr_FR.UTF-8"}
    assert "OUI, ET…" in run("roll", "fish8 1 vs 1 dice 7", **french)[1]
    assert "YES, AND…" in run("roll", "fish8 1 vs 1 dice 7", "--lang=en", **french)[1]
    assert "Des dés reproductibles" in run("roll", "--help", "--lang", "fr")[1]


def test_a_roll_imports_nothing_heavy():
    script = "import sys\nfrom paravent.cli import main\ntry: main()\nfinally: print(*sys.modules)"
    heavy = {"sqlalchemy", "alembic", "matplotlib", "fastapi", "discord", "prompt_toolkit", "regex"}
    for words in (["roll", "1d20+5"], ["roll", "fish8 4 vs 5"], ["play"]):
        done = subprocess.run(
            [sys.executable, "-c", script, *words], input="3D\n", capture_output=True, text=True, check=True
        )
        assert "paravent.lines.results" in done.stdout
        assert heavy.isdisjoint(done.stdout.split())


def test_play_goes_on_after_any_line():
    lines = b"\n# a note\n1d6 dice 9\n" + b"1+" * 10_000_000 + b"\n\x00\n2d6 dice 1,2"
    status, out, _err = run("play", "--json", given=lines)
    assert status == 2
    assert [answer.get("total") or answer["error"]["code"] for answer in answers(out)] == ["dice", "limit", "syntax", 3]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_play_reads_lines_as_editors_save_them(encoding):
    status, out, _err = run("play", "--json", given="2d6 – 1 dés 3,4 # épée\r\n1d1\r\n".encode(encoding))
    assert status == 0
    assert [(answer["total"], answer.get("label")) for answer in answers(out)] == [(6, "épée"), (1, None)]


def test_play_answers_each_line_before_the_next_is_sent():
    with subprocess.Popen([*COMMAND, "play", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for face in (2, 5):
            process.stdin.write(b"1d6 dice %d\n" % face)
            process.stdin.flush()
            assert sys.platform == "win32" or select.select([process.stdout], [], [], 60)[0]  # there, only on sockets
            assert json.loads(process.stdout.readline())["total"] == face


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_the_prompt_completes_remembers_and_colours(no_colour):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_colour, "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = subprocess.Popen([*COMMAND, "play"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def after(keys, awaited):
        os.write(ours, keys)
        seen = b""
        while awaited not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)
        return seen

    try:
        after(b"", b">")
        after(b"gho\t", b"busters")
        assert (b"\x1b[32m" in after(b" 1 vs 2 dice 5\r", b"SUCCESS")) == (not no_colour)
        after(b"\x1b[A\r", b"SUCCESS")
        os.write(ours, b"quit\r")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
