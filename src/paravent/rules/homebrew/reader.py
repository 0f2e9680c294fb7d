"""Reads the `dice` and the `rolls` of a game file. Every refusal names its key."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from keyword import iskeyword
from typing import Any, NamedTuple, cast

from paravent.base import limits
from paravent.base.display import Tone
from paravent.base.errors import ParaventError
from paravent.base.locale import LANGUAGES, Messages, Text, language
from paravent.base.words import Word, fold, hint, shortened
from paravent.rules.homebrew.formulas import Constant, Formula, nodes
from paravent.rules.homebrew.model import MOST_FACES, Die, Face, OptionRule, OutcomeRule, PoolRule, RollRule
from paravent.rules.homebrew.parser import Scope, parse, suggestion
from paravent.rules.homebrew.spans import Checker, Doubt
from paravent.rules.kinds import Kind, Number, Switch, named
from paravent.rules.options import DICE, VS
from paravent.rules.rolls import FAILURE, SUCCESS, TIE, Outcome
from paravent.rules.sheets.layout import Data, Name, Path, Prose, fault, read_value
from paravent.rules.sheets.sections import ROLLS

_ = Messages(__file__)

MOST_ROLLS = MOST_DICE = MOST_VALUES = 50
MOST_POOLS, MOST_OUTCOMES, MOST_OPTIONS, MOST_SYMBOLS = 12, 30, 20, 20
_MOST_NODES = 30_000  # in all of a file's formulas

_WHOLE = Number(-limits.NUMBER, limits.NUMBER)
_ON_FACE = Number(-limits.SIDES, limits.SIDES)
_TONE = named(Word("good", "bon"), Word("mixed", "mitigé"), Word("bad", "mauvais"))
_USUAL = {outcome.code: outcome.label for outcome in (SUCCESS, TIE, FAILURE)}
_WORD = re.compile(r"[^\W\d_][\w-]{0,39}")
_DIE = re.compile(r"d([0-9].*|f|fate)|r|repeat|floor|ceil|round")  # the notation opens a line with these

_HELP, _WHEN, _FACES = Word("help", "aide"), Word("when", "quand", "si"), Word("faces")
_ROLL = (
    Word("options"),
    Word("pools", "mains"),
    Word("values", "valeurs"),
    Word("total"),
    Word("outcomes", "issues", "résultats"),
    _HELP,
)
_OPTION = (
    Word("from", "de"),
    Word("to", "à"),
    Word("default", "défaut"),
    _HELP,
    Word("spend", "dépense"),
    Word("after", "après"),
)
_POOL = (
    Word("count", "nombre"),
    Word("sides", "faces"),
    Word("open", "ouvert"),
    Word("die", "dé"),
    Word("again", "relance"),
)
_OUTCOME = (Word("name", "nom"), _WHEN, Word("label", "libellé"), Word("success", "réussite"), Word("tone", "ton"))
_VALUE, _THEN = Word("value", "valeur"), Word("then", "puis")


class Said(Text):
    """A text that the file gives, in one language or several."""

    __slots__ = ("_texts",)

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self.english = texts.get("en") or next(iter(texts.values()))

    def __str__(self) -> str:
        return self._texts.get(language(), self.english)


class Place(NamedTuple):
    """What the file has under a key. `raw` is None if it has nothing."""

    raw: Any
    path: Path

    def __bool__(self) -> bool:
        return self.raw is not None

    def refusal(self, problem: str) -> ParaventError:
        return fault(self.path, problem)

    def needed(self) -> "Place":
        if not self:
            raise self.refusal(_("it is missing."))
        return self

    def value(self, kind: Kind[Any], default: Any = None) -> Any:
        return read_value(kind, self.raw, self.path) if self else default

    def entries(self, most: int) -> dict[str, "Place"]:
        if not isinstance(self.raw, Mapping | None):
            raise self.refusal(_("it takes keys and their values, between { and }."))
        if len(self.raw or ()) > most:
            raise self.refusal(_("there may be at most {most}.", most=most))
        return {key: Place(raw, (*self.path, key)) for key, raw in (self.raw or {}).items()}

    def keys(self, *words: Word) -> dict[str, "Place"]:
        """Each of these, by its English word. Any other is refused."""
        found = {word.en: Place(None, (*self.path, word.en)) for word in words}
        for key, place in self.entries(100).items():
            word = next((word for word in words if word.matches(key)), None)
            if word is None:
                listed = " " + _("The keys here are: {keys}.", keys=", ".join(word.en for word in words))
                raise place.refusal(_("no such key.") + (hint(key, words) or listed))
            if found[word.en]:
                raise place.refusal(_("it repeats “{other}”.", other=found[word.en].path[-1]))
            found[word.en] = place
        return found

    def items(self, most: int) -> list["Place"]:
        if not (isinstance(self.needed().raw, list) and 0 < len(self.raw) <= most):
            raise self.refusal(_("it takes a list of 1 to {most} items, between [ and ].", most=most))
        return [Place(raw, (*self.path, str(number))) for number, raw in enumerate(self.raw, 1)]

    def said(self, longest: int = 300) -> Text | None:
        if not isinstance(self.raw, Mapping):
            return Said({"en": self.value(Prose(longest))}) if self and self.raw != "" else None
        given = {code: place for code, place in self.keys(*map(Word, LANGUAGES)).items() if place}
        return Said({code: place.value(Prose(longest)) for code, place in given.items()}) if given else None

    def name(self) -> str:
        """Its key, as a name that a formula can spell."""
        key = self.path[-1]
        spelt = _WORD.fullmatch(key) and key.isidentifier() and unicodedata.is_normalized("NFKC", key)
        if not spelt:
            raise self.refusal(_("a name has up to 40 letters, digits and _, and starts with a letter."))
        if iskeyword(key):
            raise self.refusal(_("formulas cannot use this word as a name. Choose another."))
        return key


def section(data: Data, word: Word) -> Place:
    found = [Place(raw, (key,)) for key, raw in data.items() if word.matches(key)]
    for repeat in found[1:]:
        raise repeat.refusal(_("it repeats “{other}”.", other=found[0].path[0]))
    return found[0] if found else Place(None, (word.en,))


def read_rolls(data: Data) -> Iterator[tuple[RollRule, Path]]:
    """Each roll, and its place in the file."""
    file, rolls = _File(section(data, DICE)), section(data, ROLLS)
    places = rolls.entries(MOST_ROLLS)
    if not places:
        raise rolls.refusal(_("a game needs a roll, written [rolls.NAME]."))
    _check_distinct(places.values())
    for place in places.values():
        yield file.roll(place), place.path


def _check_distinct(places: Collection[Place]) -> None:
    seen: dict[str, Path] = {}
    for place in places:
        name = place.path[-1]
        same = VS.en if VS.matches(name) else fold(name)
        if same in seen:
            raise place.refusal(_("it repeats “{other}”.", other=".".join(seen[same][-2:])))
        seen[same] = place.path


_Faces = list[tuple[Face, str | None]]  # each with the name of the die that it adds


class _File:
    def __init__(self, dice: Place) -> None:
        places = dice.entries(MOST_DICE)
        self._faces: dict[str, _Faces] = {}
        for name, place in places.items():
            Place(name, place.path).value(Name())
            self._faces[name] = [_face(face, places) for face in place.keys(_FACES)["faces"].items(MOST_FACES)]
        self._chains = {name: self._chain(name) for name in places}
        for name, place in places.items():
            self._check_ends(name, place)
        self._checker, self._nodes = Checker(), 0

    def _chain(self, first: str) -> tuple[Die, ...]:
        """A die, then all those that it may add."""
        order = {first: 0}
        for name in (names := [first]):
            for _face, then in self._faces[name]:
                if then is not None and then not in order:
                    order[then] = len(names)
                    names.append(then)
        return tuple(
            Die(tuple(face if then is None else Face(*face[:2], order[then]) for face, then in self._faces[name]), name)
            for name in names
        )

    def _check_ends(self, name: str, place: Place) -> None:
        if all(face.then is not None for die in self._chains[name] for face in die.faces):
            raise place.refusal(_("this die always adds another, so its throw would never end."))

    def _formula(self, place: Place, scope: Scope) -> Formula:
        if isinstance(place.raw, int | float):
            return Constant(int(place.raw) if isinstance(place.raw, bool) else place.value(_WHOLE))
        if not isinstance(place.needed().raw, str):
            raise place.refusal(_("it takes a formula, between double quotes."))
        try:
            formula = parse(place.raw, scope)
        except ParaventError as error:
            raise place.refusal(error.message) from None
        self._nodes += sum(1 for _node in nodes(formula))
        if self._nodes > _MOST_NODES:
            raise place.refusal(_("together, the file's formulas are too long."))
        return formula

    def roll(self, place: Place) -> RollRule:
        name, keys = place.path[-1], place.keys(*_ROLL)
        if not _WORD.fullmatch(name):
            raise place.refusal(_("a roll's name is one word of up to 40 characters, which starts with a letter."))
        if _DIE.fullmatch(fold(name)):
            raise place.refusal(_("a line that starts with this word is a roll of plain dice. Choose another."))
        named_options, named_pools = keys["options"].entries(MOST_OPTIONS), keys["pools"].entries(MOST_POOLS)
        named_values = keys["values"].entries(MOST_VALUES)
        _check_distinct([*named_options.values(), *named_pools.values(), *named_values.values()])
        if not named_pools:
            raise keys["pools"].refusal(_("a roll needs a pool, like pools.hand = { count = 2, sides = 6 }."))
        options = tuple(map(_option, named_options.values()))
        numbers = list(named_options)
        before = Scope(numbers, named_values, dict.fromkeys(named_pools, ()), thrown=False)
        pools = tuple(self._pool(pool, before) for pool in named_pools.values())
        scope = Scope(numbers, named_values, {pool.name: _symbols(pool.dice) for pool in pools})
        values = []
        for value in named_values.values():
            values.append((value.name(), self._formula(value, scope)))
            numbers.append(value.name())
        total = self._formula(keys["total"], scope) if keys["total"] else None
        outcomes = self._outcomes(keys["outcomes"], scope) if keys["outcomes"] or total is None else ()
        rule = RollRule(name, options, pools, tuple(values), total, outcomes, keys["help"].said() or "")
        try:
            self._checker.check(rule)
        except Doubt as doubt:
            (key, *under), problem = doubt.args
            raise fault((*keys[key].path, *under), problem) from None
        return rule

    def _pool(self, place: Place, scope: Scope) -> PoolRule:
        keys = place.keys(*_POOL)
        pool = PoolRule(
            place.name(), self._formula(keys["count"], scope), exploding=keys["open"].value(Switch(), False)
        )
        if isinstance(pool.size, Constant):
            Place(pool.size.value, keys["count"].path).value(Number(0, limits.DICE))
        if bool(keys["sides"]) == bool(keys["die"]):
            raise place.refusal(_("a pool has either “sides” or a “die” of the file."))
        faces = MOST_FACES
        if keys["die"]:
            if pool.exploding:
                raise keys["open"].refusal(_("it goes with “sides”. A die of the file adds another with “then”."))
            pool = pool._replace(dice=self._chains[_die_named(keys["die"], self._faces)])
            faces = len(pool.dice[0].faces)
        else:
            pool = pool._replace(sides=self._formula(keys["sides"], scope))
            if isinstance(pool.sides, Constant):
                faces = Place(pool.sides.value, keys["sides"].path).value(Number(1, MOST_FACES))
            if faces == 1 and pool.exploding:
                raise keys["open"].refusal(_("this die always adds another, so its throw would never end."))
        if not keys["again"]:
            return pool
        if pool.exploding or any(face.then is not None for die in pool.dice for face in die.faces):
            raise keys["again"].refusal(_("it is for dice that add no other die."))
        again = keys["again"].keys(_FACES, _WHEN)
        thrown = frozenset(face.value(Number(1, faces)) for face in again["faces"].items(MOST_FACES))
        return pool._replace(
            again=thrown, again_when=self._formula(again["when"], scope) if again["when"] else Constant(1)
        )

    def _outcomes(self, listed: Place, scope: Scope) -> tuple[OutcomeRule, ...]:
        places, rules = listed.items(MOST_OUTCOMES), []
        for place in places:
            keys = place.keys(*_OUTCOME)
            when = self._formula(keys["when"], scope) if keys["when"] else None
            if when is not None and place is places[-1]:
                raise place.refusal(_("the last outcome has no “when”: it is what happens when no other holds."))
            if when is None and place is not places[-1]:
                raise place.refusal(_("only the last outcome goes without “when”."))
            name, success = keys["name"].needed().value(Name()), keys["success"].value(Switch())
            label = keys["label"].said(100) or _USUAL.get(name) or Said({"en": name.upper()})
            tone = keys["tone"].value(_TONE, {True: "good", False: "bad", None: ""}[success])
            rules.append(OutcomeRule(Outcome(name, label, success, cast(Tone, tone)), when))
        return tuple(rules)


def _symbols(dice: Collection[Die]) -> list[str]:
    return list({symbol: None for die in dice for face in die.faces for symbol, _count in face.symbols})


def _die_named(place: Place, dice: Collection[str]) -> str:
    name = str(place.raw)
    if place.value(Name()) and name not in dice:
        raise place.refusal(_("the file has no die “{name}”.", name=shortened(name)) + suggestion(name, dice))
    return name


def _face(place: Place, dice: Collection[str]) -> tuple[Face, str | None]:
    if not isinstance(place.raw, Mapping):
        return Face(place.value(_ON_FACE)), None
    value, then, symbols = 0, None, {}
    for key, held in place.entries(MOST_SYMBOLS).items():
        if _VALUE.matches(key):
            value = held.value(_ON_FACE)
        elif _THEN.matches(key):
            then = _die_named(held, dice)
        elif isinstance(held.raw, str) and (close := hint(key, (_VALUE, _THEN))):
            raise held.refusal(_("no such key.") + close)
        else:
            symbols[held.name()] = held.value(_ON_FACE)
    return Face(value, tuple(sorted((name, count) for name, count in symbols.items() if count))), then


def _option(place: Place) -> OptionRule:
    keys = place.keys(*_OPTION)
    name, after = place.name(), keys["after"].value(Switch(), False)
    if DICE.matches(name):
        raise place.refusal(_("in a line, this word gives the faces of real dice. Choose another."))
    if after:
        low, high = keys["from"].value(_WHOLE, 0), keys["to"].value(_WHOLE, 1)
        if (low, high) != (0, 1):
            raise keys["after"].refusal(_("it is for an option that goes from 0 to 1."))
    else:
        low = keys["from"].needed().value(_WHOLE)
        high = keys["to"].needed().value(Number(low, limits.NUMBER))
    default, spend = keys["default"].value(Number(low, high), 0 if after else None), keys["spend"].value(Name())
    if spend and low < 0:
        raise keys["spend"].refusal(_("an option that spends cannot go below 0."))
    # A choice's help is also what its button says.
    return OptionRule(name, low, high, default, keys["help"].said() or (name if after else ""), spend, after)
