"""The words that open a line. A line that opens with none of them is a roll."""

from paravent.base.words import Word
from paravent.lines.words import AS as AS
from paravent.lines.words import ODDS as ODDS
from paravent.lines.words import ROLL as ROLL
from paravent.lines.words import SECRET as SECRET
from paravent.lines.words import STUDY as STUDY

COMPARE = Word("compare", "compare", "comparer")
DUEL = Word("duel")
SIMULATE = Word("simulate", "simule", "simuler")
CHOOSE = Word("choose", "choisis", "choisir", "choix")
UNDO = Word("undo", "annule", "annuler")
LOG = Word("log", "journal")
LUCK = Word("luck", "veine", "chance")
MACRO = Word("macro")
SET = Word("set", "règle", "régler")
UNSET = Word("unset", "oublie", "oublier")
SHEET = Word("sheet", "fiche")
RULESET = Word("ruleset", "extension", "sauce")
FIGHT = Word("fight", "combat")
HELP = Word("help", "aide")

COMMANDS = tuple(word for word in list(globals().values()) if isinstance(word, Word))
