"""A slash command as data, and what Discord is told of it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, TypedDict

from paravent.base import limits
from paravent.base.locale import Text, speaking
from paravent.base.words import PLAIN, Word
from paravent.discord.context import Answer, Caller
from paravent.discord.markdown import cut
from paravent.rules.sheets import layout

# Discord's limits.
COMMANDS = 100
OPTIONS = 25
CHOICES = 25
TEXT = 100  # a description, a choice or a suggestion
WEIGHT = 8_000  # characters of a whole command

Values = Mapping[str, Any]  # by field name: a text, a number, a truth, a `Person` or an `Upload`


class Type(IntEnum):
    SUBCOMMAND = 1
    STRING = 3
    INTEGER = 4
    BOOLEAN = 5
    USER = 6
    ATTACHMENT = 11


class Payload(TypedDict, total=False):
    """A command, an option or a choice, as Discord is told of it."""

    name: str
    name_localizations: dict[str, str]
    description: str
    description_localizations: dict[str, str]
    type: int
    required: bool
    options: list["Payload"]
    choices: list["Payload"]
    value: str
    min_value: int
    max_value: int
    max_length: int
    autocomplete: bool


class Given(TypedDict, total=False):
    """A command or an option, as someone filled it in."""

    name: str
    type: int
    value: Any  # of its type
    focused: bool
    options: list["Given"]


def _name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text.lower())[:32]


class Field(NamedTuple):
    word: Word
    help: Text
    type: Type = Type.STRING
    required: bool = False
    choices: tuple[Word, ...] = ()
    bounds: tuple[int, int] | None = None
    # The start of a line that this field carries on, for the table to complete as one types.
    after: Callable[[Caller, Values], str] | None = None
    free: bool = False  # it takes a whole line, or the rest of one
    hint: Text | None = None  # follows the help

    @property
    def name(self) -> str:
        return _name(self.word.en)

    def payload(self) -> Payload:
        more: Payload = {"type": self.type.value, "required": self.required}
        if self.choices:
            more["choices"] = [
                {"name": cut(word.en, TEXT), "name_localizations": {"fr": cut(word.fr, TEXT)}, "value": word.en}
                for word in self.choices
            ]
        elif self.bounds:
            more["min_value"], more["max_value"] = self.bounds
        elif self.type is Type.STRING:
            more |= {"max_length": limits.LINE, "autocomplete": self.after is not None}
        return _described(self.word, self.help, self.hint) | more


class Slash(NamedTuple):
    """A command has either fields and something to `run`, or subcommands."""

    word: Word
    help: Text
    fields: tuple[Field, ...] = ()
    run: Callable[[Caller, Values], Answer] | None = None
    parts: tuple["Slash", ...] = ()
    quiet: bool = False  # its answer is usually for its author alone

    @property
    def name(self) -> str:
        return _name(self.word.en)

    def payload(self) -> Payload:
        inner = self.parts or sorted(self.fields, key=lambda field: not field.required)
        return _described(self.word, self.help) | {"type": 1, "options": payloads(inner)}

    def weight(self) -> int:
        return _weight(self.payload())


def payloads(siblings: Iterable[Field | Slash]) -> list[Payload]:
    """Discord refuses the whole list if a French name is also another's name, so such a one stays in English."""
    listed = [sibling.payload() for sibling in siblings]
    taken = {payload["name"] for payload in listed}
    for payload in listed:
        french = payload["name_localizations"]["fr"]
        if french in taken:
            payload["name_localizations"] = {}
        taken.add(french)
    return listed


def _described(word: Word, *texts: Text | None) -> Payload:
    def description(language: str) -> str:
        with speaking(language):
            text = " ".join(" ".join(str(text) for text in texts if text).split()) or word.en
        return cut(text[0].upper() + text[1:], TEXT)

    return {
        "name": _name(word.en),
        "name_localizations": {"fr": _name(word.fr)},
        "description": description("en"),
        "description_localizations": {"fr": description("fr")},
    }


def _weight(payload: Payload) -> int:
    """Of each text, its longest translation counts."""
    names = [payload["name"], *payload["name_localizations"].values()]
    texts = names, [payload.get("description", ""), *payload.get("description_localizations", {}).values()]
    inner = sum(map(_weight, (*payload.get("options", ()), *payload.get("choices", ()))))
    return sum(max(map(len, forms)) for forms in texts) + len(payload.get("value", "")) + inner


def called(commands: Sequence[Slash], data: Given) -> tuple[Slash, list[Given]] | None:
    """The command or subcommand of an interaction, and the options given. None if Discord's list is out of date."""
    slash = next((slash for slash in commands if slash.name == data["name"]), None)
    given = data.get("options", [])
    if slash and slash.parts:
        return called(slash.parts, given[0]) if given else None
    known = {field.name for field in slash.fields} if slash else ()
    return (slash, given) if slash and all(option["name"] in known for option in given) else None


def quoted(name: str) -> str:
    """What was typed in a name's field, as a line takes it."""
    return layout.quoted(layout.tidy(name.translate(PLAIN).strip(' "')))
