"""What users send stays in memory only up to a number of bytes."""

import gc
import tracemalloc

import pytest
import regex

from paravent import ParaventError
from paravent.base.caches import bounded
from paravent.notation.macros import Macro, checked
from paravent.table.session import scratch


def megabytes_kept(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / 1e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "pattern",
    [r"\w{19000}x1", "[" + "".join(map(chr, range(0x4E00, 0x5000, 2))) + "]{3000}", r"(?fi)[\w\p{L}ß]{1000}"],
    ids=["longer than a line", "a large set", "full case folding"],
)
def test_a_huge_pattern_is_refused_without_being_compiled(pattern, monkeypatch):
    compiled = []
    monkeypatch.setattr(regex, "compile", lambda *asked, **more: compiled.append(asked))
    with pytest.raises(ParaventError):
        checked(Macro(pattern, "1d6", "regex"))
    assert compiled == []


def test_a_useless_pattern_that_is_already_stored_still_opens():
    assert checked(Macro(r"\w{5000}x1", "1d6", "regex"), stored=True)


def test_patterns_are_kept_by_the_byte():
    assert megabytes_kept(lambda: [checked(Macro(rf"\w{{3900}}x{n}", "1d6", "regex")) for n in range(80)]) < 25


def test_a_full_cache_starts_again_and_keeps_the_latest():
    made = []
    remember = bounded(1, per_character=1)(made.append)
    for text in ("a", "a", "b" * 600_000, "a", "c" * 600_000, "c" * 600_000, "a"):
        remember(text)
    assert [text[0] for text in made] == ["a", "b", "c", "a"]


def test_an_ordinary_set_may_be_repeated():
    table = scratch()
    table.play("macro add [a-z]{20}([0-9]+) \\1+0 True")
    assert table.play("abcdefghijklmnopqrst7").total == 7
