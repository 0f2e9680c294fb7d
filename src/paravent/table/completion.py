"""What may come next in a line at this table: its commands' own words, and its macros, seats and characters."""

import re

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.base.words import PLAIN, Word, fold
from paravent.lines import completion as general
from paravent.lines.words import AS
from paravent.table import command, macros
from paravent.table.context import Context

_TOKEN = re.compile(r'"[^"]*"?|[^ "+,]+')


def complete(context: Context, text: str) -> list[str]:
    if len(text) > limits.LINE or "#" in text:
        return []
    plain = re.sub(r"^( *)!", r"\1 ", text.translate(PLAIN))
    tokens = list(_TOKEN.finditer(plain))
    last = tokens.pop() if tokens and tokens[-1].end() == len(plain) else None
    start, partial = (text[: last.start()], last[0].strip('"')) if last else (text, "")
    try:
        known = list(_following(context, [token[0].strip('"') for token in tokens], start.endswith(("+", ","))))
    except ParaventError:  # what is typed so far is wrong, which playing it will say
        known = []
    names = (name for name in known if isinstance(name, str) and fold(name).startswith(fold(partial)))
    own = [
        *(f'"{name}"' if re.search("[ +,#]", name) else name for name in names),
        *general.starting(partial, (word for word in known if isinstance(word, Word))),
    ]
    return list(dict.fromkeys(start + word for word in own))


def _following(context: Context, words: list[str], glued: bool) -> command.Candidates:
    """`glued` if the next word follows a `+` or a comma, where only a name can stand."""
    found = command.find(words[0]) if words else None
    openers = command.words()
    if found and found.before_roll:
        words = words[
            max(
                place
                for place, word in enumerate(words)
                if not place or any(one.matches(word) for one in found.actions)
            )
            + 1 :
        ]
        found, openers = command.find(words[0]) if words else None, [AS]
    if not words:
        return [*macros.names(context), *context.games.words(), *openers]
    if found is None:
        return () if glued else general.following(words, context.games)
    return found.complete(context, words[1:]) if found.complete else () if words[1:] else found.actions
