"""`sheet raise`: one step of a trait, paid for."""

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.rules.fights.moves import Beat
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.sections import FINISHED
from paravent.table.characters import reading, trait_rolls
from paravent.table.characters import repository as characters
from paravent.table.context import Context
from paravent.table.fights import repository as fights

_ = Messages(__file__)


def raise_trait(context: Context, reader: Reader) -> Result:
    before = trait_rolls.read_actor(context, reader)
    trait = before.only(trait_rolls.read_traits(before, reader))
    reader.finish()
    price = before.price(trait)
    if price is None:
        raise forbidden(_("The game has no price for raising “{trait}”: use “sheet set”.", trait=trait.name))
    before.check_paying(price)
    after = before.advanced(trait).counting(price.counter.en, price.change).changed((FINISHED.en,), True)
    characters.save(context, after)
    context.entry.record("change")
    key, told = characters.key_of(after.name), _("{name} gets better at {trait}", name=after.name, trait=trait.name)
    story = [Beat("", told)._asdict()]
    if fights.played(context, key) and not after.npc:  # the figures stay with the sheet
        context.entry.privately(say(f"{told}.", story=story), [context.rights.owner(key)])
    else:
        characters.tell_others(context, key)
    held, left = (sheet.counters[price.counter.en] for sheet in (before, after))
    said = f"{trait.name} {trait.value} → {after.trait(trait.name).value}, {price.counter} {held} → {left}"
    return say(reading.about(after.name, said), character=after.name, counters=after.counters, story=story)
