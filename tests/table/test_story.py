"""Notes, evenings, the inventory, the GM's notes and the whole party."""

import json
from pathlib import Path

import pytest

from paravent.base.errors import ParaventError
from paravent.table import archive, views
from paravent.table.session import HOST, Upload, scratch
from paravent.table.tables import Tables

HUSH = "a spy of the duke"


@pytest.fixture
def table():
    table = scratch(1)
    table.ana = table.add_seat("Ana")
    table.play("sheet new Rey d6 strength 3D, blaster 5D, counters fame 1", table.ana)
    table.play("sheet new Iris fish8 attributes vigour 3, hp 12")
    table.play("sheet new Wolf fish8 npc, attributes vigour 3, hp 9")
    return table


def refused(table, line, *more):
    with pytest.raises(ParaventError) as caught:
        table.play(line, *more)
    return caught.value


def file_of(result):
    return Upload(result.file["name"], result.file["content"].encode())


def test_a_note_is_text_and_a_secret_one_is_for_its_author_and_the_gm(table):
    text = 'secret door, dice 3 # "one'
    assert table.play(f"log-note {text}").text == text
    assert table.play("secret note the dice are loaded # truly").text == "the dice are loaded # truly"
    assert [entry["text"] for entry in table.log(table.ana)[-2:]] == [text, "A secret note."]
    table.play("undo")
    assert "loaded" not in json.dumps(table.log(table.ana))
    assert refused(table, "note").code == "missing"


@pytest.mark.parametrize("line", ["note secret he lies", "note secrète : il ment", "note (hidden) he lies"])
def test_a_note_that_may_be_meant_as_a_secret_is_not_made_public(table, line):
    assert "secret note" in refused(table, line).message
    assert table.play("note Secretaries know.").text == "Secretaries know."


def test_a_macro_keeps_its_name_even_in_secret(table):
    table.play("macro add note 1d4")
    assert table.play("note dice 3").total == 3
    rolled = table.play("secret note dice 2")
    assert (rolled.total, rolled.fields["secret"]) == (2, True)


def test_a_recap_holds_one_evening_and_the_players_copy_no_secret(table):
    for line in ("note Before.", "session The mill", "note 1. <b>Fire</b>", f"secret note {HUSH}"):
        table.play(line)
    table.play("as Rey blaster vs 5 dice 3,3,3,3,3 # the lock", table.ana)
    for line in ("note A slip.", "undo", "session", "note After."):
        table.play(line)
    shared = table.play("log export public session the mill").file["content"]
    assert shared.startswith("# The mill\n")
    assert "\n1\\. &lt;b&gt;Fire" in shared
    assert "- **Rey** · the lock (blaster, difficulty 5) ▶ " in shared
    assert not [word for word in ("Before", "After", "slip", HUSH) if word in shared]
    assert HUSH in table.play("log export session 1").file["content"]
    assert HUSH not in table.play("log export session 1 csv", table.ana).file["content"]
    assert "After" in table.play("log export session").file["content"]
    assert refused(table, "log export session 7").code == "not-found"
    assert refused(table, "session Mine", table.ana).code == "forbidden"
    table.play("undo"), table.play("undo")
    assert table.play("log session").sessions == [{"number": 1, "title": "The mill"}]


def test_the_inventory_and_the_notes_grow(table):
    for change in ("inventory +rope, +armor, +lamp", "inventory -lamp, -armor, hp 3", "notes One", "notes +Two"):
        table.play(f"sheet set Iris {change}")
    data = table.play("sheet show Iris").sheet["data"]
    assert (data["inventory"], data["notes"], data["counters"]["hp"]) == (["rope"], "One\nTwo", 3)


@pytest.mark.parametrize("leaving", ['-"long rope"', "- long rope", '–"long rope"'])
def test_a_minus_sign_after_a_name_is_not_part_of_it(table, leaving):
    table.play("sheet set Iris inventory long rope, lamp")
    table.play(f"sheet set Iris inventory {leaving}")
    assert table.play("sheet show Iris").sheet["data"]["inventory"] == ["lamp"]


def test_what_was_played_before_any_session_has_a_recap_and_can_be_named(table):
    table.play("note The first night."), table.play("session The second")
    assert [one["number"] for one in views.sessions(table, HOST)] == [0, 1]
    assert "The first night." in table.play("log export session 0").file["content"]
    table.play("undo"), table.play("session rename The ford"), table.play("session"), table.play("session rename Fire")
    assert views.sessions(table, HOST) == [{"number": 1, "title": "The ford"}, {"number": 2, "title": "Fire"}]
    assert "The first night." in table.play("log export session The ford").file["content"]
    assert refused(table, "session rename Mine", table.ana).code == "forbidden"


def test_older_names_are_kept(table):
    table.play("sheet set Iris counters inventory 2, counters gm-notes 4")
    table.play("sheet set Iris inventory +1")
    assert table.play("sheet set Iris gm-notes 5").counters == {"hp": 12, "inventory": 3, "gm-notes": 5}


@pytest.mark.parametrize("before", ["", "fame 2, ", "inventory +rope, ", "notes Tall, "])
def test_no_route_gives_a_player_the_gms_notes(table, before):
    table.play(f"sheet set Rey {before}gm-notes {HUSH}")
    table.play("sheet set all gm-notes +and more"), table.play("undo")
    own = table.play("sheet export Rey")
    table.play("sheet import", HOST, file_of(own))
    lines = ("sheet show Rey", "sheet export Rey", "sheet export all", "sheet copy Rey Twin", "sheet show Twin")
    seen = [table.play(line, table.ana).to_json() for line in (*lines, "log all", "log export csv")]
    seen += [table.log(table.ana), views.sheet(table, table.ana, "Rey"), table.play("sheet export public all").text]
    assert HUSH in own.text
    assert HUSH not in json.dumps(seen)
    assert "and more" not in json.dumps(seen)
    assert refused(table, "sheet set Rey gm-notes none", table.ana).code == "forbidden"


def test_the_gms_notes_outlive_what_a_player_does(table):
    table.play(f"sheet set Rey gm-notes {HUSH}")
    forged = Upload("rey.toml", b'name = "Rey"\nsystem = "d6"\ngm-notes = "harmless"')
    table.play("sheet import", table.ana, forged)
    table.play("sheet remove Rey", table.ana)
    table.play("sheet import", table.ana, forged)
    table.play("sheet set Rey name Ray", table.ana)
    assert views.sheet(table, HOST, "Ray")["gmNotes"] == HUSH


def test_the_whole_party_changes_or_nobody(table):
    assert "Iris" in refused(table, "sheet set all fame +1").message
    assert refused(table, "sheet set all counters fame 9", table.ana).code == "forbidden"
    table.play("sheet set all counters fame +2")
    fame = [table.play(f"sheet show {name}").counters.get("fame") for name in ("Rey", "Iris", "Wolf")]
    assert fame == [3, 2, None]
    assert table.log(table.ana)[-1]["text"] == "For the whole party: fame +2"
    table.play('sheet set all counters "fame" -1')
    assert table.log(table.ana)[-1]["text"] == "For the whole party: fame -1"


def test_every_sheet_moves_to_another_table(table):
    table.play(f"sheet set Wolf inventory +bone, gm-notes {HUSH}")
    other = scratch()
    other.play("sheet import", HOST, file_of(table.play("sheet export all")))
    for name in ("Rey", "Iris", "Wolf"):
        assert other.play(f"sheet show {name}").text == table.play(f"sheet show {name}").text


def test_an_import_offers_to_keep_wounds_and_counters(table):
    file = file_of(table.play("sheet export Rey"))
    table.play("sheet set Rey fame 7, state wounded, blaster 6D")
    assert "“keep”" in table.play("sheet import", HOST, file).text
    table.play("undo")
    kept = table.play("sheet import keep", HOST, file)
    assert (kept.counters["fame"], kept.state) == (7, "wounded")
    assert "6D" not in kept.text


def test_a_saved_story_opens(tmp_path):
    with Tables(tmp_path / "story.db") as tables:
        archive.import_(tables, str(Path(__file__).parent / "formats/1-story.jsonl"))
        table = tables.named("Story", create=False)
        assert "The wheel turns." in table.play("log export session The mill").text
        assert [word in table.play("sheet show Iris").text for word in ("rope", HUSH)] == [True, True]


def test_set_lists_the_games_played_here():
    table = scratch()
    assert "edition" in table.play("set").text
    table.play("sheet new Iris fish8")
    assert ("edition" in table.play("set").text, "variant" in table.play("set").text) == (False, True)
    table.play("set edition reup")
    assert "edition" in table.play("set").text


def test_a_french_recap_tells_a_call_once(table):
    table.play("set language fr")
    table.play("session Le gué")
    table.play("ask Iris vigour vs 5")
    table.play('ask Iris, Rey vs 3 yes "on passe"'), table.play("note Il pleut.")
    table.play("as Iris answer vigour dice 4,4,4"), table.play("choose decline")
    table.play("as Rey answer blaster dice 1,1,1,1,1", table.ana)
    recap = table.play("log export public session 1").file["content"]
    assert recap.replace("\xa0", " ").splitlines()[4:] == [
        "- **Vigour vs 5**",
        "- **Trait au choix vs 3**",
        "  - Iris (vigour) : NON",
        "  - Rey (blaster) : RÉUSSITE → on passe",
        "",
        "Il pleut.",
    ]


def test_a_recap_tells_an_attack_once_and_quotes_no_line():
    table = scratch(1)
    ana = table.add_seat("Ana")
    table.play("pregen Aude Verlaine", ana), table.play("pregen Footpad")
    table.play('fight start "Aude Verlaine" against 2 Footpad'), table.play('as Footpad-1 attack "Aude Verlaine"')
    table.play("choose parry", ana), table.play("fight end"), table.play("fencing vs 9", ana)
    recap = table.play("log export session").file["content"]
    assert recap.count("attacks") == 1
    assert not [word for word in ("“", "fish8", "agility") if word in recap]
