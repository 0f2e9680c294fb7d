"""The help on D6 fights."""

from paravent.base.locale import Messages
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.base.words import Word

_ = Messages(__file__)

TOPICS = (
    Topic(
        Word("d6-fight", "combat-d6"),
        _.later("D6 fights: declare, roll one action each, and close the segment."),
        forms=(
            (
                _.later("as NAME declare N [dodge] [parry]"),
                _.later("First: how many actions this round. Otherwise it is one."),
            ),
            (_.later("as NAME dodge|parry [melee|brawling]"), _.later("React, before the attack is rolled.")),
            (
                _.later("as NAME attack TARGET [with WEAPON]"),
                _.later("At difficulty 10, or “vs N”. “mod” and “defence dodge” may follow."),
            ),
            (_.later("as NAME use SKILL [vs N]"), _.later("Any other skill as the segment's action.")),
            (
                _.later("… range N cover half stun"),
                _.later("After an attack. “character-points N” goes after any roll."),
            ),
            (_.later("… attack NAME, NAME zone 2"), _.later("With a blast: each target, and its zone.")),
            (_.later("as NAME full-dodge|force-point"), _.later("Each lasts the round.")),
            (_.later("as NAME heal NAME"), _.later("First aid, as an action.")),
            (_.later("choose point|stop"), _.later("One more die for a character point, before the hit is resolved.")),
            (
                _.later("fight initiative|swap"),
                _.later("With “initiative” on: roll the round's order, or turn it over."),
            ),
            (_.later("as NAME move|pass"), _.later("An action with no roll.")),
            (
                _.later("fight next [dice F,F,…]"),
                _.later("Close the segment: damage, then resistance, for each hit in order."),
            ),
            (
                _.later("as NAME standing react|none|ask"),
                _.later("Always react when attacked, or never. Where reactions are declared, they still must be."),
            ),
            (_.later("sheet set NAME state unharmed"), _.later("Heal.")),
            (
                _.later("set edition 1987|1989|1996|reup|2e"),
                _.later("A preset for the four settings “reaction”, “reaction-lasts”, “dodge-rule” and “wounds”."),
            ),
        ),
        rules=(
            Rule(
                _.later(
                    "Players declare first, listed by Perception, and then the GM. A round has a segment for each "
                    "action."
                )
            ),
            Rule(_.later("Actions + reactions so far - 1 is the penalty, in dice. Rolls already made stand.")),
            Rule(
                _.later(
                    "A reaction covers every attack of its kind while it lasts: dodge for shots, a parry for melee or "
                    "brawling."
                )
            ),
            Rule(
                _.later("In a segment the higher roll acts first, and a hit cancels its target's lower-rolled action.")
            ),
            Rule(_.later("Equal rolls are simultaneous. A move has no roll, and is never cancelled."), Origin.RULING),
            Rule(
                _.later(
                    "One may declare until one has rolled or been attacked. “declare 0” keeps the round for reactions."
                ),
                Origin.RULING,
            ),
            Rule(
                _.later(
                    "A declared reaction counts from the round's start, and is rolled when an attack calls for it."
                ),
                Origin.RULING,
            ),
            Rule(
                _.later(
                    "A declared “parry” is whichever is first called for. A free reaction may be made again, at 1D "
                    "more."
                ),
                Origin.RULING,
            ),
            Rule(
                _.later("One whose round a hit has ended cannot react either. A reaction already rolled still covers."),
                Origin.RULING,
            ),
            Rule(
                _.later("By ratio, a stun or a wound ends the round. A wound is -1D, and a second one incapacitates."),
                Origin.OUTSIDE,
            ),
            Rule(
                _.later(
                    "By margin, a stun is -1D this round and the next. A wound ends the round and is -1D; the third "
                    "incapacitates."
                ),
                Origin.OUTSIDE,
            ),
            Rule(
                _.later("Any wound to one who is incapacitated is mortal. Bare hands (“with brawling”) deal Strength."),
                Origin.OUTSIDE,
            ),
            Rule(
                _.later(
                    "Under initiative, the side with the higher Perception roll goes first. "
                    "Each declares and acts in turn."
                ),
                Origin.OUTSIDE,
            ),
            Rule(
                _.later(
                    "Only a blast's first target may dodge it. “parry lightsaber” meets melee and brawling, not shots."
                ),
                Origin.RULING,
            ),
            Rule(_.later("Stuns add up. They wear off after the next round, or when the fight ends."), Origin.RULING),
            Rule(
                _.later(
                    "A weapon whose skill is not standard is parried if it adds Strength or is named as a blade, and "
                    "else dodged."
                ),
                Origin.RULING,
            ),
        ),
        examples=(
            Example(
                _.later(
                    "sheet new Rey d6 dexterity 3D, strength 3D, blaster 5D, dodge 4D, weapon pistol roll blaster "
                    "damage 4D"
                ),
                _.later("A hero."),
            ),
            Example(
                _.later("sheet new Guard d6 npc, blaster 3D, weapon rifle roll blaster damage 5D"),
                _.later("One of the GM's."),
            ),
            Example(_.later("fight start Rey against 2 Guard"), _.later("Guard-1 and Guard-2 come in.")),
            Example(_.later("as Rey declare 2"), _.later("Two actions, at -1D.")),
            Example(_.later("as Rey attack Guard-1"), _.later("Rolled now, resolved when the segment closes.")),
            Example(_.later("as Rey dodge"), _.later("At -2D, like all that follows in this round.")),
            Example(_.later("as Guard-2 attack Rey"), _.later("The dodge is in the difficulty.")),
            Example(_.later("fight next"), _.later("Damage is rolled, and segment 2 begins.")),
        ),
    ),
)

ADDED = {
    "fight": {"forms": ((_.later("help d6-fight"), _.later("D6's declarations, reactions, segments and wounds.")),)},
    "duel": {
        "forms": (
            (
                _.later("d6 CODE damage CODE strength CODE"),
                _.later("D6's numbers, as they are rolled. “dodge” and “armor” may follow."),
            ),
            (
                _.later("… tactic always-dodge|never-dodge|two-shots|two-shots-dodge"),
                _.later("D6's tactics. By default NPCs and the GM's copies never dodge, and others always do."),
            ),
        ),
        "rules": (
            Rule(
                _.later(
                    "D6: attacks are at difficulty 10 or the side's “range”, "
                    "and those aimed at react before any is rolled."
                ),
                Origin.RULING,
            ),
            Rule(
                _.later(
                    "D6: a second shot is given up if the pool could not reach 10, and a dodge if it would leave less "
                    "than 1D."
                ),
                Origin.RULING,
            ),
            Rule(_.later("D6: it is a tie if both go down, or if neither can ever win."), Origin.RULING),
        ),
        "examples": (
            Example(
                _.later("duel d6 5D dodge 4D damage 4D strength 3D against 4D damage 5D strength 3D edition reup"),
                _.later("One who dodges against one who does not."),
            ),
            Example(
                _.later("duel d6 4D damage 4D strength 3D tactic two-shots against 4D damage 4D strength 3D"),
                _.later("Are two shots better than one?"),
            ),
        ),
    },
    "simulate": {
        "examples": (
            Example(
                _.later(
                    "simulate d6 5D dodge 4D damage 4D strength 3D against 3D damage 5D strength 3D count 4 fights 500"
                ),
                _.later("A hero against four troopers. “study troopers” tries every edition."),
            ),
        ),
    },
}
