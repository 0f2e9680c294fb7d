"""The words that may come next in a roll, from the same declarations that read it."""

from collections.abc import Iterable, Sequence
from typing import Any

from paravent.base.words import Word, fold
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import DICE, UNDER, VS, Option
from paravent.rules.rolls import Roll


def starting(partial: str, words: Iterable[Word]) -> list[str]:
    """Each word that `partial` may be the start of: in the reader's language if that fits, else in the other."""
    typed = fold(partial)
    fitting = (next((f for f in (str(word), word.en, word.fr) if fold(f).startswith(typed)), "") for word in words)
    return list(dict.fromkeys(filter(None, fitting)))


def following(words: list[str], games: Catalogue) -> list[Word]:
    system = next((game for game in games if game.word.matches(words[0])), None)
    if system is None:
        return _unused((VS, UNDER, DICE), words)
    if len(words) == 1:
        return [roll.words[1] for roll in system.rolls if len(roll.words) > 1]
    named = [roll for roll in system.rolls if all(map(Word.matches, roll.words, words))]
    roll = max(named, key=lambda roll: len(roll.words), default=None)
    return options_after(roll, words) if roll and len(words) > len(roll.words) else []


def options_after(roll: type[Roll], words: list[str]) -> list[Word]:
    return open_options(roll.options.values(), words, DICE)


def open_options(options: Iterable[Option[Any]], words: Sequence[str], *more: Word) -> list[Word]:
    """The values of the option just typed, or else the options not yet given."""
    known = [option for option in options if not (option.subject or option.hidden)]
    last = next((option for option in known if option.word.matches(words[-1]) and option.kind.placeholder), None)
    return list(last.kind.words) if last else _unused([*(option.word for option in known), *more], words)


def _unused(known: Iterable[Word], words: Sequence[str]) -> list[Word]:
    typed = {fold(word) for word in words}
    return [word for word in known if typed.isdisjoint(word.forms)]
