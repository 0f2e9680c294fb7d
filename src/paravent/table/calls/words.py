"""The words of a call and of its answers."""

from paravent.base.words import Word
from paravent.table.characters.words import SHOW as SHOW

BUTTON_ASK = "gm-ask"  # what the pages and the bot write, since a macro may have taken `ask`
ASK = Word("ask", "demande", "demander", BUTTON_ASK)
ANSWER = Word("answer", "répond", "réponds", "répondre")
END = Word("end", "fin", "close", "ferme")
ALL = Word("all", "tous", "toutes", "everyone")
HIDDEN = Word("hidden", "caché", "cachée", "secret")
YES = Word("yes", "oui")
NO = Word("no", "non")
