"""`sheet raise`: one step of a trait, paid for."""

from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.rules.rolls import forbidden
from paravent.rules.sheets.sections import FINISHED
from paravent.table.characters import reading, trait_rolls
from paravent.table.characters import repository as characters
from paravent.table.context import Context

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
    characters.tell_others(context, characters.key_of(after.name))
    held, left = (sheet.counters[price.counter.en] for sheet in (before, after))
    said = f"{trait.name} {trait.value} → {after.trait(trait.name).value}, {price.counter} {held} → {left}"
    return say(reading.about(after.name, said), character=after.name, counters=after.counters)
