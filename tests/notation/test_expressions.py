"""The language, on typed dice."""

import pickle
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paravent
from paravent.base.locale import speaking
from paravent.base.reader import Reader
from paravent.dice.sources import Source, seeded
from paravent.notation.evaluate import evaluate
from paravent.notation.formulas import check_number, formula
from paravent.notation.groups import most_groups
from tests.reading import read_plain


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


def rows(table):
    return [tuple(cell.strip() for cell in row.split("  => ")) for row in table.strip().split("\n")]


TOTALS = r"""
d10+2D4-1 dice 9,1,3  => 12
2 d 6 k 1 x 3 dice 2,5  => 15
2Dx2 dice 1,2  => 6
(7/2)d6 dice 1,2,3  => 6
3du4 dice 2,2,4,4,1  => 7
2d[-3..3] dice -3,1  => -2
1d4;2d$1 dice 3,3,2  => 5
2L[5,−1[3],0] dice 2,1  => 4
-2**2  => -4
2**-1  => 1/2
2**3**2  => 512
-7|2  => -3
5*-1  => -5
round(-5/2)+round(5/2)*10  => 27
plancher(7/2)+CEIL(7/2)  => 7
2d6*-1 dice 6,1,2  => 8
2d6×-1 dice 6,1  => -7
2d6*d4 dice 6,1,2  => 14
2d6**2 dice 6,1  => 49
2d6* sous 9 dice 6,1,2  => 9
2d6 --vs 9 dice 6,1  => 7
2d6* —contre=9 dice 6,1,1  => 8
2*3df dice 4,7,8,1  => 12
4d6kl-1 dice 6,1,3,2  => 6
3d6Kl1 dice 6,6,6,1,6,3,1  => 7
2d6R[<3] dice 1,2,2,5,6  => 11
2d6a[>0] dice 1,2,3,4  => 10
2d4e(1+1)[>0] dice 1,1,1,1,1,1  => 6
1d6e[?<8] dice 3,4,5  => 12
2d6e6r1 dice 6,2,1,5  => 13
3d4t dice 2,2,2,1,1,3  => 11
2d6e6c6 dice 6,3,6,2  => 2
2d6e6c[?>6] dice 6,3,6,2  => 1
2d6e6yc[?>6] dice 6,3,6,2  => 0
3d6c[*>1] dice 2,3,4  => 1
3d6c[>1^>3^>5] dice 2,4,6  => 2
3d6f[.=6] dice 1,2,3  => 0
3d6T1{-1}>4{2} dice 1,5,3  => 4
4d6k3c[>3]-@c1 dice 1,1,4,6  => 1
(1d4)d6c6+@c1 dice 2,1,1  => 2
5d6o2+0 dice 2,2,5,5,1  => 14
2d6;$1k1;1d4+1;1d8b dice 1,2,3,4  => 10
1d4;1d6m;$1c[>1] dice 2,3  => 2
2d6e6;$1y;1d4b dice 6,1,2,3  => 12
2d6i:[>4&<9]{1}{0} dice 3,3  => 1
2d6i[:>4]{$1*2} dice 3,3  => 12
3d6i[=1]{1d4}k2 dice 1,2,1,4,3  => 7
2d6i[>4]{/2} dice 5,2  => 9/2
2d6i[=6]{e6}c6 dice 6,2,6,1  => 2
1+2i:[>2]{5}*2i:[=10]{+1}  => 11
1d4;repeat(1d6;$1*2,$1+) dice 2,3,4  => 14
"""


@pytest.mark.parametrize(("line", "total"), rows(TOTALS))
def test_totals(line, total):
    assert paravent.roll(line).total == Fraction(total)


TEXTS = r"""
2d6e6sl;"@1|%2" dice 6,3,2  => 3,8 [6,2]|3,8 [6,2]
3d6k1;"@1|%2" dice 2,5,1  => 5|5,2,1
2d6;$1c[>3];$1c1;"@2|@3|%2" dice 4,1  => 4|1|4,1
"$2{3} $3";7/2-9;1/3;"$1"  => -5.5 0.333333
2Lu[red fox,owl];"$1[1]" dice 1,1,2  => owl
2d6i[>3]{"hit %1"} dice 5,2  => hit 5,2
1d6;1d6+1i:[>0]{"$2 %3 $1"} dice 2,4  => 5 5 2
3d6S^[<3]{"low"}[<5]{"mid"}{"top"} dice 4,1,6  => mid,low,top
repeat(3d6o2,2) dice 1,1,2,3,4,5  => 2x1 - [1,1,2]\nNo matching result - [3,4,5]
"${name} \d – « ok » \"x\""  => ${name} \d – « ok » "x"
1;“un $1”  => un 1
"""


@pytest.mark.parametrize(("line", "text"), rows(TEXTS))
def test_texts(line, text):
    result = paravent.roll(line)
    assert result.values[-1] == text.replace("\\n", "\n")
    assert result.values[-1] in result.text


REFUSED = r"""
2d6 3  => syntax 3
2d6²  => syntax ²
2d6)  => syntax )
2d6E6  => syntax E
1.5d6  => syntax 1.5
4dz  => unknown-word dz
2d6 tous 3  => unknown-word tous
2d6 sou 3  => unknown-word sou
1+flor(2)  => unknown-word flor
2d6 vs 1 vs 2  => repeated-word vs
1+0d6  => range 0d6
1d[3..1]  => range 3..1
2d6k3  => range k3
2d6f1k2 dice 1,2  => range k2
7k1  => arithmetic k1
2d6c6s  => arithmetic s
1;"a"+1  => arithmetic "a"+1
4**(1/2)  => arithmetic 4**(1/2)
2d6c[%0=1]  => arithmetic %0
[1,2]r1  => rule r1
1+@c1  => missing @
1;$2  => not-found $2
1;2d6m;$2  => not-found $2
1;"@3"  => not-found @3
1;"$1[1]"  => range $1[1]
"$2";"$1"  => endless $1
1d6e[%2=0|%2=1]  => endless e[%2=0|%2=1]
1d6e[?>3]  => endless e[?>3]
2d6R[:<13]  => endless R[:<13]
0;1d6e[>$1]  => endless e[>$1]
2L[4,4]t  => endless t
2d1K1  => endless K1
"""


@pytest.mark.parametrize(("line", "refusal"), rows(REFUSED))
def test_a_refusal_points_at_its_cause(line, refusal):
    with pytest.raises(paravent.ParaventError) as caught:
        paravent.roll(line)
    error = caught.value
    assert f"{error.code} {error.line[slice(*error.at)]}" == refusal


@pytest.mark.parametrize(
    "line",
    [
        "9999d6e[>1]",
        "9**9**9**9",
        "2**" * 1300 + "2",
        "repeat(repeat(repeat(1,999+),999+),999+)",
        "99;" + ";".join(f"${n}*${n}" for n in range(1, 60)),
        '"ab";' + ";".join(f'"${n}${n}"' for n in range(1, 40)),
        ";".join(f'"${n}"' for n in range(2, 400)) + ";1",
        '1;"$1{999999999999}"',
        "9999d6" + ";$1" * 1000,
        "9999d999999i[>0]{1/$1**99}",
        "3000d1000g2500",
        "(" * 51 + "1" + ")" * 51,
        "1" + "i1{" * 51 + "1" + "}" * 51,
    ],
    ids=lambda line: line[:24],
)
def test_one_budget_stops_what_is_too_much(line):
    with pytest.raises(paravent.ParaventError) as caught:
        paravent.roll(line, seed=1)
    assert caught.value.code == "limit"


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("+".join("1" * 2000), 2000),
        ("-" * 3999 + "1", -1),
        ("1**" * 1300 + "1", 1),
        ("2d1" + "s" * 3990, 2),
        ("1" + "+1i:0{0}" * 490, 491),
        ("(" * 50 + "1" + ")" * 50, 1),
        ("1" + "i1{" * 50 + "2" + "}" * 50, 2),
        ("repeat(" * 50 + "1" + ",1+)" * 50, 1),
        ("9000d1g7", 1285),
    ],
    ids=lambda value: str(value)[:16],
)
def test_long_lines_do_not_overflow_the_stack(line, total):
    result = paravent.roll(line)
    assert result.total == total
    assert str(total) in result.text
    distribution = read_plain(Reader(line)).distribution()
    if line == "9000d1g7":  # groups have no closed form, and this is too many dice to enumerate
        assert distribution is None
    else:
        assert distribution.mean == total


def test_the_display_tells_what_happened_to_each_die():
    result = paravent.roll("3d6r1e6k2p[1:red]+1 vs 12 dice 1,6,2,4,3")
    faces = [(die.face, die.look, die.colour) for heap in result.display.rows[0].heaps for die in heap.dice]
    assert faces == [(6, "opens", "red"), (3, "", "red"), (1, "rerolled", ""), (4, "", ""), (2, "dropped", "")]
    assert "13 + 1 = 14" in result.text
    assert (result.outcome, result.difficulty) == ("success", 12)


def test_a_text_with_a_placeholder_speaks_for_the_other_results():
    assert paravent.roll('1d6+90;"plain";"got $1" dice 3').display.body == "got 93"
    assert "93" in paravent.roll('1d6+90;"plain";1 dice 3').text


@pytest.mark.parametrize("line", ["1d20+5", "3-2d[-4..4]+d%-1", "7", "2d6*2", "3du4", "2L[1,9]+1"])
def test_the_short_way_for_simple_sums_agrees_with_the_evaluator(line):
    plain = read_plain(Reader(line))
    for seed in range(20):
        source = Source(seeded(seed))
        result = plain.perform(source)
        assert result.total == evaluate(plain.expression, Source(seeded(seed)))[0]
        assert result.text == plain.perform(Source(typed=source.thrown)).text


def test_weights_steer_random_picks():
    picks = paravent.roll("4000L[0[3],1]", seed=1).total
    assert 900 < picks < 1100
    assert paravent.roll("2Lu[1[1000000],2]", seed=1).total == 3


def test_a_request_is_a_value_with_its_variables():
    plain = read_plain(Reader("${n}d6c[>1&<${n}] vs ${n}"), {"n": 3}.get)
    copy = pickle.loads(pickle.dumps(plain))
    assert (copy, hash(copy), copy.vs) == (plain, hash(plain), 3)
    assert copy.total(Source(typed=[2, 2, 3])) == 2
    assert plain != read_plain(Reader("${n}d6c[>1&<${n}] vs 3"), {"n": 4}.get)


def test_formulas():
    assert formula("10+${vigueur}*3/2", {"vigueur": 3}.get) == 14
    check_number("1d6+2")
    for check, text in ((formula, "1d6"), (formula, "${who}"), (check_number, "L[a,b]"), (check_number, "1d6 vs 2")):
        with pytest.raises(paravent.ParaventError):
            check(text)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.integers(-2, 12), max_size=9), st.integers(1, 25))
def test_groups_are_the_true_maximum(rolls, target):
    @cache
    def best(left):
        if not left:
            return 0
        others = (set(more) for size in range(len(left)) for more in combinations(left[1:], size))
        full = (more for more in others if rolls[left[0]] + sum(rolls[n] for n in more) >= target)
        return max([best(left[1:]), *(1 + best(tuple(n for n in left[1:] if n not in more)) for more in full)])

    groups = most_groups(rolls, target, lambda steps: None)
    assert len(groups) == best(tuple(range(len(rolls))))
    assert all(sum(group) >= target for group in groups)
    used = [roll for group in groups for roll in group]
    assert all(used.count(roll) <= rolls.count(roll) for roll in used)
