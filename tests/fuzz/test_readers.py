"""Any file is refused, or brings what later lines can use."""

import json
import random

import pytest

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.base.files import decode, parse_json
from paravent.table.session import scratch
from tests.fuzz import files
from tests.fuzz.evenings import answer
from tests.sheets.people import CAST, bring, upload
from tests.table.helpers import refused

ACCENTS = "a" + "\u0301\u0316" * 100_000


@pytest.mark.parametrize("reader", files.READERS)
def test_any_file(reader):
    (line, good), taken = files.READERS[reader], 0
    for seed in range(40):
        rng, room = random.Random(seed), scratch(seed)
        seat = room.add_seat("Gwen", gm=True)
        if reader == "ruleset":
            bring(room, rng.choice(CAST))
        if answer(room, line, seat, files.spoilt(rng, good(rng)), rng.choice(["en", "fr"])):
            taken += 1
            for later in files.use(rng, room, seat):
                answer(room, later, seat)
    assert taken


@pytest.mark.parametrize(
    "text",
    [ACCENTS, json.dumps({"system": "d6", "name": ACCENTS[:200]}), f"name = {json.dumps(ACCENTS[:200])}"],
    ids=["plain", "json", "toml"],
)
def test_a_heap_of_accents_is_not_text(text):
    assert "not text" in refused(scratch(), "sheet import", upload=upload(text)).message


def test_a_file_of_nothing_but_line_ends():
    assert decode(b"\r" * limits.FILE) == "\n" * limits.FILE
    assert decode(b"a\r\r\nb\r\rc") == "a\nb\n\nc"
    assert "30000 lines" in refused(scratch(), "macro import", upload=upload("!\n" * 900_000)).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "cp1252"])
@pytest.mark.parametrize("text", ["", "Inès a du cœur…"])
def test_text_in_any_usual_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("content", [b"abc \x81\xe9 def", "Inès".encode("utf-16")[:-1], bytes(range(256))])
def test_an_unknown_encoding_is_not_guessed(content):
    with pytest.raises(ParaventError, match="not text"):
        decode(content)


def test_json_brings_no_number_that_it_could_not_write():
    assert parse_json("[NaN, -Infinity, 1e999, 1.5]") == [None, None, None, 1.5]


def test_formulas_are_limited_together():
    formulas = "".join(f'{name} = "{"1+" * 1_500}1"\n' for name in "ab")
    text = f'name = "Long"\nsystem = "fish8"\n[derived]\n{formulas}'
    assert "4000 characters" in refused(scratch(), "ruleset import", upload=upload(text)).message


def test_json_may_have_a_comma_too_many():
    assert parse_json('{"a": [1, ",]",\n],\n}') == {"a": [1, ",]"]}


def test_a_control_character_is_placed():
    text = "!macro add a 1\n!macro add b \x1b[1m2\n"
    assert (
        "Line 2 holds a control character (U+001B)" in refused(scratch(), "macro import", upload=upload(text)).message
    )
