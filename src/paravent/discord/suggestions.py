"""What a field suggests as one types: the table's own completion of the line that the field is part of."""

from paravent.base.words import fold
from paravent.discord.context import Caller
from paravent.discord.markdown import size
from paravent.discord.slash import CHOICES, TEXT, Field, Values


def suggested(field: Field, values: Values, caller: Caller) -> list[str]:
    if field.after is None:
        return []
    typed, opening = str(values.get(field.name, "")), field.after(caller, values)
    session, seat = caller.session, caller.seat
    if field.free:
        # Enter takes the first suggestion, which must not finish a word that the person had finished.
        found = [typed, *(line[len(opening) :] for line in session.complete(opening + typed, seat))]
    else:
        # A name has a field to itself, so it may hold spaces and needs no quotes.
        before, plus, last = typed.rpartition("+")
        names = (line[len(opening) :].strip('"') for line in session.complete(opening, seat))
        wanted = fold(last).strip('"')
        fitting = sorted(
            (name for name in names if wanted in fold(name)), key=lambda name: not fold(name).startswith(wanted)
        )
        found = [before + plus + name for name in fitting if fold(name) not in map(fold, before.split("+"))]
    return [text for text in dict.fromkeys(found) if text.strip() and size(text) <= TEXT][:CHOICES]
