"""The Face8 test."""

from collections.abc import Iterator

from paravent.base import limits
from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Face, Pool, Tally, die, pool
from paravent.dice.throws import Throw
from paravent.rules.kinds import Number, Switch
from paravent.rules.options import VS, Option
from paravent.rules.rolls import FAILURE, SUCCESS, TIE, Dice, Outcome, Roll, Rolled, Verdict, forbidden, heap, opposed
from paravent.rules.scales import Scale
from paravent.systems.face8.helpers import MOST_HELP, MOST_RESERVE, Helpers

_ = Messages(__file__)

FACE8 = Word("face8")

EVEN = die(8, lambda number: Face(int(number % 2 == 0)))._replace(any_size=True)
CLASSIC = die(8, lambda number: Face(int(number >= 6)))

SPECTACULAR = Outcome("failure", _.later("SPECTACULAR FAILURE"), False, "bad")
PASSABLE = Outcome("passable", _.later("PASSABLE SUCCESS"), True, "mixed")
NORMAL = Outcome("normal", _.later("NORMAL SUCCESS"), True, "good")
SUPERIOR = Outcome("superior", _.later("SUPERIOR SUCCESS"), True, "good")
EXTRAORDINARY = Outcome("extraordinary", _.later("EXTRAORDINARY SUCCESS"), True, "good")
BY_SUCCESSES = (SPECTACULAR, PASSABLE, NORMAL, SUPERIOR, EXTRAORDINARY)

DIFFICULTIES = {
    Word("difficult", "difficile"): 1,
    Word("very-difficult", "très-difficile"): 2,
    Word("heroic", "héroïque"): 3,
}

# What a failure costs, by the points of reserve spent.
ENGAGEMENTS = {
    "minor": _.later("Minor consequences, soon over."),
    "serious": _.later("Serious consequences, which may last the scenario."),
    "dramatic": _.later("Dramatic consequences, perhaps for good."),
}


class Test(Roll):
    words = (FACE8,)
    summary = _.later("Roll a characteristic and count the even faces.")
    outcomes = (EXTRAORDINARY, SUPERIOR, NORMAL, PASSABLE, SUCCESS, TIE, FAILURE, SPECTACULAR)

    characteristic = Option(
        Word("characteristic", "caractéristique"),
        Number(0, limits.DICE),
        _.later("The characteristic: a die a point."),
        subject=True,
    )
    specialties = Option(
        Word("specialties", "spécialités", "specialty", "spécialité", "specialities"),
        Number(0, 100),
        _.later("Useful specialties: a die each."),
        0,
        common=True,
    )
    reserve = Option(
        Word("reserve", "réserve"),
        Number(0, MOST_RESERVE),
        _.later("Points of reserve spent: a die each, and a worse failure."),
        0,
        common=True,
    )
    gear = Option(Word("gear", "équipement", "matériel"), Number(0, 3), _.later("Dice for fitting equipment."), 0)
    idea = Option(Word("idea", "idée"), Number(0, 3), _.later("Dice for a good idea or description."), 0)
    help = Option(Word("help", "aide", "entraide"), Number(0, MOST_HELP), _.later("Dice from helpers."), 0)
    help_reserve = Option(
        Word("help-reserve", "réserve-aide", "aide-réserve"),
        Number(0, 100),
        _.later("Reserve spent by helpers with a fitting specialty, up to 3 each."),
        0,
    )
    helpers = Option(
        Word("helpers", "aidants", "assistants"),
        Helpers(),
        _.later("At a table: the characters who help, a die each, and the reserve that each spends."),
        (),
    )
    difficulty = Option(
        Word("difficulty", "difficulté"),
        Scale(0, 3, steps=range(4), names=DIFFICULTIES),
        _.later("Successes removed: 1 difficult, 2 very difficult, 3 heroic."),
        0,
        common=True,
    )
    flaw = Option(
        Word("flaw", "défaut"), Number(0, 3), _.later("Successes given up to a flaw, won back as reserve."), 0
    )
    classic = Option(
        Word("classic", "classique"),
        Switch(),
        _.later("The first rule: 6, 7 or 8 on a d8."),
        False,
        setting=True,
    )
    calm = Option(
        Word("calm", "calme"), Switch(), _.later("No danger or stress: a specialty is enough."), False, opposes=True
    )
    vs = Option(
        VS, Number(1, limits.DICE), _.later("An opponent's dice: the higher net wins."), None, origin=Origin.HOUSE
    )

    @property
    def size(self) -> int:
        helped = self.help + self.help_reserve + sum(1 + spent for _name, spent in self.helpers)
        return self.characteristic + self.specialties + self.reserve + self.gear + self.idea + helped

    @property
    def cuts(self) -> int:
        return self.difficulty + self.flaw

    def check(self) -> None:
        if not self.size:
            raise forbidden(_("There is no die to roll."))
        if self.help + len(self.helpers) > MOST_HELP:
            raise forbidden(_("Help gives at most 3 dice."))
        if self.help_reserve > MOST_RESERVE * self.help:
            raise forbidden(_("Each helper spends at most 3 points of reserve: say how many help with “help”."))
        if self.calm and self.vs:
            raise forbidden(_("An opposed action is not calm: leave out “calm” or “vs”."))

    def automatic(self) -> Verdict | None:
        return Verdict(NORMAL, details={"reserve_change": 0}) if self.calm and self.specialties else None

    def dice(self) -> Dice:
        kind = CLASSIC if self.classic else EVEN
        own = Pool(((kind, self.size),), -self.cuts, floor=0)
        return Dice(own, pool(self.vs, kind) if self.vs else None)

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        outcome = opposed(own.total, opposing.total) if self.vs else BY_SUCCESSES[min(own.total, 4)]
        engaged = self.reserve and outcome.code == "failure"
        details: dict[str, object] = {
            "reserve_change": self.flaw - self.reserve,
            "engagement": list(ENGAGEMENTS)[self.reserve - 1] if engaged else None,
        }
        return Verdict(outcome, details=details)

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        yield _successes(_("dice"), own)
        if self.cuts:
            cuts = ((self.difficulty, Test.difficulty.word), (self.flaw, Test.flaw.word))
            taken = " ".join(f"- {points} ({word})" for points, word in cuts if points)
            yield Row(_("net"), note=f"{sum(thrown.face.points for thrown in own.first)} {taken} → {own.tally.total}")
        if opposing:
            yield _successes(_("against"), opposing)

    def notes(self, rolled: Rolled) -> Iterator[str]:
        if rolled.own is None:
            yield _("A specialty, and no danger: no roll is needed, and no reserve moves.")
            return
        if engagement := rolled.verdict.details["engagement"]:
            yield str(ENGAGEMENTS[engagement])
        if self.reserve:
            yield _.plural("{n} point of reserve spent.", "{n} points of reserve spent.", self.reserve)
        if self.flaw:
            yield _.plural(
                "The flaw wins back {n} point of reserve.", "The flaw wins back {n} points of reserve.", self.flaw
            )
        if self.vs:
            yield _("Opposition is a house rule.")


def _successes(label: str, thrown: Throw) -> Row:
    hits = [one for one in thrown.first if one.face.points]
    misses = [one for one in thrown.first if not one.face.points]
    heaps = tuple(heap(dice) for dice in (hits, misses) if dice)
    return Row(label, heaps, _.plural("{n} success", "{n} successes", len(hits)))
