"""Lines typed as messages, and all that must get silence."""

import pytest

from paravent.table.seats import HOST
from tests.discord import sheets
from tests.discord.people import CELLAR, ROLE
from tests.discord.standin import MESSAGE_CONTENT

NOT_FOR_US = [
    "hello",
    "3d6",
    "I rolled !3d6 yesterday",
    "`!3d6`",
    "!",
    "!!!",
    "!!!1",
    "!1",
    "!?",
    "! so good",
    "!play despacito",
    "!p d6 soundtrack",
    "!rank",
    "!8ball will it rain",
    "!2fa",
    "!d bump",
    "!daily",
    "!2day",
    "!ban <@3>",
    "!help music",
    "!set prefix ?",
    "!duel <@3>",
    "!choose pizza or tacos",
    "!as if",
    "!kick <@3>",
    "!-1",
    '!"wow"',
    "!(just saying)",
    "![a picture](cat.png)",
    "thanks <@900>!",
    "<@3> 3d6",
    "!play a\n!play b",
    "!r funny",
    "/r/rpg is down",
    "/shrug",
    "r 1d20",
    "notes on [[2026-12-25]], [[SagaS]], [[Face8]] and [[Ghostbusters]]",
    "play [[Sol Ring]] and [[undo]]",
    "see [[D6 System]] or [[D20 Modern]], [[Fish8]]",
    "write `[[1d20]]` or ```\n[[1d20]]```",
    "> I hit [[1d20]]",
    "m = [[1,2],[3,4]]; x[[1+2]]; [[1]]; [[ -d foo ]]",
]


def test_the_old_habit(world, lea):
    assert world.standin.sessions[0].intents & MESSAGE_CONTENT
    assert "🎲 4" in lea.says("!4df+1 dice 5,5,5,1").public.one.text
    assert "is added" in lea.says(r"!macro add att(\d+) \1d6*2 True").public.one.text
    assert "🎲 12" in lea.says("!att2 dice 1,5").one.text
    assert r"\1d6*2" in lea.says("!macro list").public.one.text
    assert "is removed" in lea.says("!macro rm 0").one.text
    assert not lea.says("!att2")
    for line in (
        "!2+2",
        "!D20",
        "!L[ash,oak]",
        "!(1d4)d6",
        "!roll 2d6",
        "! 3D+2",
        "!repeat(d6,2)",
        "![1d6,3]",
        "!help",
    ):
        assert not lea.says(line).text.startswith("⚠"), line
        assert lea.says(line), line


def test_rolls_inside_a_sentence(world, lea):
    hit, hurt = lea.says("I swing [[1d20+5 dice 12]] for [[ 2d6c[>3] dice 4,5 ]], or [[undo]]!")
    assert ("🎲 17" in hit.text, "🎲 2" in hurt.text) == (True, True)
    lea.says("!macro add zap 1d1+41")
    for said in (lea.says("take [[zap]]"), lea.alone.says("take [[1d1+41]]"), lea.says("<@900> take [[zap]]")):
        assert "🎲 42" in said.one.text
    assert len(lea.says("so [[d20]], [[d6]], [[5+1d6]] or [[fish8 4 vs 5]]")) == 4
    assert lea.says("oh [[4d6k]]").one.text.startswith("⚠")
    assert "at most 10" in lea.says("[[1d6]] " * 11).one.text


@pytest.mark.parametrize("prefix", ["!r", "/r", "/roll", "<@900> !r"])
def test_other_bots_prefixes(lea, prefix):
    assert "🎲 12" in lea.says(f"{prefix} 1d20 dice 12").one.text
    assert lea.says(f"{prefix} 4d6k").one.text.startswith("⚠")


def test_a_macro_named_r_keeps_its_meaning(lea):
    lea.says("!macro add r 40+")
    assert "🎲 42" in lea.says("!r 2d1").one.text
    assert "🎲 42" in lea.rolls("r 2d1").one.text
    assert "🎲 2" in lea.says("/r 2d1").one.text


def test_mentions_and_emoji_show_as_their_author_saw_them(world, lea, tom):
    seen = lea.says(f"!1d6 # <@3> <@&{ROLE}> <#{CELLAR}> <a:big_fire:55> @everyone").one
    assert "# @Tom @Rebels #cellar <a:big_fire:55> @everyone" in seen.text
    assert world.room().entry(1, HOST)["label"] == "@Tom @Rebels #cellar :big_fire: @everyone"
    assert "# at @Léa <:ice:56>" in tom.slash("roll", line="1d6", label="at <@!2> <:ice:56>").one.text
    lea.says('!macro add burn 1d1;"<:hot_one:57> $1"')
    assert "<:hot_one:57> 1" in lea.says("!burn").one.content


def test_a_character_is_given_by_a_mention(world, gm, lea):
    gm.slash("sheet import", file=sheets.face8("Dash"))
    assert "Only the GM" in lea.says("!sheet give Dash <@3>").text
    assert "a bot" in gm.says("!sheet give Dash <@900>").text
    assert "Tom" not in [seat.name for seat in world.room().seats()]
    assert "Tom now plays Dash" in gm.says("!sheet give Dash <@3>").text
    assert "Léa now plays Dash" in gm.says("!sheet give Dash @Léa").text


def test_a_macros_own_words_come_first(lea):
    lea.says(r'!macro add ([0-9]+)dz \1d8sl;$1c[>4];"Hits: $2\nDice: @1" True')
    assert "\nHits: 2\nDice: 1,5,8\n-# 3d8sl" in lea.says("!3dz dice 8,1,5").one.content


def test_chat_and_other_bots_get_silence_and_leave_no_trace(world, lea, tom):
    for content in NOT_FOR_US:
        assert not lea.says(content), content
    assert not lea._replace(bot=True).says("!3d6")
    assert not lea._replace(bot=True).says("<@900> 3d6")
    assert not lea.says("!luck")
    assert world.running.tables.count() == 0
    lea.says("!macro add k d10e10k False")
    for content in NOT_FOR_US:
        assert not lea.says(content), content
    assert world.room().about().last == 1
    assert "5d10e10k3" in lea.says("!5k3").one.text
    assert "🎲 -4" in tom.says("!-2*2").one.text
    assert not world.gael.says("!log")
    assert lea.says("!log")


def test_a_mistake_in_a_line_that_is_plainly_ours_is_told(lea):
    lea.says("!macro add broken 2d6+")
    for line in (
        "!4d6k",
        "!2d6 oops 2",
        "!fish8 4 vs",
        "!secret 3d6k",
        "!macro add",
        "!broken",
        "!set variant z",
        "!règle variante z",
        "!sheet show X",
    ):
        assert lea.says(line).public.one.text.startswith("⚠"), line


def test_pasted_rows(world, lea):
    assert "12 macros" in lea.says("\n".join(f"!macro add m{n} {n}d6" for n in range(12))).one.text
    assert len(lea.says("!m1\n\n!m2 # second\n!play it again")) == 2
    assert "at most 10" in lea.says("!d6\n" * 11).one.text
    block = sheets.face8("Ombeline").content.decode()
    lea.says(f"!sheet import\n```toml\n{block}```")
    lea.says("!sheet import", sheets.face8("Basile"))
    assert [one["name"] for one in world.room().play("sheet list", HOST).characters] == ["Basile", "Ombeline"]


def test_macros_copied_with_the_prose_between_them(world, lea):
    assert "2 macros" in lea.says("!macro add first 1d1\n\nFor the variant:\n\n!macro add second 2d1").one.text
    assert "🎲 1" in lea.says("!first").text
    assert "🎲 2" in lea.says("!second").text


@pytest.mark.parametrize("pasted", ["\n{}", " {}", " ```\n{}```", "\n```{}```"])
def test_a_stat_block_is_read_however_it_is_pasted(lea, pasted):
    lea.says("!sheet import" + pasted.format(sheets.BLOCK))
    assert "Dock Thug · Skulking · d6 5D+2" in lea.says("!skulking").public.one.text


def test_without_the_intent_it_answers_commands_mentions_and_direct_messages(unstarted):
    unstarted.standin.content = False
    unstarted.start()
    lea = unstarted.lea
    assert not unstarted.standin.sessions[0].intents & MESSAGE_CONTENT
    assert any("Message Content Intent" in row for row in unstarted.running.said)
    assert not lea.says("!2d6")
    assert "🎲 7" in lea.rolls("2d6 dice 3,4").text
    assert "🎲 7" in lea.says("<@900> 2d6 dice 3,4").public.one.text
    assert "🎲 7" in lea.says("<@900> !2d6 dice 3,4").public.one.text
    assert "🎲 7" in lea.alone.says("2d6 dice 3,4").private.one.text
    assert "means nothing" in lea.alone.says("2d6 oops 2").text
    assert "/odds" in lea.says("<@900>").public.one.text
