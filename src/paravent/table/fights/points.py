"""The prompt of a fight's `Question`: what a fighter may still add to dice that have fallen."""

from typing import Any

from typing_extensions import TypedDict

from paravent.base.locale import Messages
from paravent.rules.fights.moves import STOP, Fight
from paravent.table.context import Context
from paravent.table.fights import pending_attacks
from paravent.table.prompts import PromptKind

_ = Messages(__file__)


class Barrage(TypedDict):
    """The same attack, by each of several fighters."""

    attackers: list[str]  # their keys
    text: str  # the line, from its target on
    defence: str | None


class PendingPoint(TypedDict):
    about: str
    rest: Barrage | None  # of a group's attack, which goes on once this is answered


POINTS = PromptKind("fight-point", PendingPoint)  # by the key of who is asked


def ask(context: Context, fight: Fight[Any], rest: Barrage | None = None) -> None:
    """Bring the prompts in line with the fight. One that has not changed keeps its entry."""
    due = {fight.keys[question.who]: question for question in fight.questions()}
    for prompt in POINTS.pending(context):
        if prompt.key in due and due[prompt.key].about == prompt.data["about"] and not rest:
            del due[prompt.key]
        else:
            prompt.close(context)
    for key, (_who, about, word, label) in due.items():
        choices = (word, label), (STOP, _("Let the dice stand"))
        POINTS.ask(context, key, choices, PendingPoint(about=about, rest=rest), pending_attacks.seat_of(context, key))
