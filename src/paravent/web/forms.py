"""The games as forms, from the declarations of their options."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from paravent.base.errors import ParaventError
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.lines.results import unrolled
from paravent.rules.kinds import Kind, Number, OneOf, Switch
from paravent.rules.options import Option
from paravent.rules.rolls import Roll
from paravent.rules.system import System
from paravent.systems import INSTALLED
from paravent.table.fights.repository import kind_of

Form = dict[str, Any]


def field(option: Option[Any]) -> Form:
    kind = option.kind
    about: Form = {
        "key": option.word.en,
        "word": str(option.word),
        "help": str(option.help),
        "default": None if option.required or option.default in (None, ()) else kind.write(option.default),
        "required": option.required,
        "subject": option.subject,
        "common": option.common,
        "setting": option.setting,
        "origin": None if option.origin is Origin.DOCUMENT else str(option.origin),
        "house": option.origin is Origin.HOUSE,
        "choices": [{"value": word.en, "label": str(word)} for word in kind.words],
    }
    if isinstance(kind, Switch):
        return about | {"type": "switch", "default": option.default is True}
    if isinstance(kind, Number):
        return about | {"type": "number", "low": kind.low, "high": kind.high}
    if isinstance(kind, OneOf):
        return about | {"type": "choice"}
    return about | {"type": "text", "placeholder": kind.placeholder, "first": first_step(kind, "1", "1D")}


def first_step(kind: Kind[Any], *candidates: str) -> str | None:
    """What the plus of an empty box puts in it: the first of these that it takes."""
    for candidate in candidates:
        with suppress(ParaventError):
            if kind.allows(kind.read(reader := Reader(candidate))) and reader.done:
                return candidate
    return None


def fields(options: Iterable[Option[Any]]) -> list[Form]:
    """Those that a line may give, the common ones first."""
    shown = (option for option in options if not option.hidden)
    return [field(option) for option in sorted(shown, key=lambda option: (not option.subject, not option.common))]


def key_of(roll: type[Roll]) -> str:
    return " ".join(word.en for word in roll.words)


def _examples(system: System) -> list[Roll]:
    found = []
    for example in system.examples:
        try:
            request = unrolled(str(example.line), INSTALLED)
        except ParaventError:  # one with typed dice, or for a table
            continue
        if isinstance(request, Roll):
            found.append(request)
    return found


def _roll(system: System, roll: type[Roll], examples: list[Roll]) -> Form:
    # A form opens on the game's own first example, so that it can be rolled at once.
    given = next((example.to_json() for example in examples if type(example) is roll), {})
    form = fields(roll.options.values())
    return {
        "key": key_of(roll),
        "words": " ".join(map(str, roll.words)),
        "title": " · ".join([system.title, *map(str, roll.words[1:])]),
        "summary": str(roll.summary),
        "fields": form,
        "start": {one["key"]: given[one["key"]] for one in form if one["common"] and one["key"] in given},
    }


def game(system: System) -> Form:
    examples = _examples(system)
    sheet = system.sheet
    of_rolls = (option for roll in system.rolls for option in roll.options.values() if option.setting)
    of_parts = (*(sheet.settings if sheet else ()), *kind_of(system).settings)
    settings = {option.word.en: option for option in (*of_rolls, *of_parts)}
    return {
        "key": system.word.en,
        "title": system.title,
        "summary": str(system.summary),
        "rolls": [_roll(system, roll, examples) for roll in system.rolls],
        "sheets": sheet is not None,
        "settings": [form | {"setting": True} for form in fields(settings.values())],
        "examples": [example.line() for example in examples],
    }


def games() -> list[Form]:
    return [game(system) for system in INSTALLED]
