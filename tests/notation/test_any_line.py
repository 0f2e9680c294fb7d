"""Whatever is typed gives a result or a refusal, and nothing else."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

import paravent
from paravent.base.reader import Reader
from paravent.dice.budget import Budget
from paravent.dice.sources import Source, seeded
from paravent.notation.macros import Macros, read_macro
from tests.reading import read_plain

SEEDED = settings(derandomize=True, deadline=None, max_examples=400)


def one_of(words):
    return st.sampled_from(words.split())


def filled(shapes, *parts):
    return st.builds(lambda shape, *values: shape % values, one_of(shapes), *parts)


N = one_of("1 2 3 2 1 0 -1 $1")
V = one_of("1 >2 [<3] [2..3] [%2=0] [>1&<4|=1] [?>4] [*>1] [.=1&>2] [:>5] [>$1]")
TERM = one_of("3d4 2d6 d3 2d[-1..1] 2du3 2L[1,2[2],4] 2Lu[a,b] 2df 2D 2 $1 @s [1,d4] 1d$1") | one_of(
    '"a" "$1{2}@1" "%1%2%3" "$2[0]"'
)
PLAIN = one_of("s sl t y u b m ! o p[1:red]") | filled("k%s kl%s K%s g%s gs%s o%s", N)
PLAIN |= filled('c%s f%s r%s R%s a%s e%s e(2)%s T%s{1}{0} S%s{"%%1"}{"b"}', V)


def grown(inner):
    branch = inner | PLAIN | filled("+%s /%s", inner)
    return st.one_of(
        filled("%s%s", inner, PLAIN),
        filled("%s+%s %s-%s %s*%s %s/%s %s|%s %s**%s [%s,%s]", inner, inner),
        filled("(%s) -%s floor(%s) round(%s) (%s)d4 repeat(%s,2) repeat(%s,2+)", inner),
        filled("%si%s{%s}{%s} %si:%s{%s}{%s} %si%s{%s}%s", inner, V, branch, PLAIN),
    )


EXPRESSION = st.recursive(TERM, grown, max_leaves=4)
LINE = filled("%s;%s 3d4;%s;%s", EXPRESSION, EXPRESSION) | EXPRESSION
SOUP = st.lists(
    one_of('1 6 d L k e i S o T c r ( ) [ ] { } " \\ $ @ % ; , . : * - + > & « ² vs repeat(') | st.just(" ")
)


def answer(line):
    with suppress(paravent.ParaventError):
        return json.dumps(paravent.roll(line, seed=1).to_json())
    return None


@SEEDED
@given(SOUP.map("".join) | st.text(max_size=20))
def test_any_text(line):
    assert answer(line) == answer(line)


@SEEDED
@given(LINE)
def test_the_faces_of_any_roll_typed_back_give_the_same_answer(line):
    source = Source(seeded(1))
    try:
        plain = read_plain(Reader(line))
        result = plain.perform(source)
    except paravent.ParaventError:
        return
    typed = Source(typed=source.thrown)
    assert plain.perform(typed).to_json() == result.to_json()
    typed.finish()


def test_any_distribution_allows_what_is_rolled():
    exact = []

    @settings(SEEDED, max_examples=200)
    @given(LINE)
    def check(line):
        with suppress(paravent.ParaventError), Budget(0.1):
            plain = read_plain(Reader(line))
            total, distribution = plain.total(Source(seeded(1))), plain.distribution()
            if distribution is not None:
                assert distribution.chance(total) > 0
            exact.append(distribution is not None)

    check()
    assert sum(exact) >= max(15, len(exact) / 2)  # most lines are refused; of the rest, few can only be sampled


@SEEDED
@given(st.lists(st.tuples(SOUP.map("".join), one_of("True False x")).map(" ".join), max_size=3), SOUP.map("".join))
def test_any_macros(rows, line):
    with suppress(paravent.ParaventError):
        expansion = Macros().extended(read_macro(Reader(row)) for row in rows).expand(line)
        assert expansion.used or expansion.text == line
