"""The words that may come before a roll, also away from any table."""

from paravent.base.words import Word

ROLL = Word("roll", "lance", "lancer", "jet")
SECRET = Word("secret", "secret", "caché")
AS = Word("as", "pour", "comme")
ODDS = Word("odds", "chances")
STUDY = Word("study", "étude")
OR = Word("or", "ou")  # between the rolls of a comparison
ADVANTAGE = Word("adv", "avantage", "advantage")
DISADVANTAGE = Word("dis", "désavantage", "disadvantage", "disadv")
