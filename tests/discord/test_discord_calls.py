"""A call is one message, which pings those asked and keeps up with their answers."""

import pytest

from tests.discord.people import THREAD, until


@pytest.fixture
def party(gm, lea, tom):
    lea.rolls("sheet new Mira fish8 attributes agility 3")
    tom.rolls("sheet new Kael d6 dexterity 3D")


def posted(world):
    """The one message that the channel has about the call."""
    (board,) = until(lambda: [one for one in world.standin.messages if one.board])
    until(lambda: world.room().pins())
    return board


def test_one_message_keeps_up_through_a_restart(world, party, gm, lea, tom):
    call = gm.slash("ask", who="Mira", trait="agility", difficulty="4", yes='@everyone "wins" <@3>', no="*Ouch*")
    board = posted(world)
    assert not call.public
    assert "*Ouch*" in board.text
    world.start()
    assert "not waiting" in tom.presses(board, "Roll").private.one.text
    assert "Only the GM" in tom.presses(board, "Close").private.one.text
    menu = lea.presses(board, "Roll").private.one
    assert "%" in menu.text
    assert list(menu.buttons) == ["Roll", "hold 1", "hold 2"]
    answer = lea.presses(menu, "hold 2")
    assert not answer.public
    until(lambda: not board.buttons)
    assert "awaited" not in board.text
    lea.presses(answer[0], "Undo")
    until(lambda: "Mira: awaited" in board.text and board.buttons)
    assert posted(world).pinged == [lea.id]


def test_a_hidden_call_tells_the_channel_nothing(world, party, gm, lea, tom):
    assert not gm.slash("ask", who=f"<@{tom.id}>", difficulty="very-difficult", hidden=True).public
    board = posted(world)
    assert board.pinged == [tom.id]
    menu = tom.presses(board, "Roll").private.one
    rolled = tom.presses(menu, "dexterity")
    until(lambda: "has rolled" in board.text)
    seen = " ".join([board.text, menu.text, rolled.text, tom.presses(board, "Results").text])
    assert not any(word in seen for word in ("difficult", "30", "FAILURE"))
    assert "FAILURE" in gm.presses(board, "Results").private.one.text


def test_a_call_from_elsewhere_is_posted_and_closed(world, party, gm, lea, tom):
    world.room().play("ask all vs 5")
    board = posted(world)
    assert board.pinged == [lea.id, tom.id]
    assert "NO" in lea.slash("answer", trait="agility", dice="1,1,1").public.one.text
    assert not gm.presses(board, "Close").public
    until(lambda: "Kael: did not roll" in board.text and "Mira (agility): NO" in board.text)


def test_a_call_made_in_a_thread_stays_there_through_a_restart(world, party, gm, lea):
    gm.at(THREAD).slash("ask", who="Mira", trait="agility", difficulty="4")
    board = posted(world)
    assert board.channel == THREAD
    world.start()
    lea.slash("answer", dice="1,1,1")
    until(lambda: "Mira: NO" in board.text)
