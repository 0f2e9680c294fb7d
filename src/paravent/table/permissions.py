"""What a GM may turn off for the players."""

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.kinds import Switch
from paravent.rules.options import Option
from paravent.table.context import Context

_ = Messages(__file__)

PLAYER_UNDO = Option(
    Word("player-undo", "annulation-joueurs"), Switch(), _.later("Players may undo their own lines."), True
)
TYPED_DICE = Option(
    Word("typed-dice", "dés-saisis"), Switch(), _.later("Players may type the faces of real dice."), True
)


def allows(context: Context, permission: Option[bool]) -> bool:
    return context.seat.gm or context.option(permission)


def require(context: Context, permission: Option[bool]) -> None:
    if not allows(context, permission):
        message = _("The GM has turned this off for players: {setting}.", setting=permission.write(False))
        raise ParaventError(Code.FORBIDDEN, message)
