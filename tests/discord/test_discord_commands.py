"""Slash commands, as people use them."""

import pytest

from paravent.base import limits
from paravent.systems import INSTALLED
from paravent.table.seats import HOST
from paravent.table.session import scratch
from tests.discord import sheets
from tests.discord.people import CELLAR, File


def listed(world, *path):
    found = {"options": world.standin.commands}
    for name in path:
        found = next(one for one in found["options"] if one["name"] == name)
    return {one["name"]: one for one in found["options"]}


def test_every_command_and_every_option_is_registered_in_both_languages(world):
    assert {"roll", "as", "odds", "sheet", "fight", "macro", "table", "help"} <= set(listed(world))
    for system in INSTALLED:
        for roll in system.rolls:
            inner = ["-".join(word.en for word in roll.words[1:]) or "roll"] * (len(system.rolls) > 1)
            fields = listed(world, system.word.en, *inner)
            for option in roll.options.values():
                assert (option.word.en in fields) is not option.hidden
                if not option.hidden:
                    field = fields[option.word.en]
                    assert field["name_localizations"].get("fr", field["name"]) == option.word.fr
                    assert field["description_localizations"]["fr"] != field["description"]
    assert listed(world)["sheet"]["name_localizations"] == {"fr": "fiche"}
    assert listed(world, "face8")["reserve"]["max_value"] == 3


@pytest.mark.parametrize("locale", ["en-US", "fr"])
def test_a_games_command_is_the_same_roll_as_its_line(world, lea, locale):
    lea = lea._replace(locale=locale)
    cases = [
        (
            "fish8 roll",
            {"aptitude": "3", "vs": 2, "hold": 1, "variant": "a", "always_roll": True, "dice": "5,7"},
            "fish8 3 vs 2 hold 1 variant a always-roll",
        ),
        ("fish8 attack", {"aptitude": 2, "vs": 3, "damage": 4, "dice": "7,7"}, "fish8 attack 2 vs 3 damage 4"),
        ("face8", {"characteristic": "2", "flaw": 1, "classic": False, "dice": "2,4"}, "face8 2 flaw 1 classic no"),
        (
            "d6 roll",
            {"code": "3D+1", "vs": "9", "mod": "-1D", "edition": "1987", "dice": "4,4"},
            "d6 3D+1 vs 9 mod -1D edition 1987",
        ),
        ("d6 damage", {"code": "2D", "vs": "1D", "dice": "6,6,2"}, "d6 damage 2D vs 1D"),
        ("ghostbusters", {"trait": "2", "vs": "5", "dice": "3,4"}, "ghostbusters 2 vs 5"),
    ]
    for path, values, line in cases:
        seen = lea.slash(path, **values).public.one
        rolled = world.room().latest(HOST, 1)[0]
        direct = scratch().play(f"{line} dice {values['dice']}", language=locale[:2])
        assert (rolled["total"], rolled["outcome"], rolled["text"]) == (direct.total, direct.outcome, direct.text)
        assert direct.display.verdict in seen.text


def test_a_roll_is_a_few_short_lines(lea):
    assert lea.rolls("3d6+2 dice 1,2,3").one.text.count("\n") <= 3
    seen = lea.slash("face8", characteristic="3", reserve=1, label="the wall", dice="2,4,5,7").one
    assert seen.text.startswith("Léa · face8 3 reserve 1 # the wall\n")
    assert "\\[**2** **4**] \\[5 7]" in seen.content
    assert seen.text.count("\n") <= 3


def test_a_mistake_is_told_privately_and_logs_nothing(world, lea):
    seen = lea.rolls("fish8 4 vs 5 bonnus 1")
    assert seen.one.only_for == lea.id
    assert "Did you mean “bonus”?" in seen.text
    assert "__**bonnus**__" in seen.one.content
    assert world.room().about().last == 0


def test_stars_backslashes_and_mentions_show_as_typed(lea):
    label = r"*a* _b_ \c ~~d~~ ||e|| @everyone <@3> [x](https://a.b) `f`"
    shown = label.replace("<@3>", "@?")  # Discord has not said who that is
    assert f"2d6*2*3 # {shown}" in lea.rolls(f"2d6*2*3 # {label}").one.text
    assert label.replace("<@3>", "@Tom") in lea.says(f"!1d6 # {label}").one.text
    assert "**_Tom_**" in lea._replace(name="**_Tom_**").rolls("1d6").one.text


def test_many_dice_are_summed_up_with_a_file(world, lea):
    for line in ("900d100", "900d100 vs 3"):
        seen = lea.rolls(line).one
        entry = world.room().latest(HOST, 1)[0]
        assert str(entry["total"]) in seen.text
        assert len(seen.content) < 400
        assert len(seen.files["paravent.txt"].split()) > 900


def test_a_summary_keeps_the_text_that_is_the_answer(lea):
    assert "Many hits: 60" in lea.rolls("1d1;" * 200 + '60;"Many hits: $201"').one.text.split("\n", 1)[1]


def test_150_macros_fit_by_pages_or_a_file(lea):
    rows = "\n".join(f"!macro add shot{n} {n}d6*2*3" for n in range(150))
    assert "150 macros" in lea.slash("macro import", file=File("mine.txt", rows.encode())).text
    paged = lea.slash("macro list")
    assert len(paged.private) == len(paged) > 1
    posted = lea.says("!macro list").public.one
    for text in (paged.text, posted.files["paravent.txt"].decode()):
        assert all(f"{n}d6*2*3" in text for n in range(150))


def test_odds_come_with_their_chart(lea):
    seen = lea.slash("odds", line="2d6 vs 7").public.one
    assert "58.33" in seen.text
    assert seen.files["chart.png"].startswith(b"\x89PNG")
    assert not lea.slash("odds", line="2d6", chart=False, secret=True).private.one.files
    assert "means nothing" in lea.slash("odds", line="face8 3 oops").private.one.text


def test_a_grid_comes_with_its_heat_map(lea):
    seen = lea.slash("grid", line="1..2d6 vs 6..7").public.one
    assert "72.22" in seen.text
    assert seen.files["chart.png"].startswith(b"\x89PNG")


def test_help_is_for_its_reader(lea):
    assert "/face8" in lea.slash("help").private.one.text
    topics = lea.types("help", topic="")
    assert len(topics) > 10
    for topic in topics:
        seen = lea.slash("help", topic=topic)
        assert not seen.public
        assert not seen.text.startswith("⚠")


def test_a_player_imports_a_character_and_rolls_by_skill(lea):
    assert "Ombeline is at the table" in lea.slash("sheet import", file=sheets.face8("Ombeline")).private.text
    seen = lea.slash("face8", characteristic="action+night climbing", reserve=1, dice="2,4,6,1,1")
    assert "Ombeline" in seen.public.one.text
    assert "SUPERIOR" in seen.public.text
    assert "4 → 3" in seen.private.one.text
    assert "4 → 3" not in seen.public.text
    assert "NORMAL" in lea.slash("as", trait="social", dice="2,2").public.one.text
    assert "NORMAL" in lea.rolls("social dice 2,2").public.one.text
    assert "NORMAL" in lea.says("!social dice 2,2").public.one.text
    assert b"reserve = 3" in lea.slash("sheet export").private.one.files["Ombeline.toml"]


def test_the_gm_gives_a_character_and_only_its_player_plays_it(gm, lea, tom):
    gm.slash("sheet import", file=sheets.d6("Jun Orlo"))
    assert "no character yet" in lea.slash("as", trait="blaster").private.one.text
    assert "Only the GM" in tom.slash("sheet give", character="Jun Orlo", player=tom).private.one.text
    assert "Léa now plays Jun Orlo" in gm.slash("sheet give", character="Jun Orlo", player=lea).public.one.text
    assert "Jun Orlo" in lea.slash("d6 roll", code="melee combat", vs="10").public.one.text
    assert "not your character" in tom.slash("sheet show", character="Jun Orlo").private.one.text
    assert "blaster" in lea.slash("sheet show").private.text


def test_a_character_is_made_and_changed_without_a_word_in_the_channel(lea):
    seen = [
        lea.slash("sheet new", name="Iris Vale", game="face8"),
        lea.slash("sheet set", change="action 4"),
        lea.slash("sheet list"),
        lea.slash("sheet use", character="Iris Vale"),
    ]
    assert all("Iris Vale" in one.private.text and not one.public for one in seen)
    assert "is removed" in lea.slash("sheet remove", character="Iris Vale").text


def test_names_traits_and_macros_complete(gm, lea, tom):
    lea.slash("sheet import", file=sheets.d6("Jun Orlo"))
    gm.slash("sheet import", file=sheets.d6("Hidden Spy"))
    gm.slash("macro add", pattern="volley", body="3d6")
    assert lea.types("sheet show", character="orl") == ["Jun Orlo"]
    assert "Hidden Spy" in gm.types("sheet show", character="")
    assert "Hidden Spy" not in lea.types("sheet show", character="")
    assert lea.types("as", trait="melee c") == ["melee combat"]
    assert "blaster" in lea.types("d6 roll", code="bla")
    assert "blaster" not in tom.types("as", character="Jun Orlo", trait="bla")
    assert lea.types("roll", line="vol") == ["vol", "volley"]
    assert gm.types("macro rm", macro="") == ["volley"]
    assert "face8 3 reserve" in lea.types("odds", line="face8 3 res")
    assert "reup" in gm.types("table set", option="edition", value="")
    assert lea.types("roll", line="1d6+" * 40) == []


def test_an_attachment_is_measured_before_it_is_fetched(world, lea):
    huge = File("huge.toml", b"x", size=limits.FILE + 1)
    assert "2 MB" in lea.slash("sheet import", file=huge).private.one.text
    assert "2 MB" in lea.says("!sheet import", huge).one.text
    assert lea.says("!1d6 # with a picture", File("cat.png", b"x")).public.one
    assert not world.standin.fetched
    assert "Send it again" in lea.slash("sheet import", file=File("gone.toml", None, size=9)).private.one.text


def test_no_line_reads_or_writes_the_bots_files(lea, tmp_path):
    (tmp_path / "own.toml").write_bytes(sheets.face8("Local").content)
    assert "send the file itself" in lea.alone.rolls(f"sheet import {tmp_path / 'own.toml'}").text
    lea.alone.rolls(f"log export {tmp_path / 'log.md'}")
    assert not (tmp_path / "log.md").exists()


def test_the_tables_language_wins_over_the_users(gm, lea):
    assert "RÉUSSITE" in lea.french.rolls("2d6 vs 2").text
    assert "RÉUSSITE" in lea.says("!2d6 vs 2").text, "a message takes the language of its author's last command"
    assert "SUCCESS" in lea.rolls("2d6 vs 2").text
    gm.slash("table set", option="language", value="fr")
    seen = lea.rolls("2d6 vs 2").one
    assert "RÉUSSITE" in seen.text
    assert "Relancer" in seen.buttons
    assert "means nothing" in lea.at(CELLAR).rolls("2d6 oops 2").text
    gm.slash("table set", option="language", value="en")
    assert "SUCCESS" in lea.french.rolls("2d6 vs 2").text


def test_a_command_that_discord_still_lists_from_an_older_version(lea):
    event = lea.interaction(2, {"name": "gone", "type": 1})
    assert "has changed" in lea.send("INTERACTION_CREATE", event).private.one.text
