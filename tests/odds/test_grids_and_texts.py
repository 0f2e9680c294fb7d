"""`grid`, the odds of texts, and the operators that reshape a pool."""

from fractions import Fraction

import pytest

import paravent
from paravent.analysis import grid, odds
from paravent.analysis.spreadsheet import write_csv
from paravent.notation.distribution import distribution_of
from paravent.notation.enumeration import enumerated
from paravent.rules.figures import Figure
from tests.odds.test_answers import ask
from tests.reading import read_request


@pytest.mark.parametrize(
    "line",
    [
        *("fish8 {} vs {}", "fish8 {} vs {} always-roll", "fish8 {} vs {} variant b", "fish8 8 hold {} vs {}"),
        *("face8 {} vs {}", "d6 {}D vs {}", "d6 3D mod {} vs {} wild", "sagas {} mod {}", "{}d6 vs {}"),
    ],
)
def test_each_cell_has_the_odds_of_its_own_line(line):
    result = ask(grid, line.format("4..2", "3..6"))
    assert result.axes == [[4, 3, 2], [3, 4, 5, 6]]
    for dice, row in zip(result.axes[0], result.cells, strict=True):
        for vs, cell in zip(result.axes[1], row, strict=True):
            alone = ask(odds, line.format(dice, vs)).fields
            assert cell == {key: alone[key] for key in ("line", "method", "outcomes", "success", "mean", "variance")}


def test_a_grid_is_a_heat_map_curves_and_a_csv():
    result = ask(grid, "fish8 2..4 vs 3..6")
    assert [chart["kind"] for chart in result.figure["charts"]] == ["grid", "lines"]
    assert write_csv(Figure.from_json(result.figure)).startswith(b"aptitude \\ vs,3,4,5,6")


def test_ranges_are_outside_lists_and_texts_and_a_refused_cell_is_null():
    assert [row[0]["mean"] for row in ask(grid, "1d[1..3]-1..2").cells] == [1, 0]
    assert ask(grid, "1d6 vs -1..1").axes == [[-1, 0, 1]]
    assert [row[0] and row[0]["mean"] for row in ask(grid, "6/0..2").cells] == [None, 6, 3]


@pytest.mark.parametrize("line", ["2d6", "1..99d6 vs 1..99", "1..2d4..6 vs 1..2", "fish8 1..3 oops"])
def test_a_grid_that_cannot_be_made_is_refused(line):
    with pytest.raises(paravent.ParaventError):
        ask(grid, line)


@pytest.mark.parametrize(
    ("line", "outcomes"),
    [
        ('2d6i:[>=7]{"hit"}{"miss"}', {"hit": "7/12", "miss": "5/12"}),
        ('2d6;$1i:[>=10]{"Full"}{i:[>=7]{"Partial"}{"Miss"}}', {"Full": "1/6", "Partial": "5/12", "Miss": "5/12"}),
        ('1d6!i:[>=13]{"far"}{"near"}', {"far": "1/36", "near": "35/36"}),
        ('1d4;$1i:[=4]{"a"}{"b"};"got $2"', {"got a": "1/4", "got b": "3/4"}),
        ("2L[a,b]", {"a,a": "1/4", "a,b": "1/4", "b,a": "1/4", "b,b": "1/4"}),
    ],
)
def test_fixed_texts_are_outcomes(line, outcomes):
    data = ask(odds, line).to_json()
    assert (data["method"], data["outcomes"]) == ("exact", outcomes)


def test_texts_are_sampled_like_numbers_and_a_number_behind_a_text_is_owned_up_to():
    sampled = paravent.odds('2d6ti:[>=3]{"a"}{"b"}')
    assert (sampled.method, sampled.outcomes) == ("sampled", {"a": 1})
    assert "answers with a text" in ask(odds, '2d6;"Damage: $1"').text
    assert "answers with a text" not in ask(odds, "2d6").text


@pytest.mark.parametrize(
    "line",
    [
        *("4d4u", "4d4uc[>2]", "4d4f[>1]u", "3d4r1u", "4d4o+0", "5d3o2,2+0", "4d4T[<3]{1}u"),
        *(
            "4d4f[>2]",
            "3d[-2..2]f[!=1]",
            "3d6T[=6]{-1}kl2",
            "3d6T[=6]{1}c1",
            "1d8;2d4mk2",
            "1d3;2d4m",
        ),
    ],
)
def test_reshaped_pools_agree_with_the_evaluator(line):
    expression = read_request(line).expression
    ours, falls = distribution_of(expression), enumerated(expression.instructions)
    assert all(ours.at_least(total) == falls.at_least(total) for total in range(-8, 30))


def test_reshaped_pools_too_large_to_enumerate_are_exact():
    for line in ("6d6e6f[>=5]", "1d8!;1d6!mk1", "20d6u", "20d6o3+0", "6d6e6T[=1]{0}"):
        assert paravent.odds(line).method == "exact", line
    assert paravent.odds("20d6u").mean == 21 * (1 - Fraction(5, 6) ** 20)
    assert paravent.odds("6d6e6f[>=5]").mean == 6 * (Fraction(21, 5) - Fraction(10, 6))
    assert paravent.odds("1d2e2f1").mean == 3
    assert paravent.odds("1d3e3f1").at_most(0) == Fraction(1, 2)
    assert paravent.odds("1d8!;1d6!mk1 vs 4").success == Fraction(13, 16)
