import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import paravent
from paravent.base.locale import speaking
from paravent.systems import INSTALLED
from paravent.table.session import scratch
from tests.reading import read_request


def refusal(line):
    with pytest.raises(paravent.ParaventError) as raised:
        paravent.roll(line)
    return raised.value


@pytest.mark.parametrize(
    "line",
    [
        "FISH8 3 Vs 4 HOLD 1 dice 7,4",
        "! fish8\u00a03\u202fcontre\u30004\tgarde 1 dés 7, 4",
        "fish8 3 de\u0301s 7,4 garde=1 contre = 4",
        "lance fish8 3 —vs 4 –hold 1 --dice=7,4",
        "\ufefffish8 3 vs 4 hold 1 dice 7 4\r",
        "2dF + 1 vs 4 dice 7,4#no space",
    ],
)
def test_one_roll_as_people_type_it(line):
    result = paravent.roll(line)
    assert (result.total, result.outcome) == (4, "yes-but")


def test_a_label_is_only_text():
    label = 'dice 3 vs 2 — "open ${x} [b] {0} \\n #2'
    result = paravent.roll(f"sagas 8 dice 1,3 # {label}")
    assert result.label == label
    assert label in result.text


@pytest.mark.parametrize(
    ("line", "word", "told"),
    [
        ("fish8 4 vs 5 varaint a", "varaint", "“variant”"),
        ("face8 3 dificulté 1", "dificulté", "“difficulté”"),
        ("sagass 12", "sagass", "“sagas”"),
        ("fish8 atack 4 vs 5", "atack", "“attack”"),
        ("d6 3D edition reupp", "reupp", "“reup”"),
        ("d6 3D vs 10 contre 12", "contre", "twice"),
        ("face8 3 gear 7 idea 1", "7", "0 to 3"),
        ("fish8 4 vs 5²", "5²", "whole number"),
        ("fish8 4 vs ٥", "٥", "whole number"),
        ("fish8 4 asking", "asking", "nothing"),
        ("d6 3D wild=maybe", "maybe", "yes, no"),
        ("sagas 8 dice 1,x", "1,x", "faces"),
        ("sagas 8 dice 1,2 dés 3", "dés", "twice"),
        ("undo", "undo", "command"),
    ],
)
def test_an_error_points_at_its_word(line, word, told):
    error = refusal(line)
    assert error.line[slice(*error.at)] == word
    assert told in error.message


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("fish8 2 dice 8,8,1", "throw 1 more d8"),
        ("d6 4D dice 1", "throw 3 more d6"),
        ("d6 2D dice 1,2,3", "takes 2 faces, not 3"),
        ("d6 2D dice 1,7", "number 2 cannot show 7"),
        ("1d6 # " + "x" * 4000, "4000"),
        ("1d6 # \x1b[2J", "U+001B"),
        ("1d6 # \udc80", "U+DC80"),
    ],
)
def test_an_error_says_what_is_needed(line, told):
    assert told in refusal(line).message


def test_french_is_spoken_even_when_the_text_is_read_later():
    with speaking("fr"):
        result = paravent.roll("fish8 1 vs 1 dice 4")
        assert "Vouliez-vous dire" in refusal("fish8 1 gadre 1").message
    assert "OUI, MAIS…" in result.text
    assert result.outcome == "yes-but"


@pytest.mark.parametrize(
    ("line", "defaults", "same_as"),
    [
        ("4df vs 5", {"variant": "a", "edition": "reup"}, "fish8 4 vs 5 variant a"),
        ("fish8 4 variant none", {"variant": "a"}, "fish8 4 variant none"),
        ("fish8 4 six 1", {"chain": "1"}, "fish8 4 six 1"),
        ("fish8 4 variant d", {"chain": "1"}, "fish8 4 variant d"),
        ("fish8 4 chain 1", {"variant": "d"}, "fish8 4 chain 1"),
        ("fish8 4 chain 1", {"variant": "c"}, "fish8 4 chain 1 variant c"),
        ("d6 3D wild no", {"wild": "yes"}, "d6 3D wild no"),
    ],
)
def test_the_line_wins_over_a_default(line, defaults, same_as):
    assert read_request(line, defaults=defaults) == read_request(same_as)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_roll_writes_the_line_that_reads_back_to_it(language):
    lines = [example.line.english.split(" dice")[0] for system in INSTALLED for example in system.examples]
    for line in [*lines, "d6 4D mod -1D+1 wild wild-one drop", 'face8 1 helpers "Ana Bel":1,Tom']:
        roll = read_request(line)
        with speaking(language):
            assert read_request(roll.line()) == roll or roll.line() == line


def test_a_characters_number_makes_a_pool_like_any_other():
    assert read_request("${skill}df vs ${skill}", variable={"skill": 3}.get) == read_request("fish8 3 vs 3")


def test_no_two_options_of_a_roll_share_a_spelling():
    for roll in (roll for system in INSTALLED for roll in system.rolls):
        forms = [form for option in roll.options.values() for form in option.word.forms]
        assert len(forms) == len(set(forms)), roll


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("gho", ["ghostbusters"]),
        ("fish8 a", ["fish8 attack"]),
        ("odds fish8 4 vs 5 ho", ["odds fish8 4 vs 5 hold"]),
        ("fish8 4 gar", ["fish8 4 garde"]),
        ("fish8 4 hold 1 ho", []),
        ("fish8 4 hold ", []),
        ("d6 damage 3D vs 2D edition 198", ["d6 damage 3D vs 2D edition 1987", "d6 damage 3D vs 2D edition 1989"]),
        ("compare 3D or sag", ["compare 3D or sagas"]),
        ("2d6 un", ["2d6 under"]),
    ],
)
def test_completion(text, offered):
    assert scratch().complete(text) == offered


ROLLS = [roll for system in INSTALLED for roll in system.rolls]
PIECES = sorted(
    {
        form
        for roll in ROLLS
        for option in roll.options.values()
        for w in (option.word, *option.kind.words)
        for form in w.forms
    }
    | {
        "0",
        "1",
        "3",
        "8",
        "-1",
        "+2",
        "3D",
        "2D+1",
        "-1D",
        "9" * 12,
        "dice",
        "1,2",
        "#",
        "=",
        "--",
        '"',
        "${x}",
        "a:1,b",
    }
)
OPENINGS = [" ".join(word.en for word in roll.words) for roll in ROLLS] + ["4df", "3D+1", "2da+1", "!"]


@settings(max_examples=1500)
@given(
    st.text(max_size=30)
    | st.builds(
        lambda *parts: " ".join([*parts[:2], *parts[2]]),
        st.sampled_from(OPENINGS),
        st.sampled_from(["3", "3D", ""]),
        st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=6),
    )
)
def test_any_text_gives_a_result_or_a_refusal(line):
    scratch().complete(line)
    try:
        assert paravent.roll(line, seed=1).to_json()["text"]
    except paravent.ParaventError as error:
        assert error.message
        assert error.code != "internal"
