"""Each game's slash command, from the declarations of its rolls."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.discord.context import Answer, Caller
from paravent.discord.showing import play
from paravent.discord.slash import CHOICES, OPTIONS, WEIGHT, Field, Slash, Type, Values, quoted
from paravent.lines.words import AS, ROLL, SECRET
from paravent.rules.kinds import Number, Switch
from paravent.rules.options import DICE, Option
from paravent.rules.rolls import Roll
from paravent.rules.sheets.deeds import Deed
from paravent.rules.system import System
from paravent.table import language, views

_ = Messages(__file__)

CHARACTER = Field(
    Word("character", "personnage"),
    _.later("The character, if it is not the one that you play."),
    after=lambda caller, values: "sheet show ",
)
_PATIENT = CHARACTER._replace(word=Word("target", "cible"), help=_.later("Whom it is done to."), required=True)
MORE = Field(Word("options"), _.later("More options, as in a line."))
ANY_ROLL = (
    Field(Word("label", "étiquette"), _.later("What the roll is for.")),
    Field(SECRET, _.later("Only you and the GM see it."), Type.BOOLEAN),
    Field(DICE, _.later("The faces of real dice, like 3,5,6.")),
)

Parts = Mapping[Field, Option[Any]]


def dressed(line: str, values: Values) -> str:
    """A roll's line with what any roll may add."""
    label, secret, dice = (values.get(field.name) for field in ANY_ROLL)
    # Whatever followed a label that the line has already would be part of it.
    line, *own = language.without_label(line) if label or dice else (line,)
    label = " · ".join(filter(None, (*own, label)))
    parts = (secret and str(SECRET), line, values.get(MORE.name), dice and f"{DICE} {dice}", label and f"# {label}")
    return " ".join(filter(None, parts))


def character(caller: Caller, values: Values) -> str:
    """The name of the character given, or else of the one that this seat plays, as a line takes it."""
    name = values.get(CHARACTER.name) or views.speaker(caller.session, caller.seat)
    if not name:
        message = _("You play no character yet. Name one, or bring yours with “/sheet”.")
        raise ParaventError(Code.MISSING, message)
    return quoted(name)


def as_character(caller: Caller, values: Values) -> str:
    return f"{AS} {character(caller, values)} "


def command(system: System) -> Slash:
    """With several rolls, each is a subcommand, since Discord cannot run a command that has some on its own."""
    rolls = system.rolls[:OPTIONS]
    if len(rolls) == 1:
        return _roll(rolls[0], system.word, WEIGHT, system)
    share = (WEIGHT - Slash(system.word, system.summary).weight()) // len(rolls)
    return Slash(system.word, system.summary, parts=tuple(_roll(roll, _word(roll), share, system) for roll in rolls))


def deeds(system: System) -> Iterator[Slash]:
    """One command for each thing that its characters do between fights, like first aid."""
    for deed in system.deeds or ():
        usual = (CHARACTER, *ANY_ROLL)
        taken = {field.name for field in (*usual, _PATIENT)}
        parts = {_field(option, taken, by_trait=False): option for option in sorted(deed.options, key=_rank)}
        yield Slash(deed.verb, deed.label, (*[_PATIENT] * deed.on_another, *parts, *usual), partial(_do, deed, parts))


def _do(deed: Deed, parts: Parts, caller: Caller, values: Values) -> Answer:
    patient = [quoted(values[_PATIENT.name])] if deed.on_another else []
    words = " ".join([str(deed.verb), *patient, *_written(parts, values)])
    return play(caller, dressed(as_character(caller, values) + words, values))


def _word(roll: type[Roll]) -> Word:
    own = roll.words[1:] or (ROLL,)
    return Word(" ".join(word.en for word in own), " ".join(word.fr for word in own))


def _roll(roll: type[Roll], word: Word, weight: int, system: System) -> Slash:
    """What Discord has no room for is left to the field that takes any options, the least common first."""
    by_trait = len(roll.words) == 1 and system.sheet is not None
    options = sorted((option for option in roll.options.values() if not option.hidden), key=_rank)
    usual = (*((CHARACTER,) if by_trait else ()), *ANY_ROLL)
    taken = {field.name for field in (*usual, MORE)}
    # The game's word wins over one of ours that is spelled the same: its field is numbered, and ours stays.
    fields = {_field(option, taken, by_trait=by_trait): option for option in options}
    for count in range(len(fields), -1, -1):
        parts = dict(list(fields.items())[:count])
        extras = (*usual, *((MORE,) if count < len(fields) else ()))
        slash = Slash(word, roll.summary, (*parts, *extras), partial(_play, roll, parts))
        if len(slash.fields) <= OPTIONS and slash.weight() <= weight:
            break
    return slash


def _rank(option: Option[Any]) -> tuple[bool, ...]:
    return not option.subject, not option.required, not option.common


def _field(option: Option[Any], taken: set[str], *, by_trait: bool) -> Field:
    field, kind = Field(option.word, option.help, required=option.required), option.kind
    while field.name in taken:
        field = field._replace(word=Word(f"{field.name[:29]}-{len(taken)}", option.word.fr))
    taken.add(field.name)
    if option.subject and by_trait:
        return field._replace(after=as_character, hint=_.later("Or a trait of your character."))
    if isinstance(kind, Switch):
        return field._replace(type=Type.BOOLEAN)
    if isinstance(kind, Number):
        return field._replace(type=Type.INTEGER, bounds=(kind.low, kind.high))
    only_words = 0 < len(kind.words) <= CHOICES and kind.placeholder == "|".join(map(str, kind.words))
    return field._replace(choices=kind.words) if only_words else field


def _play(roll: type[Roll], parts: Parts, caller: Caller, values: Values) -> Answer:
    opening = " ".join(map(str, roll.words)) + " "
    for field, option in parts.items():
        typed = values.get(field.name, "")
        if field.after and (CHARACTER.name in values or _is_trait(option, typed)):
            opening = as_character(caller, values)
            values = {**values, field.name: traits(typed)}
    return play(caller, dressed(opening + " ".join(_written(parts, values)), values))


def _is_trait(option: Option[Any], typed: str) -> bool:
    try:
        option.parse(typed)
    except ParaventError:
        return typed.lstrip('"«“ ')[:1].isalpha()
    return False


def traits(typed: str) -> str:
    """Traits joined by `+`, which in a field of their own need no quotes."""
    return "+".join(map(quoted, typed.split("+")))


def _written(parts: Parts, values: Values) -> Iterator[str]:
    for field, option in parts.items():
        value = values.get(field.name)
        if isinstance(value, bool):
            yield option.write(value)
        elif value is not None:
            value = next((word for word in field.choices if word.en == value), value)
            yield str(value) if option.subject else f"{option.word} {value}"
