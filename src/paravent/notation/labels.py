"""Where a roll ends and its label starts, in the two forms that other tools have: `2d6 fire` and `6#4d6k3`."""

import re
from collections.abc import Iterator
from itertools import islice

from paravent.base.errors import ParaventError
from paravent.base.reader import Reader
from paravent.base.words import fold
from paravent.notation.parser import parse

# Patterns are compiled on first use: a plain roll needs none of them.
_START = r'"(?:[^"\\]|\\.)*"|(?<= )(?=\[? *([^\W\d_][\w\']*+|[\u2600-\u27bf\U0001f000-\U0001faff]))'
# Words that say how to roll, here or in another tool. To take one for a label would silently change the roll.
_OPERATOR = (
    r"[b-hj-z]|[kd][hl]|d[acfu]|r[aor]|c[fs]|s[adfl]|i[er]|m[ast]|mi|p[hl]|xo|uo|ns|gs|daro|tn|dd"
    r"|explo(?:de[sd]?|ding|se[sr]?|sifs?)|keep|drop|re-?roll|count|sort(?:ed)?|target|penetrat(?:e|ing)|compound"
    r"|highest|lowest|best|worst|min|max|even|odd|plus|minus|times|twice|versus|against|over|above|below"
    r"|garder?|relancer?|retirer?|meilleur|pire|moins|fois|dice|des"
)
_REPEAT = r"([0-9]+)#(?=[^ #])"
_GAME_DIE = r"(?<=[0-9][dD])[a-zA-Z]\b"


def label_starts(text: str, at: int) -> Iterator[tuple[int, str]]:
    """The first few places after `at` where a label could start, each with its first word, folded."""
    words = ((found.start(), fold(found[1])) for found in re.compile(_START).finditer(text, at + 1) if found[1])
    return islice(((start, word) for start, word in words if not re.fullmatch(_OPERATOR, word)), 4)


def with_repeat(line: str, at: int = 0) -> str:
    """The line with `repeat(4d6k3,6)` for a `6#4d6k3` at `at`. Any other `#` starts a label."""
    reader = Reader(line, at)
    found = re.compile(_REPEAT).match(reader.text, reader.at)
    if not found:
        return line
    start = found.end()
    # Only the roll's shape matters here, so any game's die will do, and any value for a trait.
    text = re.sub(_GAME_DIE, "6", reader.text)
    label = text.find("#", start)
    for end in (len(text), label, *(place for place, _word in label_starts(text, start))):
        trial = Reader(text[: max(end, start)], start)
        try:
            if not parse(trial, lambda name: 1).has_dice:
                break
        except ParaventError:
            continue
        end = len(text[: end - (len(trial.text) - trial.at)].rstrip())  # from the right: the roll may be respelled
        return f"{line[: found.start()]}repeat({line[start:end]},{found[1]}){line[end:]}"
    return line
