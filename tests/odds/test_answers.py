"""`odds`, `compare` and `study`, as they are read."""

import csv
import io
import json
import pickle
from fractions import Fraction

import pytest

import paravent
from paravent.analysis import compare, odds, study
from paravent.analysis.charts import draw
from paravent.analysis.sampling import sample
from paravent.analysis.spreadsheet import write_csv
from paravent.base.locale import speaking
from paravent.base.reader import Reader
from paravent.cli.figures import save
from paravent.dice.budget import Budget
from paravent.rules.figures import Column, Figure, Grid, percent
from paravent.systems import INSTALLED
from tests.reading import read_request
from tools.findings import DOCS, page, table


def ask(command, line, **defaults):
    return command.answer(Reader(line), lambda body, at: read_request(body, at, defaults=defaults), INSTALLED)


def advice(line):
    return {one["topic"]: one for one in ask(odds, line).advice}


def test_json_has_fractions_and_text_has_bars():
    result = pickle.loads(pickle.dumps(ask(odds, "2d6 vs 10")))
    data = json.loads(json.dumps(result.to_json()))
    assert (data["method"], data["success"], data["mean"], data["variance"]) == ("exact", "1/6", "7", "35/6")
    assert data["outcomes"] == {"success": "1/6", "failure": "5/6"}
    assert list(data["at_least"]) == [str(total) for total in range(2, 13)]
    assert "margin" not in data
    assert "SUCCESS  16.67%  ███" in data["text"]


def test_totals_are_listed_until_they_are_rare_and_never_past_a_thousand():
    *_, before, last = ask(odds, "1d6*").at_least.values()
    assert last < Fraction(1, 10**6) <= before
    assert len(ask(odds, "1d1000").at_least) == 1000
    assert "at_least" not in ask(odds, "1d1001").fields
    both_ways = ask(odds, "2d6e6-1d6e6").at_least
    assert min(both_ways) < -30 < 30 < max(both_ways)


def test_with_nothing_to_succeed_at_success_is_none():
    assert paravent.odds("d6 damage 4D vs 3D").success is None
    assert (paravent.odds("3D").success, paravent.odds("3D").outcomes) == (None, {})


def test_an_automatic_result_has_no_total():
    found = paravent.odds("fish8 5 vs 4")
    assert (found.success, found.mean) == (1, None)
    with pytest.raises(paravent.ParaventError, match="no total"):
        found.at_least(1)


def test_an_estimate_never_passes_for_exact():
    sampled, bounded = ask(odds, "3d6t vs 12"), ask(odds, "1d6* vs 100000000")
    assert (sampled.method, bounded.method) == ("sampled", "bounded")
    assert 0 < bounded.margin < sampled.margin < 0.05
    assert all("not exact" in result.text for result in (sampled, bounded))
    assert "estimate" in sampled.figure["title"]


def test_the_size_of_a_sample_is_a_count_of_dice_and_not_a_time():
    assert [sample(read_request(f"{dice}d6k1")).rolls for dice in (500, 1000)] == [600, 300]


def test_a_long_roll_has_a_short_title():
    assert len(ask(odds, "+".join(["1d6"] * 60)).text.splitlines()[0]) <= 80


def test_a_fraction_of_many_thousand_digits_prints():
    data = ask(odds, "1d6* vs 60001").to_json()
    assert data["method"] == "exact"
    assert len(data["success"]) == len("1/") + 7782  # 6¹⁰⁰⁰⁰


def test_out_of_time_is_a_refusal_that_names_the_limit():
    with Budget(0), pytest.raises(paravent.ParaventError, match="5 seconds") as refusal:
        ask(odds, "5000d100k2500")
    assert refusal.value.code == "limit"


@pytest.mark.parametrize(
    ("line", "code"), [("2d6 dice 3,4", "dice"), ('"a text"', "arithmetic"), ("face8 9999 gear 3", "limit")]
)
def test_refusals(line, code):
    with pytest.raises(paravent.ParaventError) as refusal:
        _method = paravent.odds(line).method
    assert refusal.value.code == code


def test_only_the_certain_is_a_hundred_percent():
    assert [percent(chance) for chance in (0, 1e-9, Fraction(21, 32), 1 - 1e-9, 1)] == [
        "0%",
        "<0.01%",
        "65.63%",
        ">99.99%",
        "100%",
    ]


def test_fish8_advice_weighs_every_legal_hold():
    hold = advice("fish8 6 vs 6")["hold"]
    assert [row["hold"] for row in hold["rows"]] == [0, 1, 2, 3]
    assert [row["success"] for row in hold["rows"]] == [
        paravent.odds(f"fish8 6 vs 6 hold {n}").success for n in range(4)
    ]
    assert hold["best"] == {"success": 3, "yes-and": 0}
    assert advice("fish8 4 vs 5 variant b")["bonus-dice"]["best"] == {"success": "needed"}
    assert advice("fish8 6 vs 5") == {}


def test_face8_advice_prices_reserve_and_flaw():
    found = advice("face8 1")
    assert [row["failure"] for row in found["reserve"]["rows"]] == [Fraction(1, 2**n) for n in (1, 2, 3, 4)]
    assert [row["stake"] for row in found["reserve"]["rows"]] == [None, "minor", "serious", "dramatic"]
    assert [row["cost"] for row in found["flaw"]["rows"]] == [None, Fraction(-1, 2), 0, 0]
    assert [row["reserve"] for row in advice("face8 0 reserve 2")["reserve"]["rows"]] == [1, 2, 3]


def test_d6_advice_counts_actions_and_judges_the_dodge():
    rows = advice("d6 4D vs 10 actions 3")["actions"]["rows"]
    assert [row["pool"] for row in rows] == ["4D", "3D", "2D", "1D"]
    assert (rows[1]["each"], rows[1]["all"]) == (Fraction(5, 8), Fraction(25, 64))
    assert "helps" in advice("d6 3D dodge 2D")["dodge"]["text"]
    replaced = advice("d6 3D dodge 2D edition 1989")["dodge"]
    assert "harm" in replaced["text"]
    assert replaced["rows"][1]["worse"] == Fraction(5, 6)


def test_compare_splits_on_its_word_alone():
    result = ask(compare, '"this or that";2d6 vs 7 OU 1d12 vs 7 or fish8 4 vs 5')
    assert [roll["success"] for roll in result.rolls[:2]] == [Fraction(7, 12), Fraction(1, 2)]
    assert result.display.verdict == "Best chance of success: A"
    with pytest.raises(paravent.ParaventError) as refusal:
        ask(compare, "2d6 or fish8 4 vs 5 hld 1")
    assert refusal.value.at == (20, 23)


@pytest.mark.parametrize("line", ["2d6", "2d6 or", " or ".join(["d6"] * 9)])
def test_compare_needs_two_to_eight_rolls(line):
    with pytest.raises(paravent.ParaventError):
        ask(compare, line)


@pytest.mark.parametrize("name", [one.word.en for _game, one in study.studies_of(INSTALLED) if not one.simulated])
def test_every_study_runs_in_both_languages(name):
    english = ask(study, name)
    with speaking("fr"):
        french = ask(study, str(next(one.word for _game, one in study.studies_of(INSTALLED) if one.word.en == name)))
    assert french.conclusion != english.conclusion
    assert french.conclusion in french.text
    assert [row[1:] for row in french.figure["rows"]] == [row[1:] for row in english.figure["rows"]]


@pytest.mark.parametrize("options", ["", "variant b always-roll", "six 1 malus 1", "variant c bonus 2"])
def test_the_fish8_table_is_its_64_rolls(options):
    for row in ask(study, f"fish8 aptitudes {options}").rows:
        for vs in range(1, 9):
            assert row[str(vs)] == paravent.odds(f"fish8 {row['aptitude']} vs {vs} {options}").success


def test_studies_are_listed_by_game():
    assert [entry["study"] for entry in ask(study, "sagas").studies] == ["degrees", "open-damage"]
    assert {entry["system"] for entry in ask(study, "").studies} == {"d6", "face8", "fish8", "sagas"}


def test_a_conclusion_does_not_depend_on_the_rows_that_fit():
    assert "up to difficulty 350 " in ask(study, "3d-table code 100D").conclusion


def test_a_study_takes_the_line_over_the_tables_defaults():
    assert (
        ask(study, "aptitudes", chain="1").rows == ask(study, "aptitudes chain 1").rows != ask(study, "aptitudes").rows
    )
    assert ask(study, "aptitudes six 2", chain="1").rows == ask(study, "aptitudes six 2").rows
    with pytest.raises(paravent.ParaventError, match="varies “classic” itself"):
        ask(study, "even-faces classic")


def test_the_page_of_findings_is_up_to_date():
    written = (DOCS / "findings.md").read_text(encoding="utf-8")
    for text, name, figure in page(simulated=False):
        assert text in written, "run tools/findings.py"
        assert not figure or (DOCS / f"{name}.csv").read_text(encoding="utf-8") == table(figure), name


def test_files_are_written(tmp_path):
    save(ask(compare, "1d4;$1+$1 or 2d4"), str(tmp_path / "a.SVG"), str(tmp_path / "a.csv"))
    assert "1d4;$1+$1" in (tmp_path / "a.SVG").read_text(encoding="utf-8")
    rows = list(csv.reader((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()))
    assert (rows[0], rows[-1]) == (["result", "1d4;$1+$1", "2d4"], ["at least 8", "0.25", "0.0625"])
    assert draw(Figure.from_json(ask(study, "aptitudes").figure), "png").startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("chart", "table"), [("a.jpg", "a.csv"), ("a.svg", "nowhere/a.csv"), ("a.svg", "a.svg"), (None, ".")]
)
def test_a_refused_file_leaves_nothing_behind(tmp_path, monkeypatch, chart, table):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(paravent.ParaventError):
        save(ask(odds, "d4"), chart, table)
    assert not list(tmp_path.iterdir())


def test_text_stays_text_in_a_spreadsheet():
    table = Grid([Column("a", "-1d4+é"), Column("b", "=1")], [["@x", -2]])
    rows = csv.reader(io.StringIO(write_csv(Figure("", table, [])).decode("utf-8-sig")))
    assert list(rows) == [["'-1d4+é", "'=1"], ["'@x", "-2"]]
