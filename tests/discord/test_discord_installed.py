"""The app on a person's account: group messages, and servers that the bot is not in."""

import time

import pytest

from paravent.discord import relay
from paravent.discord.showing import PAGES
from tests.discord import sheets
from tests.discord.people import FOREIGN, FOREIGN_SERVER, FOREIGN_THREAD, GROUP, PAIR, until

SECRET = "secret 1d1000000 dice 765432"


def test_it_is_offered_only_if_the_owner_allows_it(world):
    assert any(row.endswith("scope=applications.commands&integration_type=1") for row in world.running.said)
    world.standin.user_install = False
    world.start()
    assert {(*one["integration_types"], *one["contexts"]) for one in world.standin.commands} == {(0, 0, 1)}
    assert not any("integration_type" in row for row in world.running.said)


@pytest.mark.parametrize("where", [GROUP, PAIR, FOREIGN, FOREIGN_THREAD])
def test_it_is_a_shared_table_where_nobody_is_gm_unnamed(world, where):
    lea, tom = world.lea.at(where), world.tom.at(where)
    assert lea.presses(lea.rolls("1d6").public.one, "Again").public.one
    assert not lea.says("!1d6")
    seen = lea.slash("sheet import", file=sheets.face8("Ombeline"))
    assert "Night climbing" not in seen.public.text
    assert "Night climbing" in lea.slash("sheet show").private.text
    assert "Night climbing" not in tom.slash("sheet show", character="Ombeline").text
    assert "Only the GM" in tom.slash("table link").private.one.text
    lea.rolls(SECRET)
    assert "1d6" in (log := tom.slash("table log").private.text)
    assert "765432" not in log
    assert tom.slash("table gm").private.one.text.startswith("⚠"), "he would read her secret roll"
    assert tom.slash("help", topic="fish8").private


def test_a_groups_owner_or_its_gm_names_the_gm(world):
    gael, lea, tom = (person._replace(channel=GROUP, rights=0) for person in (world.gael, world.lea, world.tom))
    assert "manages this channel" in lea.slash("table gm").text
    assert "Léa is now the GM" in gael.slash("table gm", who=lea).public.one.text
    assert "Tom is now the GM" in lea.slash("table gm", who=tom).public.one.text
    assert "no server" in tom.slash("macro list", server=True).text


def test_between_two_people_either_names_the_first_gm(lea, tom):
    assert "Léa is now the GM" in lea.at(PAIR).slash("table gm").public.one.text
    assert "Only the GM" in tom.at(PAIR).slash("table gm").private.one.text


def test_the_longest_secret_answer_keeps_within_five_follow_ups(world, lea):
    world.running.bot.queues.backpressure.patience = 0
    seen = lea.at(GROUP).rolls(f'secret repeat("{"word " * 20}",70)')
    assert len(seen) == len(seen.private) == PAGES + 1
    assert "Tell the channel" in seen[-1].buttons


def test_a_server_may_keep_every_answer_to_its_author(lea):
    assert "🎲 4" in lea._replace(channel=FOREIGN, external_apps=False).rolls("1d6 dice 4").private.one.text


def test_what_is_played_in_a_browser_is_not_sent_where_the_bot_is_not(world, lea):
    for where in (GROUP, FOREIGN):
        lea.at(where).rolls("1d6")
    lea.rolls("1d6")
    for key in (f"discord:group:{GROUP}", f"discord:{FOREIGN_SERVER}:{FOREIGN}"):
        world.running.tables.find(key).play("1d8")
    time.sleep(relay.PAUSE)
    world.room().play("1d10")
    until(lambda: "1d10" in world.standin.messages[-1].text)
    assert len(world.standin.messages) == 4
