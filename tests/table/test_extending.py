"""A command, with its own kinds of document and of prompt, is one file. This test drops one in and plays it."""

import subprocess
import sys

from paravent import ParaventError
from paravent.table.command import COMMANDS
from paravent.table.session import scratch

TOSS = """
from typing_extensions import TypedDict

from paravent.base.locale import Messages
from paravent.base.result import say
from paravent.base.topics import Topic
from paravent.base.words import Word
from paravent.table.command import Command
from paravent.table.documents import DocumentKind
from paravent.table.prompts import PromptKind

_ = Messages(__file__)
BET, HEADS, TAILS = Word("bet", "parie"), Word("heads", "face"), Word("tails", "pile")


class Stake(TypedDict):
    coins: int


BETS = PromptKind("bets", Stake)
PURSE = DocumentKind("purse", int)


def bet(context, reader):
    coins = int(reader.rest())
    BETS.ask(context, str(context.seat.number), [(HEADS, ""), (TAILS, "")], Stake(coins=coins))
    return say(f"{coins} coins are at stake.")


@BETS.resumes
def called(context, prompt, choice, reader):
    context.documents.put(PURSE, choice, prompt.data["coins"])
    return say(f"{prompt.data['coins']} on {choice}.")


Command(BET, run=bet, actions=(HEADS, TAILS), shell=_.later("Bet."), help=Topic(BET, _.later("Bet on a coin.")))
"""

PLAY = """
import sys
from paravent.table import commands

commands.__path__.append(sys.argv[1])

from paravent.cli import main
main(sys.argv[2:])
"""


def test_one_file_adds_a_command_a_prompt_and_a_document(tmp_path):
    (tmp_path / "bet.py").write_text(TOSS, "utf-8")
    first, second = (("--db", str(tmp_path / f"{name}.db")) for name in "ab")

    def paravent(*words, lines=""):
        command = [sys.executable, "-c", PLAY, str(tmp_path), *words, "--lang", "en"]
        done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "3 coins are at stake." in paravent("bet", "3", "--table", "T", *first)
    paravent("tables", "export", "T", str(tmp_path / "t.jsonl"), *first)
    paravent("tables", "import", str(tmp_path / "t.jsonl"), *second)
    said = paravent("play", "--table", "T", *second, lines="choose pile\nundo\nchoose heads\nhelp parie\n")
    assert all(part in said for part in ("3 on tails.", "3 on heads.", "Bet on a coin."))


def test_every_lazy_handler_and_completer_is_there():
    table = scratch()
    for command in COMMANDS.values():
        assert table.complete(command.word.en[:-1])
        table.complete(f"{command.word.en} ")
        try:
            table.play(command.word.en)
        except ParaventError as error:
            assert error.code not in ("internal", "unknown-word")
