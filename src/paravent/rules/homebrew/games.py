"""From a ruleset's text to the games that it adds to a catalogue."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import ClassVar

from paravent.base.errors import Code, ParaventError
from paravent.base.files import parse_toml
from paravent.base.locale import Messages, Text, speaking
from paravent.base.topics import Example
from paravent.base.words import Word, shortened
from paravent.rules.catalogue import Catalogue
from paravent.rules.homebrew.model import OptionRule, RollRule
from paravent.rules.homebrew.parser import suggestion
from paravent.rules.homebrew.reader import Said, read_rolls, section
from paravent.rules.homebrew.rolls import FileRoll, attribute, roll_class
from paravent.rules.kinds import Number
from paravent.rules.options import DICE, UNDER, VS
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.layout import Data, Name, fault
from paravent.rules.sheets.rulesets import DESCRIPTION, Ruleset, read_ruleset
from paravent.rules.sheets.sections import COUNTERS, NAME, RATING, ROLLS, SYSTEM, attributes, counters
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Joins, Plan, Trait
from paravent.rules.system import System

_ = Messages(__file__)

LONGEST = 400_000  # characters: a table reads its game again in each process


class FileSheet(Sheet):
    """The file's attributes and counters. Its traits add up to the first option of the first roll."""

    roll: ClassVar[type[FileRoll]]
    fields = (attributes(Number(-RATING.high, RATING.high)), counters())

    def plan(self, traits: Sequence[Trait]) -> Plan:
        rule, total = self.roll.rule, sum(trait.value for trait in traits)
        if not rule.options:
            raise forbidden(_("“{roll}” has no option to give a trait to.", roll=rule.name))
        working = " + ".join(f"{trait.name} {trait.value}" for trait in traits)
        return Plan(self.roll, {attribute(rule.options[0].name): total}, str(total), working)

    def joins(self, trait: Trait) -> Joins:
        return Joins(_("with"), [other for other in self.traits if other != trait])


def read_games(text: str) -> tuple[System, ...]:
    """Each roll opens its own lines, so each is a game to the catalogue. The first has the sheets, if the file does."""
    if len(text) > LONGEST:
        raise ParaventError(Code.LIMIT, _("A game's file may have at most {most} characters.", most=LONGEST))
    data = parse_toml(text)
    title = section(data, NAME).needed().value(Name())
    summary = section(data, DESCRIPTION).said(2000) or Said({"en": title})
    rules = [rule for rule, _path in read_rolls(data)]
    games = [_game(rule, title if len(rules) == 1 else f"{title} · {rule.name}", summary) for rule in rules]
    if not section(data, SYSTEM):
        games[0].sheet = type("FileSheet", (FileSheet,), {"system": games[0], "roll": games[0].rolls[0]})
    return tuple(games)


def _game(rule: RollRule, title: str, summary: Text) -> System:
    roll = roll_class(rule, summary)
    usual = {one.name: _usual(one) for place, one in enumerate(rule.options) if place == 0 or one.default is None}
    examples = []
    with suppress(ParaventError), speaking("en"):
        line = roll(**{attribute(name): value for name, value in usual.items()}).line()
        examples.append(Example(Said({"en": line}), roll.summary))
    return System(roll.words[0], title, roll.summary, (roll,), examples=tuple(examples))


def _usual(option: OptionRule) -> int:
    """What a form opens on: the middle of a range, but a small pool."""
    middle = (option.low + option.high + 1) // 2
    if option.default is not None:
        return option.default
    return min(middle, 3) if 0 <= option.low <= 2 and option.high <= 40 else middle


def read_game(text: str, data: Data, games: Catalogue, joined: System | None, commands: Iterable[Word]) -> Ruleset:
    """A ruleset that has rolls, fit to be played beside these games and commands."""
    own, under = games.adding(read_games, text).own, section(data, ROLLS).path
    taken = [*commands, DICE, VS, UNDER]
    for name in (game.word.en for game in own):
        if any(word.matches(name) for word in taken):
            raise fault((*under, name), _("“{name}” is a command. Give the roll another name.", name=name))
        if games.find(name):
            raise fault((*under, name), _("“{name}” is a game. Give the roll another name.", name=name))
    rest = {key: raw for key, raw in data.items() if not any(word.matches(key) for word in (ROLLS, DICE, DESCRIPTION))}
    system = joined or own[0]
    ruleset = read_ruleset(rest, system)._replace(
        game=text, description=str(section(data, DESCRIPTION).said(2000) or "")
    )
    model = system.sheet.new(ruleset.name, ruleset.house) if system.sheet else None
    for roll in (roll for game in own for roll in game.rolls if issubclass(roll, FileRoll)):
        for option in roll.rule.options:
            if option.spend and not (model and model.counter(option.spend)):
                problem = _("the sheets have no counter “{name}”.", name=shortened(option.spend))
                advice = suggestion(option.spend, model.counters if model else ())
                advice = advice or " " + _("Give them one under [{key}].", key=COUNTERS.en)
                raise fault((*under, roll.rule.name, "options", option.name, "spend"), problem + advice)
    return ruleset
