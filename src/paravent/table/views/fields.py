"""An option as a form's field."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, NotRequired, TypedDict

from paravent.base.errors import ParaventError
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.rules.kinds import Kind, Number, OneOf, Switch, Titled
from paravent.rules.options import Option
from paravent.rules.rolls import Roll


class Field(TypedDict):
    type: Literal["switch", "number", "choice", "text"]
    key: str
    word: str
    help: str
    default: object
    required: bool
    subject: bool
    common: bool
    setting: bool
    origin: str | None
    house: bool
    choices: list[dict[str, str]]
    chief: NotRequired[bool]  # a new table is asked for it outright
    low: NotRequired[int]
    high: NotRequired[int]
    placeholder: NotRequired[str]
    first: NotRequired[str | None]
    signed: NotRequired[bool]  # it takes a code that may be taken off
    onWith: NotRequired[tuple[str, list[str]] | None]  # as `Option.on_with`


def field(option: Option[Any]) -> Field:
    kind = option.kind
    about: Field = {
        "type": "choice",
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
        "choices": choices(kind.words),
    }
    if isinstance(kind, Switch):
        return about | {"type": "switch", "default": option.default is True, "onWith": option.on_with()}
    if isinstance(kind, Number):
        return about | {"type": "number", "low": kind.low, "high": kind.high}
    if isinstance(kind, Titled):
        titled = [one | {"title": str(kind.titles[one["value"]])} for one in about["choices"]]
        return about | {"chief": True, "choices": titled}
    if isinstance(kind, OneOf):
        return about
    first, signed = first_step(kind, kind.first, "1D"), first_step(kind, "-1D+1") is not None
    return about | {"type": "text", "placeholder": kind.placeholder, "first": first, "signed": signed}


def fields(options: Iterable[Option[Any]]) -> list[Field]:
    """Those that a line may give, the common ones first."""
    shown = (option for option in options if not option.hidden)
    return [field(option) for option in sorted(shown, key=lambda option: (not option.subject, not option.common))]


def choices(words: Iterable[Word]) -> list[dict[str, str]]:
    return [{"value": word.en, "label": str(word)} for word in words]


def first_step(kind: Kind[Any], *candidates: str) -> str | None:
    """What the plus of an empty box puts in it: the first of these that it takes."""
    for candidate in candidates:
        with suppress(ParaventError):
            if kind.allows(kind.read(reader := Reader(candidate))) and reader.done:
                return candidate
    return None


def key_of(roll: type[Roll]) -> str:
    """The name of a roll's form."""
    return " ".join(word.en for word in roll.words)
