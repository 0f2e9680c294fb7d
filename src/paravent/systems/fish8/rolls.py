"""Fish8 tests and attacks."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import Any, ClassVar

from paravent.base.display import Row
from paravent.base.locale import Messages
from paravent.base.topics import Origin
from paravent.base.words import Word
from paravent.dice.pools import Die, Face, Pool, Tally, die
from paravent.dice.throws import Throw
from paravent.rules.kinds import NO as NOT_ROLLED
from paravent.rules.kinds import YES as ROLLED
from paravent.rules.kinds import Number, Numbers, Switch, named, numbers
from paravent.rules.options import VS, Option
from paravent.rules.rolls import Choice, Dice, Outcome, Roll, Rolled, Verdict, forbidden, heap
from paravent.rules.scales import Scale

_ = Messages(__file__)

FISH8 = Word("fish8")
SCORES = (0, 0, 0, 1, 1, 1, 2, 3)
MOST_DICE = 8
DIFFICULTY = Scale(1, steps=range(1, 9), names={Word("easy", "facile"): 1, Word("impossible"): 8})

YES_AND = Outcome("yes-and", _.later("YES, AND…"), True, "good")
YES = Outcome("yes", _.later("YES"), True, "good")
YES_BUT = Outcome("yes-but", _.later("YES, BUT…"), True, "mixed")
NO_BUT = Outcome("no-but", _.later("NO, BUT…"), False, "mixed")
NO = Outcome("no", _.later("NO"), False, "bad")

DECLINE = Choice(Word("decline", "refuse"), _.later("Take a plain NO instead"), {"declined": True})
ROLL_ON = Choice(Word("roll", "lance"), _.later("Roll the bonus dice"), {"bonus_dice": "yes"})
STOP = Choice(Word("stop", "arrête"), _.later("Stop here"), {"bonus_dice": "no"})


@lru_cache(maxsize=256)
def fish_die(
    bonus_sides: int = 8, bonus_score: int = 3, *, counts_ones: bool = False, scores: tuple[int, ...] = SCORES
) -> Die:
    """An 8 adds a bonus die. That one scores only on its highest face, which adds another."""

    def face(number: int, score: int, highest: int) -> Face:
        return Face(score, marks=int(counts_ones and number == 1), opens=number == highest)

    bonus = die(bonus_sides, lambda n: face(n, bonus_score if n == bonus_sides else 0, bonus_sides))
    return die(8, lambda n: face(n, scores[n - 1], 8), extra=bonus)


def most_held(aptitude: int) -> int:
    return aptitude - min(MOST_DICE, max(1, aptitude // 2))


def ladder(score: int, difficulty: int) -> Outcome:
    if score >= 2 * difficulty:
        return YES_AND
    if score > difficulty:
        return YES
    if score == difficulty:
        return YES_BUT
    if score == difficulty - 1:
        return NO_BUT
    return NO


def twisted(score: int, difficulty: int, twists: int) -> Outcome:
    if score >= difficulty:
        return YES_BUT if twists else YES
    return NO_BUT if twists else NO


def wounds(outcome: Outcome, damage: int, counter: int) -> tuple[int, int]:
    """What an attack deals, and what the attacker takes. Halves round up."""
    dealt = {YES_AND: 2 * damage, YES: damage, YES_BUT: (damage + 1) // 2}
    taken = {NO_BUT: (counter + 1) // 2, NO: counter}
    return dealt.get(outcome, 0), taken.get(outcome, 0)


class Test(Roll):
    words: ClassVar[tuple[Word, ...]] = (FISH8,)
    summary = _.later("Roll an aptitude against a difficulty.")
    outcomes = (YES_AND, YES, YES_BUT, NO_BUT, NO)
    declinable = True

    aptitude = Option(Word("aptitude"), Number(1, 1000), _.later("Attribute + skill + specialisation."), subject=True)
    vs = Option(VS, DIFFICULTY, _.later("The difficulty, from 1 (easy) to 8 (beyond humans)."), None, common=True)
    bonus = Option(Word("bonus"), Number(), _.later("Lowers the difficulty."), 0)
    malus = Option(Word("malus"), Number(), _.later("Raises the difficulty."), 0)
    hold = Option(Word("hold", "garde"), Number(0, 1000), _.later("Dice held back: each scores 1."), 0, common=True)
    chain = Option(
        Word("chain", "chaîne"),
        numbers(1, 3),
        _.later("What an 8 scores on a bonus die: 3, or Church's 1."),
        None,
        setting=True,
        displaced_by=("six",),
    )
    six = Option(
        Word("six"),
        numbers(1, 2),
        _.later("Bonus dice are d6s, and a 6 scores this."),
        None,
        setting=True,
        displaced_by=("chain",),
    )
    variant = Option(
        Word("variant", "variante"),
        named(Word("a"), Word("b"), Word("c"), Word("d"), Word("none", "aucune")),
        _.later("A: pairs of 1s twist. B: A, and bonus dice are a choice. C: 1s are stress. D: six 2."),
        "none",
        setting=True,
    )
    always_roll = Option(
        Word("always-roll", "toujours-lancer"),
        Switch(),
        _.later("Roll even when success would be automatic."),
        False,
        origin=Origin.HOUSE,
        setting=True,
    )
    scores = Option(
        Word("scores"),
        Numbers(8, 8, 100),
        _.later("What faces 1 to 8 score on the first throw."),
        SCORES,
        origin=Origin.HOUSE,
        setting=True,
    )
    bonus_dice = Option(
        Word("bonus-dice", "dés-bonus"),
        named(ROLLED, NOT_ROLLED, Word("needed", "besoin", "si-besoin")),
        _.later("Variant B: roll the bonus dice, or not, or only if the score is short."),
        None,
        setting=True,
    )
    asking = Option(Word("asking"), Switch(), _.later("The player can be asked."), False, hidden=True)
    declined = Option(Word("declined"), Switch(), _.later("The player has declined."), False, hidden=True)

    @classmethod
    def displaces(cls, values: Mapping[str, object], name: str, default: Any) -> bool:
        # Variant D is one more way to say what bonus dice are.
        if name == "variant":
            return default == "d" and "chain" in values
        return super().displaces(values, name, default) or (name in ("chain", "six") and values.get("variant") == "d")

    def check(self) -> None:
        if self.chain and (self.six or self.variant == "d"):
            raise forbidden(_("Bonus dice are d8s (“chain”) or d6s (“six”, “variant d”), not both."))
        if self.hold > (most := most_held(self.aptitude)):
            message = _(
                "Aptitude {aptitude} must roll {least} of its dice, so it can hold at most {most}.",
                aptitude=self.aptitude,
                least=self.aptitude - most,
                most=most,
            )
            raise forbidden(message)

    def moot(self) -> Iterator[tuple[str, str]]:
        if self.variant != "b":
            yield "bonus_dice", _("Only variant B makes the bonus dice a choice: add “variant b”.")
        if self.vs is None:
            for name in ("bonus", "malus"):
                yield name, _("A bonus or malus changes the difficulty: add one with “vs”.")

    @property
    def difficulty(self) -> int | None:
        if self.vs is None:
            return None
        final = self.vs - self.bonus + self.malus
        return max(1, final) if self.always_roll else final

    @property
    def held(self) -> int:
        return max(self.hold, self.aptitude - MOST_DICE)

    @property
    def has_twists(self) -> bool:
        return self.variant in ("a", "b")

    @property
    def undecided(self) -> bool:
        """The bonus dice are the player's choice, and the line has not made it."""
        return self.variant == "b" and self.bonus_dice is None

    def automatic(self) -> Verdict | None:
        if self.difficulty is None or self.always_roll or self.aptitude <= self.difficulty:
            return None
        return Verdict(YES, self.difficulty, details=self.details(YES, ones=0))

    def dice(self) -> Dice:
        six = self.six or (2 if self.variant == "d" else None)
        counts_ones = self.has_twists or self.variant == "c"
        kind = fish_die(6 if six else 8, six or self.chain or 3, counts_ones=counts_ones, scores=self.scores)
        choice = self.bonus_dice if self.variant == "b" else None
        if self.undecided:
            choice = "no" if self.asking else "needed"
        stop_at = 0 if choice == "no" else self.difficulty if choice == "needed" else None
        return Dice(Pool(((kind, self.aptitude - self.held),), self.held, stop_at=stop_at))

    def outcome(self, score: int, difficulty: int, ones: int) -> Outcome:
        if self.variant in ("a", "b", "c"):
            outcome = twisted(score, difficulty, ones // 2 if self.has_twists else 0)
        else:
            outcome = ladder(score, difficulty)
        return NO if self.declined and outcome is YES_BUT else outcome

    def details(self, outcome: Outcome | None, ones: int) -> dict[str, int | None]:
        if self.variant == "c":
            return {"stress": ones}
        return {"twists": ones // 2} if self.has_twists else {}

    def judge(self, own: Tally, opposing: Tally) -> Verdict:
        difficulty = self.difficulty
        outcome = None if difficulty is None else self.outcome(own.total, difficulty, own.marks)
        choices = (DECLINE,) if self.asking and self.declinable and outcome is YES_BUT else ()
        return Verdict(outcome, difficulty, details=self.details(outcome, own.marks), choices=choices)

    def at_table(self) -> "Test":
        return self.replace(asking=True)

    def waiting(self, own: Throw) -> tuple[Choice, ...]:
        return (ROLL_ON, STOP) if self.asking and self.undecided and own.stopped else ()

    def rows(self, own: Throw, opposing: Throw | None, verdict: Verdict) -> Iterator[Row]:
        # Sorted into heaps by what they score, as players do.
        in_order = sorted(own.first, key=lambda thrown: thrown.number)
        heaps = [list(same) for _face, same in groupby(in_order, key=lambda thrown: thrown.face)]
        scores = [sum(thrown.face.points for thrown in dice) for dice in heaps]
        yield Row(_("dice"), tuple(heap(dice, f"+{s}" if s else "") for dice, s in zip(heaps, scores, strict=True)))
        if own.extra:
            yield Row(_("bonus dice"), (heap(own.extra, f"+{sum(thrown.face.points for thrown in own.extra)}"),))
        elif own.stopped:
            yield Row(_("bonus dice"), note=_("not rolled"))
        if self.held:
            yield Row(_("held"), note=f"+{self.held}")
        score = str(own.tally.total)
        if verdict.difficulty is not None:
            score = _("{score} against {difficulty}", score=score, difficulty=self.arithmetic())
        yield Row(_("score"), note=score)

    def arithmetic(self) -> str:
        changes = (f" - {self.bonus}" if self.bonus else "") + (f" + {self.malus}" if self.malus else "")
        return f"{self.difficulty} ({self.vs}{changes})" if changes else str(self.difficulty)

    def notes(self, rolled: Rolled) -> Iterator[str]:
        verdict = rolled.verdict
        if rolled.own is None:
            yield _(
                "Aptitude {aptitude} is above the difficulty, {difficulty}: no roll is needed.",
                aptitude=self.aptitude,
                difficulty=self.arithmetic(),
            )
        if twists := verdict.details.get("twists"):
            yield _.plural("{n} twist, for the GM to tell.", "{n} twists, for the GM to tell.", twists)
        if stress := verdict.details.get("stress"):
            yield _.plural("{n} point of stress.", "{n} points of stress.", stress)
        if self.declined:
            yield _("The player declined the “YES, BUT…”.")


class Attack(Test):
    words = (FISH8, Word("attack", "attaque"))
    summary = _.later("Attack a static defence. Someone always gets hurt.")
    declinable = False

    vs = Option(VS, Number(1), _.later("The defence that the defender picks."))
    damage = Option(
        Word("damage", "dégâts", "dommages"), Number(), _.later("The attacker's normal damage."), None, common=True
    )
    counter = Option(
        Word("counter", "riposte", "contre-attaque"),
        Number(),
        _.later("The defender's normal damage."),
        None,
        common=True,
    )

    @property
    def has_twists(self) -> bool:
        return False

    def outcome(self, score: int, difficulty: int, ones: int) -> Outcome:
        return ladder(score, difficulty)

    def details(self, outcome: Outcome | None, ones: int) -> dict[str, int | None]:
        assert outcome
        dealt, taken = wounds(outcome, self.damage or 0, self.counter or 0)
        # Damage that the line did not give is unknown, not zero.
        unknown = self.damage is None if outcome.success else self.counter is None
        hurt = {"dealt": dealt, "taken": taken} | ({"dealt" if outcome.success else "taken": None} if unknown else {})
        return super().details(outcome, ones) | hurt

    def notes(self, rolled: Rolled) -> Iterator[str]:
        yield from super().notes(rolled)
        outcome, details = rolled.verdict.outcome, rolled.verdict.details
        if outcome is None:  # it waits for the choice of bonus dice
            return
        blow = {
            YES_AND: _("Double damage"),
            YES: _("Normal damage"),
            YES_BUT: _("Half damage"),
            NO_BUT: _("Counter-attack, for half damage"),
            NO: _("Counter-attack, for normal damage"),
        }[outcome]
        points = details["dealt" if outcome.success else "taken"]
        yield f"{blow}." if points is None else _("{blow}: {points}.", blow=blow, points=points)
