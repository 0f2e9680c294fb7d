"""Macros, and lists of them."""

import json

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import ParaventError
from paravent.base.locale import speaking
from paravent.base.reader import Reader
from paravent.notation.macro_lists import as_json, as_lines, left_out, read_list
from paravent.notation.macros import Macro, Macros, read_macro
from paravent.notation.patterns import clue
from tests.reading import read_request

SEEDED = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


def macros(*rows):
    return Macros().extended(read_macro(Reader(row)) for row in rows)


@pytest.mark.parametrize(
    ("words", "body", "kind"),
    [
        ("bow   1d8 + 2 ", "1d8 + 2", "word"),
        ("bow 1d8 False", "1d8", "text"),
        ("bow 1d8 vrai", "1d8", "regex"),
        (r'bow "1d8;\"hit $1\"" True', '1d8;"hit $1"', "regex"),
        ('bow "a";"b"', '"a";"b"', "word"),
        ('bow 1d8;"a" True" True', '1d8;"a"', "regex"),
        ('bow 1d8;"it is True" True', '1d8;"it is True"', "regex"),
    ],
)
def test_reading(words, body, kind):
    assert read_macro(Reader(words)) == Macro("bow", body, kind)


@pytest.mark.parametrize("words", ["", "bow", "bow True", "([0-9 x True", "(?R) x True", "(a{999}){999} x True"])
def test_what_cannot_be_added(words):
    with pytest.raises(ParaventError):
        read_macro(Reader(words))


@pytest.mark.parametrize(
    ("rows", "line", "expanded"),
    [
        (["bow 1d8"], 'bow+bow2+_bow+ébow;"bow";${bow}+bow', '1d8+bow2+_bow+ébow;"bow";${bow}+1d8'),
        (["b 1 False", "ab 2 False", "abc 3 False", "a.c 4 True"], "xabc b", "x3 1"),
        (["a b+a", "b c+a", "c 1"], "a", "1+a+a"),
        (["x 1", "y 2", "x y"], "x", "2"),
        ([r'([0-9]+)p(!)? \1d6\2;"\1\n\3" True'], "12p", r'12d6;"12\n\3"'),
        (["^go$ 1 True", "z* 2 True"], "  go  ", "1"),
        (["q|z 1 True", "[uv] 2 True"], 'z+"q"+v', '1+"q"+2'),
        (["d-1 7 False"], "d−1", "7"),
    ],
)
def test_expansion(rows, line, expanded):
    assert macros(*rows).expand(line).text == expanded


def test_a_label_in_a_body_is_set_apart_and_left_alone():
    expansion = macros("axe 2d6p[1:#f00] # great sword", "sword 1").expand("axe+1")
    assert (expansion.text, expansion.label) == ("2d6p[1:#f00]+1", "great sword")


def test_an_error_names_the_macro_and_shows_the_expansion():
    with pytest.raises(ParaventError, match=r"“bow”.*2\+1d8k9") as caught:
        read_request("2+bow", macros=macros("bow 1d8k9"))
    assert caught.value.line[slice(*caught.value.at)] == "k9"


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (["(a|aa)+$ 1 True"], "a" * 60 + "b"),
        ([f"m{n} m{n + 1}+m{n + 1}+m{n + 1}" for n in range(40)], "m0"),
        ([f"m{n} m{n + 1}" for n in range(499)], "m0"),
        (["(.+) " + r"\1" * 1900 + " True"], "1" * 3000),
        ([f"m{n} 1" for n in range(501)], "1"),
    ],
)
def test_limits(rows, line):
    with pytest.raises(ParaventError) as caught:
        macros(*rows).expand(line)
    assert caught.value.code == "limit"


PIECES = [*"ab1()|?*+.^$]", "(?:", "[ab]", "[^a]", "{0,2}", "{2}", r"\+", r"\d", r"\b", "(?i)", r"\x61", "{e<=1}"]


@settings(SEEDED, max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join), st.text("abA1+", max_size=5))
def test_every_match_holds_its_patterns_clue(pattern, text):
    try:
        found = regex.search(pattern, text)
    except regex.error:
        found = None
    assert not found or (clue(pattern) or "") in text


def test_notes_as_people_keep_them():
    notes = (
        "Our macros\n\n```\n!macro add bow 1d8\n```\n- `!macro add Z d10k False`\n# old\n2. macro ajoute x+ 1 True\n"
    )
    assert read_list(notes) == [Macro("bow", "1d8"), Macro("Z", "d10k", "text"), Macro("x+", "1", "regex")]
    assert left_out(notes) == ["Line 1 is not a macro, and was left out: Our macros"]


def test_both_json_files():
    bot = [{"pattern": "(.)w", "cmd": "\\1d10", "regexp": True}, {"pattern": "Z", "cmd": "d4", "comment": "small"}]
    tabletop = [{"pattern": "(.)w", "command": "\\1d10", "replace": False, "enabled": False}]
    assert read_list(json.dumps(bot)) == [Macro("(.)w", "\\1d10", "regex"), Macro("Z", "d4", "text", True, "small")]
    assert read_list(json.dumps(tabletop)) == [Macro("(.)w", "\\1d10", "regex", False)]
    assert read_list(f"```json\n// ours\n{json.dumps(bot)}\n```") == read_list(json.dumps(bot))
    assert not Macros(read_list(json.dumps(tabletop))).expand("3w").used


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("nothing", "no macro"),
        ("!macro add a 1\n!macro ad b 2", "Line 2"),
        ("!macro add ( 1 True", "Line 1"),
        ('[{"pattern": "a", "cmd": "1"}, {"pattern": "b"}]', "Entry 2"),
        ('[{"pattern": "a", "cmd": "\\u001b[2J"}]', "not text"),
        ('[{"pattern": "a", "cmd": "1", "regexp": "maybe"}]', "true or false"),
    ],
)
def test_a_bad_list_is_refused_whole(text, said):
    with pytest.raises(ParaventError, match=said):
        read_list(text)


BODIES = st.lists(st.sampled_from(['"', "\\", " ", "True", "a", "#", "“", "”", "«", "`"]), min_size=1, max_size=7)


@SEEDED
@given(BODIES.map(lambda parts: "".join(parts).strip()).filter(bool), st.sampled_from(["regex", "text", "word"]))
def test_what_is_exported_is_imported_the_same(body, kind):
    saved = [Macro("name", body, kind)]
    assert read_list(as_lines(saved)) == read_list(as_json(saved)) == saved


@pytest.mark.parametrize("body", ["2d6 dice 3,4", "fish8 3 vs 4 dice 1,2,3", "2d6 vs 5 dés=3,4"])
def test_typed_dice_in_a_body_are_named_as_the_cause(body):
    with pytest.raises(ParaventError, match="A macro cannot hold typed dice"):
        read_request("x", macros=macros(f"x {body}"))
