"""A ruleset: a table's own sauce for one game, read from a TOML file."""

import pathlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import cycle
from typing import Any, NamedTuple

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.base.files import parse_toml
from paravent.base.locale import Messages, language, speaking
from paravent.base.words import Word, hint
from paravent.rules.kinds import Number, Switch
from paravent.rules.options import DICE, Option
from paravent.rules.sheets.layout import Data, Group, Layout, Name, Path, Prose, Value, fault, leaves, read_value
from paravent.rules.sheets.ruleset_defaults import House
from paravent.rules.sheets.sections import NAME, NOTES, NPC, ROLLS, SYSTEM
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.system import System

_ = Messages(__file__)

DESCRIPTION = Word("description")
OPTIONS = Word("options")
POINTS = Word("points")
DERIVED = Word("derived", "dérivées", "dérivés", "formulas", "formules")
MACROS = Word("macros")
OWN_SECTIONS = (OPTIONS, POINTS, DERIVED, MACROS, ROLLS)  # a sheet has none of these
MOST_DERIVED = 50

_HEAD = (Value(NAME, Name()), Value(SYSTEM, Name()), Value(DESCRIPTION, Prose(2000)))
_TEXT = Prose(limits.LINE)
_MACRO = Layout((Value(Word("body", "corps"), _TEXT), Value(Word("regex"), Switch())))


class Ruleset(NamedTuple):
    """All plain data, which a table keeps as it is."""

    name: str
    system: str
    description: str
    defaults: dict[str, str]
    macros: list[tuple[str, str, bool | None]]  # pattern, body, and how the pattern is read
    template: dict[str, Any]
    derived: list[tuple[Path, str]]
    points: dict[str, int]
    game: str = ""  # the whole file, if it has rolls

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if key != "game" or value}

    @property
    def house(self) -> House:
        return House(self.template, tuple((tuple(path), text) for path, text in self.derived), self.points)


def read_ruleset(data: Data, system: System) -> Ruleset:
    kind = system.sheet
    parts: dict[Word, Data] = {}
    rest: dict[str, object] = {}
    for key, value in data.items():
        word = next((word for word in OWN_SECTIONS if word.matches(key)), None)
        if word is None:
            rest[key] = value
        elif word in parts or not isinstance(value, Mapping):
            raise fault((key,), _("it must be one section, written [{key}].", key=word.en))
        else:
            parts[word] = value
    shared = [field for field in kind.fields if field.word not in (NPC, NOTES)] if kind else []
    # The ruleset's own sections are there only so that a misspelt one is suggested.
    fields = (*_HEAD, *shared, *(Group(word) for word in (*OWN_SECTIONS, DICE)))
    template = (Layout(fields, kind.same) if kind else Layout(fields)).read(rest)
    name, _system, description = (template.pop(field.key, "") for field in _HEAD)
    if not name:
        raise fault((NAME.en,), _("a ruleset needs a name."))
    defaults = _defaults(parts.get(OPTIONS, {}), system, kind)
    ruleset = Ruleset(name, system.word.en, description, defaults, _macros(parts.get(MACROS, {})), template, [], {})
    if kind is None:
        for word in {POINTS, DERIVED} & parts.keys():
            raise fault((word.en,), _("{game} has no sheets.", game=system.title))
        return ruleset
    model = kind.new(name, ruleset.house)
    ruleset = ruleset._replace(
        derived=list(_derived(parts.get(DERIVED, {}), model)), points=dict(_points(parts.get(POINTS, {}), kind))
    )
    for path, problem in kind({"name": name, **model.stated}, ruleset.house).faults():
        raise fault(path, problem)
    return ruleset


def _defaults(given: Data, system: System, kind: type[Sheet] | None) -> dict[str, str]:
    options: list[Option[Any]] = [option for roll in system.rolls for option in roll.options.values() if option.setting]
    options += kind.settings if kind else ()
    options += system.fight.settings if system.fight else ()
    values: dict[Option[Any], Any] = {}
    for key, raw in given.items():
        path, option = (
            (OPTIONS.en, key),
            next((one for one in options if one.word.matches(key.replace("_", "-"))), None),
        )
        if option is None:
            words = dict.fromkeys(str(option.word) for option in options)
            listed = _("A {game} table can set: {words}.", game=system.title, words=", ".join(words) or "—")
            raise fault(path, _("no such key.") + hint(key, [option.word for option in options]) + " " + listed)
        value = read_value(option.kind, raw, path)
        for other, held in values.items():
            rolls = (roll for roll in system.rolls if {option, other} <= set(roll.options.values()))
            if other is option or any(roll.displaces({option.name: value}, other.name, held) for roll in rolls):
                raise fault(path, _("it cannot go with “{other}”.", other=other.word))
        values[option] = value
    with speaking("en"):
        return {option.word.en: option.kind.write(value) for option, value in values.items()}


def _macros(given: Data) -> list[tuple[str, str, bool | None]]:
    from paravent.notation.macros import Macro, checked

    if len(given) > limits.MACROS:
        raise fault((MACROS.en,), _("there may be at most {most}.", most=limits.MACROS))
    macros = []
    for pattern, raw in given.items():
        path = (MACROS.en, pattern)
        macro = _MACRO.read(raw, path) if isinstance(raw, Mapping) else {"body": read_value(_TEXT, raw, path)}
        if "body" not in macro or not Name(limits.LINE).allows(f"x{pattern}") or len(pattern.split()) != 1:
            raise fault(path, _("a macro has a pattern with no space, and a body."))
        macros.append((pattern, " ".join(macro["body"].split("\n")), macro.get("regex") or None))
        try:
            checked(Macro(pattern, macros[-1][1], "regex" if macro.get("regex") else "word"))
        except ParaventError as error:
            raise fault(path, error.message) from None
    return macros


def _derived(given: Data, model: Sheet) -> Iterator[tuple[Path, str]]:
    """Each formula with its place, tried on a new sheet."""
    from paravent.notation.formulas import formula

    layout, known, trials = model.layout(), set[str](), cycle((7, 3, 5, 2, 11))

    def variable(name: str) -> int | None:
        # Trial values differ, so that dividing by a difference is not taken for dividing by zero.
        held = model.same(name) in known or model.variable(name) is not None or model.locate(name)
        return next(trials) if held else None

    formulas = list(leaves(given))
    if len(formulas) > MOST_DERIVED:
        raise fault((DERIVED.en,), _("there may be at most {most}.", most=MOST_DERIVED))
    # Every sheet works them all out again at each change.
    if sum(len(raw) for _written, raw in formulas if isinstance(raw, str)) > limits.LINE:
        raise fault((DERIVED.en,), _("together they may have at most {most} characters.", most=limits.LINE))
    for written, raw in formulas:
        at = (DERIVED.en, *written)
        name, text = read_value(Name(), written[-1], at), read_value(_TEXT, raw, at)
        path = model.locate(name) or (name,)
        if len(written) > 1:
            group = layout.fixed(layout.root, written[0])
            own = isinstance(group, Group) and layout.fixed(group, name)
            if len(written) > 2 or not isinstance(group, Group) or not (own or group.each):
                raise fault(at, _("a sheet has no such place."))
            path = (group.key, own.key if own else name)
        if len(path) > 1 and not isinstance(layout.kind(path), Number):
            raise fault(at, _("a formula gives a whole number, which this place does not take."))
        if model.same(path[-1]) in known:
            raise fault(at, _("it repeats “{other}”.", other=path[-1]))
        try:
            formula(text, variable)
        except ParaventError as error:
            raise fault(at, error.message) from None
        known |= {model.same(name), model.same(path[-1])}
        yield path, text


def _points(given: Data, kind: type[Sheet]) -> Iterator[tuple[str, int]]:
    sections = [field.word for field in kind.fields if isinstance(field, Group) and field.rolled]
    layout = Layout(Value(word, Number(0, 100_000)) for word in sections)
    # A game that counts in dice may write them so: "18D".
    plain = {key: raw.rstrip("dD") if isinstance(raw, str) else raw for key, raw in given.items()}
    yield from layout.read(plain, (POINTS.en,)).items()


@lru_cache(maxsize=32)
def _editions(system: System) -> list[list[House]]:
    """Each of the game's rulesets, in all its languages."""
    found: dict[str, list[House]] = {}
    for file in pathlib.Path(system.rulesets).glob("*.toml") if system.rulesets else ():
        ruleset = read_ruleset(parse_toml(file.read_text(encoding="utf-8")), system)
        found.setdefault(file.name.partition(".")[0], []).append(ruleset.house)
    return list(found.values())


def _keys(house: House) -> list[str]:
    paths = (*(path for path, _value in leaves(house.template)), *(path for path, _formula in house.derived))
    return [key for path in paths for key in path]


def translations(system: System, house: House) -> Iterator[tuple[Data, dict[str, str]]]:
    """If `house` has the names of a shipped ruleset: its template in each other language, and those names in `house`.

    The languages of a ruleset list the same things in the same order.
    """
    own = set(_keys(house))
    for editions in _editions(system) if own else ():
        for same in (one for one in editions if set(_keys(one)) == own):
            for other in editions:
                if names := {old: new for old, new in zip(_keys(other), _keys(same), strict=False) if old != new}:
                    yield other.template, names


def examples() -> dict[str, str]:
    """The text of each game in a file that comes with paravent, by name."""
    files = sorted((pathlib.Path(__file__).parents[1] / "homebrew" / "examples").glob("*.toml"))
    return {file.stem: file.read_text(encoding="utf-8") for file in files}


def shipped(system: System) -> dict[str, str]:
    """The text of each ruleset in the game's `rulesets` folder, by name, in the reader's language if it has one."""
    found = {file.name: file for file in pathlib.Path(system.rulesets).glob("*.toml")} if system.rulesets else {}
    names = sorted(name.removesuffix(".toml") for name in found if name.count(".") == 1)
    return {
        name: found.get(f"{name}.{language()}.toml", found[f"{name}.toml"]).read_text(encoding="utf-8")
        for name in names
    }
