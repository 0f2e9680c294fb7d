"""The words of a fight's lines, in any game."""

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.kinds import Switch
from paravent.rules.options import Option

_ = Messages(__file__)

COMMAND = Word("fight", "combat")

START = Word("start", "commence", "commencer", "début", "begin")
SHOW = Word("show", "montre", "montrer", "voir", "affiche")
NEXT = Word("next", "suite", "suivant")
SKIP = Word("skip", "saute", "sauter")
END = Word("end", "fin", "termine", "terminer", "stop")
ADD = Word("add", "ajoute", "ajouter", "join")
REMOVE = Word("remove", "retire", "retirer", "rm", "leave")
KEEP = Word("keep", "garde", "garder")
STANDING = Word("standing", "consigne")
ASK = Word("ask", "demande", "demander")
ALWAYS = Word("always", "toujours")

GUIDED = Option(
    Word("guided", "guidé"),
    Switch(),
    _.later("Fights: a round waits for its declarations, and a segment with nothing left to decide closes itself."),
    False,
)
