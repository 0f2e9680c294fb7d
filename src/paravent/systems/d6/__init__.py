"""The D6 family: Star Wars in its editions, and the D6 System."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule
from paravent.rules.system import Shorthand, System
from paravent.systems.d6.codes import PIPS_TO_A_DIE, DiceCode
from paravent.systems.d6.rolls import D6, Damage, Test

_ = Messages(__file__)


def _shorthand(count: int, letters: str, plus: int | None) -> Shorthand | None:
    """`3D+2` is a code. `3D+4` is not, and stays arithmetic."""
    if letters or (plus or 0) >= PIPS_TO_A_DIE:
        return None
    return Shorthand(Test, {"code": DiceCode(count, plus or 0)})


SYSTEM = System(
    word=D6,
    title="D6",
    summary=_.later("Star Wars and the D6 System: add up a code such as 3D+2."),
    credit=_.later(
        "Greg Costikyan designed Star Wars (West End Games, 1987). The document is the article “D6 System Combat”."
    ),
    rolls=(Test, Damage),
    rules=(
        Rule(_.later("A roll succeeds at or above the difficulty. Against a code the higher total wins.")),
        Rule(_.later("Each action after the first, and each reaction so far, takes 1D off.")),
        Rule(
            _.later(
                "1987: a reaction is free, adds to the difficulty, and lasts the segment. 1989 and 1996: it is "
                "declared, replaces the difficulty, and lasts the round. REUP: free, replaces, lasts the round."
            )
        ),
        Rule(
            _.later(
                "The article's author offers three more dodges: half adds half the roll; table1 adds 1, 3, 5… and "
                "table2 adds 1, 2, 3… for rolls up to 5, 10, 15…"
            )
        ),
        Rule(_.later("Armour adds to resistance, and comes off Dexterity and its skills.")),
        Rule(_.later("Three pips make a die when codes are added or subtracted."), Origin.RULING),
        Rule(_.later("Neither several actions nor a wound lowers resistance."), Origin.RULING),
        Rule(_.later("1996 reads wounds by margin: its own table was not found."), Origin.RULING),
        Rule(_.later("Every pool has a wild die, but only the roller's brings a complication."), Origin.RULING),
        Rule(_.later("What falls below 1D cannot be attempted."), Origin.OUTSIDE),
        Rule(
            _.later("Difficulties: very-easy 5, easy 10, moderate 15, difficult 20, very-difficult 30, heroic 31."),
            Origin.OUTSIDE,
        ),
        Rule(
            _.later(
                "Wounds by ratio (1987, 1989): damage under resistance stuns; 1× wounds, 2× incapacitates, "
                "3× is mortal."
            ),
            Origin.OUTSIDE,
        ),
        Rule(
            _.later(
                "Wounds by margin (1996, REUP): 0 unharmed, 1-3 stunned, 4-8 wounded, 9-12 incapacitated, "
                "13-15 mortal, 16 killed."
            ),
            Origin.OUTSIDE,
        ),
        Rule(
            _.later(
                "2e, the second edition that REUP continues: reactions as in reup, with wild, points and initiative. "
                "A margin of 0 stuns, and as many stuns in a fight as Strength has dice knock out."
            ),
            Origin.OUTSIDE,
        ),
        Rule(
            _.later(
                "A sheet spends at most 2 character points on a roll, or 5 on a specialisation, a reaction or "
                "resistance, and none with a Force point."
            ),
            Origin.OUTSIDE,
        ),
        Rule(_.later("Cover has no wild die. Stun damage works by ratio as it does by margin."), Origin.RULING),
    ),
    examples=(
        Example(_.later("3D+2 vs 10"), _.later("A code against a difficulty.")),
        Example(_.later("d6 5D vs 10 actions 2"), _.later("Two actions this round: 4D each.")),
        Example(_.later("d6 4D vs 10 dodge 3D edition reup"), _.later("A shot at someone who dodges.")),
        Example(_.later("d6 4D vs 3D wild"), _.later("An opposed roll, with wild dice.")),
        Example(_.later("d6 damage 5D vs 2D armor 1D"), _.later("A blaster rifle against an armoured guard.")),
    ),
    shorthand=_shorthand,
    sheet="paravent.systems.d6.sheet:D6Sheet",
    deeds="paravent.systems.d6.deeds:DEEDS",
    pregens=f"{__path__[0]}/pregens.toml",
    fight="paravent.systems.d6.fight.table:D6Fight",
    arena="paravent.systems.d6.fight.tactics:D6Arena",
    fight_topics="paravent.systems.d6.fight_topics",
    advice="paravent.systems.d6.advice:advise",
    studies="paravent.systems.d6.studies:STUDIES",
)
