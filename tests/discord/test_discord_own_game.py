"""A game in a file has no slash command of its own: `/roll` and `!` take its lines."""

from tests.homebrew.files import RAID, adopt


def test_a_files_roll_is_played_and_its_choice_is_a_button(world, lea):
    lea.rolls("1d6")
    adopt(world.room(), RAID.replace('en = "IN"', 'en = "@everyone **IN**"'))
    rolled = lea.rolls("raid 1 dice 1,2").public.one
    assert "OUT" in rolled.text
    assert "dare 1" in lea.presses(rolled, "Throw the 1s and 2s again").text
    won = lea.says("!raid 1 dice 5,2").one
    assert "**IN**" in won.text
    assert "**IN**" not in won.content
