"""How a roll reads, and how its answer is sent."""

import pytest


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("1d20+5 dice 4", "1d20+5 · [4] · 4 + 5 = 🎲 9 · real dice"),
        ("4d6k3 dice 6,4,2,1", "4d6k3 · [6 4 2 1] = 🎲 12 · real dice"),
        ("2d6+1d8 dice 3,5,7", "2d6+1d8 · 2d6 [3 5] · 1d8 [7] · 8 + 7 = 🎲 15 · real dice"),
    ],
)
def test_a_plain_roll_takes_one_line(lea, line, shown):
    assert lea.rolls(line).one.text == f"Léa · {shown}"


def test_several_rolls_each_show_their_result(lea):
    assert "1d20+5 [2] = 7 · 2d6+3 [3 5] = 11\n🎲 7 · 11" in lea.rolls("1d20+5;2d6+3 dice 2,3,5").one.text
    assert "🎲 25 · 16 · 7" in lea.rolls("repeat(1d20+5,3) dice 20,11,2").one.text
    assert "🎲 " + " · ".join(["5"] * 40) in lea.rolls("repeat(4d1+1,40)").one.text, "in a summary too"


def test_roll_takes_a_label_and_dice(lea):
    assert "2d6 # the lock · [3 4] = 🎲 7" in lea.slash("roll", line="2d6", label="the lock", dice="3,4").one.text
    assert "2d6 # pick · again · [3 4]" in lea.slash("roll", line="2d6 # pick", label="again", dice="3,4").one.text


@pytest.mark.parametrize(("line", "private"), [("900d100", False), ("log export csv", True)])
def test_a_reply_with_a_file_defers_first(world, lea, line, private):
    world.running.bot.queues.backpressure.patience = 2.5
    event = lea.command("roll", line=line)
    message = lea.send("INTERACTION_CREATE", event).one
    assert world.standin.interactions[event["token"]].response == 5
    assert message.files
    assert bool(message.only_for) is private
