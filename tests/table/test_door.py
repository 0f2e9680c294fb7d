"""Front ends learn of commands and rights through the table's door, and keep no list or rule of their own."""

import re
from pathlib import Path

import pytest

import paravent
from paravent.base.errors import ParaventError
from paravent.base.locale import Text, speaking
from paravent.base.result import say
from paravent.base.words import Word
from paravent.cli import app
from paravent.discord import chat
from paravent.discord import commands as slashes
from paravent.discord.context import Caller, Event, Person, Place
from paravent.table import command, language, views
from paravent.table.session import scratch
from paravent.table.tables import Tables


@pytest.fixture
def shout():
    summary = command.COMMANDS["help"].shell
    assert isinstance(summary, Text)
    declared = command.Command(
        Word("shout", "crie"),
        run=lambda _context, reader: say(reader.line[reader.at :].strip().upper()),
        help=None,
        actions=(Word("loudly", "fort"),),
        shell=summary,
        slash=summary,
    )
    yield
    del command.COMMANDS["shout"]
    for form in declared.word.forms:
        del command._BY_FORM[form]


def test_a_new_command_is_at_the_shell(shout, capsys):
    with pytest.raises(SystemExit) as stopped:
        app.main(["crie", "ahoy"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, "AHOY\n")


def test_a_new_command_is_in_the_pages_vocabulary(shout):
    with speaking("fr"):
        words = language.vocabulary()
    assert (words["shout"], words["shout loudly"], words["loudly"]) == ("crie", "fort", "fort")
    assert (words["remove"], words["fight remove"]) == ("supprime", "retire")


def test_a_new_command_is_on_discord(shout, tmp_path):
    def caller(event):
        return Caller(tables, Event(event, Place(1, 2), Person(3, "Ann"), "en", "hall"))

    with Tables(tmp_path / "tables.db") as tables:
        [typed] = chat.lines_in("!shout loudly", re.compile("<@1>"), direct=False)
        assert "LOUDLY" in chat.answer(typed, None, caller("1"))[0].content
        slash = next(one for one in slashes.every("") if one.name == "shout")
        assert "AHOY" in slash.run(caller("2"), {"line": "ahoy"})[0].content


def test_undo_is_offered_only_where_it_works():
    session = scratch(1)
    gm, ann, bob = session.add_seat("GM", gm=True), session.add_seat("Ann"), session.add_seat("Bob")

    def offered():
        return [views.state(session, seat)["undo"] for seat in (gm, ann, bob)]

    assert offered() == [None, None, None]
    session.play("3d6", ann)
    session.play("sheet new fish8 Jo", bob)
    session.play("3d6", gm)
    assert offered() == [3, 1, None]  # a change cannot be taken from under a later line
    with pytest.raises(ParaventError, match="before entry 3"):
        session.play("undo id 2", bob)
    session.play("undo id 1", ann)
    session.play("undo id 3", gm)
    assert offered() == [2, None, 2]


@pytest.mark.parametrize("front_end", ["web", "discord", "cli"])
def test_no_front_end_is_handed_a_context(front_end):
    files = list((Path(paravent.__file__).parent / front_end).glob("*.py"))
    assert files
    assert [file.name for file in files if ".look(" in file.read_text(encoding="utf-8")] == []
