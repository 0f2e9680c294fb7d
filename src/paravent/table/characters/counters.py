"""The counters that a roll spends and wins back, for the roller, the helpers and the table."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NotRequired, cast

from typing_extensions import TypedDict

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.base.words import Word
from paravent.rules.rolls import Roll, forbidden
from paravent.rules.sheets.layout import quoted
from paravent.rules.sheets.sections import COUNTERS
from paravent.rules.sheets.sheet import Posting, Sheet
from paravent.table.characters import repository as characters
from paravent.table.characters import words
from paravent.table.characters.words import SHEET
from paravent.table.context import Context
from paravent.table.documents import COUNTER

if TYPE_CHECKING:
    from paravent.rules.homebrew.rolls import FileRoll

_ = Messages(__file__)


Done = tuple[str, str, str | None]  # a deed's verb, its patient's key, and their state before it


class Account(TypedDict):
    """Whose counters a roll moves, and how its heading names it."""

    character: str
    what: str
    working: str | None
    deed: NotRequired[Done]
    rival: NotRequired[str]  # the name of the other character in an opposed roll


def _kind(context: Context, roll: Roll) -> type[Sheet] | None:
    system = context.games.find(roll.words[0].en)
    return system.sheet if system else None


def check(context: Context, roller: Sheet | None, roll: Roll) -> None:
    """Refuse a roll that cannot be paid for."""
    if roller and getattr(roll, "in_file", False):
        for cost in _spending(roller, cast("FileRoll", roll).spent, {}):
            roller.check_paying(cost)
    kind = _kind(context, roll)
    if kind is None:
        return
    if isinstance(roller, kind):
        _check_claims(roller, roll)
    if roller or _has_players(context):
        _check_charged(kind, roll)
    for cost in kind.costs(roll):
        payer = _helper(context, cost, kind, roller) if cost.who else roller
        # What another player's helper holds is not told to `odds`: `_charge_helper` asks for their consent first.
        if isinstance(payer, kind) and cost.change and context.rights.may_play(characters.key_of(payer.name)):
            payer.check_paying(cost)


def _spending(roller: Sheet, spent: Mapping[str, int], before: Mapping[str, int]) -> Iterator[Posting]:
    """What the options of a file's roll take from a sheet of any game, past what they took before a choice."""
    for name, count in spent.items():
        yield Posting(roller.counter(name) or Word(name), before.get(name, 0) - count)


def _check_claims(roller: Sheet, roll: Roll) -> None:
    for option, most in roller.ceilings():
        if option in roll.options.values() and getattr(roll, option.name) > most:
            message = (
                _("{name} has only {most} under “{option}”.", name=roller.name, most=most, option=option.word)
                if most
                else _("{name} has no “{option}” on the sheet.", name=roller.name, option=option.word)
            )
            raise forbidden(message)


def _has_players(context: Context) -> bool:
    return any(not seat.gm for seat in context.rights.seats())


def _check_charged(kind: type[Sheet], roll: Roll) -> None:
    rule = kind.helping
    if rule and rule.replaces in roll.options.values() and getattr(roll, rule.replaces.name):
        helpers = f"{rule.option.word} {rule.option.kind.placeholder}"
        message = _(
            "At a table, “{option}” would charge nobody. Say who spends, with “{helpers}”.",
            option=rule.replaces.word,
            helpers=helpers,
        )
        raise forbidden(message)


def _lender(context: Context, cost: Posting) -> Sheet:
    """One of the GM's own characters is no one to a player, until it offers its help."""
    sheet = characters.load(context, characters.key_of(cost.who or ""))
    offers = sheet and cost.offer and sheet.counters.get(cost.offer.en)
    return sheet if sheet and offers else characters.named(context, cost.who or "")


def _helper(context: Context, cost: Posting, kind: type[Sheet], roller: Sheet | None) -> Sheet:
    helper = _lender(context, cost)
    if roller and helper.name == roller.name:
        raise forbidden(_("{name} cannot be their own helper.", name=helper.name))
    if not isinstance(helper, kind):
        raise forbidden(_("{name} is not a {game} character.", name=helper.name, game=kind.system.title))
    return helper


def _require_offered(helper: Sheet, cost: Posting) -> None:
    """The refusal is the same whatever the cause, which would tell of the helper's sheet."""
    with suppress(ParaventError):
        helper.check_paying(cost)
        if cost.offer and helper.counters.get(cost.offer.en, 0) >= -cost.change:
            return
    message = _(
        "{name} has not offered {n} of their “{counter}”.", name=helper.name, n=-cost.change, counter=cost.counter
    )
    if cost.offer:
        line = f"{SHEET} {words.SET} {quoted(helper.name)} {cost.offer} {-cost.change}"
        message += " " + _("If they can spend it, their player or the GM agrees with: {line}", line=line)
    raise ParaventError(Code.FORBIDDEN, message)


def _postings(context: Context, roll: Roll, result: Result, earlier: Result | None) -> Iterator[Posting]:
    """What is still to be written. After a choice, that is only what the choice has changed."""
    if kind := _kind(context, roll):
        settings = {option.word.en: context.option(option) for option in kind.settings}
        before = kind.books(roll, earlier.fields, settings) if earlier else ()
        written = {posting._replace(change=0): posting.change for posting in before}
        for posting in kind.books(roll, result.fields, settings):
            yield posting._replace(change=posting.change - written.get(posting._replace(change=0), 0))


def keep(
    context: Context, account: Account | None, result: Result, earlier: Result | None, roll: Roll | None
) -> Result:
    roller = characters.load(context, account["character"]) if account else None
    if roll and not earlier and not account:  # `as` has checked its own
        check(context, None, roll)
    own_notes: list[str] = []
    postings = list(_postings(context, roll, result, earlier)) if roll else []
    if in_file := roller and getattr(roll, "in_file", False):
        postings += _spending(roller, result.spent, earlier.fields.get("spent", {}) if earlier else {})
    for posting in postings:
        if posting.shared:
            result = _share(context, posting, result)
        elif posting.who:
            result = _charge_helper(context, posting, result)
        elif roller and roll and (in_file or type(roller) is _kind(context, roll)):
            if in_file:
                roller.check_paying(posting)
            if posting.thrown and _overheard(context, characters.key_of(roller.name)):
                result = result.adding(_left_out(posting))
            elif posting.change or posting.thrown:
                if earlier and not posting.thrown:  # it may have been spent since the offer was made
                    roller.check_paying(posting)
                before = roller.counters.get(posting.counter.en, 0)
                roller = roller.counting(posting.counter.en, posting.change)
                characters.save(context, roller)
                after = roller.counters[posting.counter.en]
                own_notes += [_moved(roller.name, posting, before, after)] if after != before else []
                result = _crossing(result, posting, before, after)
    if not (account and roller):
        return result
    heading = f"{roller.name} · {account['what']}" if account["what"] else roller.name
    public = Result(result.fields, result.display._replace(title=f"{heading} · {result.display.title}".strip(" ·")))
    context.entry.privately(public, [context.rights.owner(account["character"])])
    return public.adding(
        *filter(None, [account["working"], *own_notes]), counters=roller.counters, working=account["working"]
    )


def _share(context: Context, posting: Posting, result: Result) -> Result:
    if posting.thrown and _overheard(context, None):
        return result.adding(_left_out(posting))
    before = context.documents.get(COUNTER, posting.counter.en) or 0
    after = max(0, before + posting.change)
    context.documents.put(COUNTER, posting.counter.en, after)
    notes = [_moved(_("The table"), posting, before, after)] if after != before else []
    return _crossing(result.adding(*notes, table_counters=context.documents.all(COUNTER)), posting, before, after)


def _charge_helper(context: Context, posting: Posting, result: Result) -> Result:
    if not posting.change:
        return result
    helper = _lender(context, posting)
    if not context.rights.may_play(characters.key_of(helper.name)):
        _require_offered(helper, posting)
    if posting.offer:  # it is good for one roll
        helper = helper.changed((COUNTERS.en, posting.offer.en), None)
    characters.save(context, helper.counting(posting.counter.en, posting.change))
    change = f"{posting.change:+}"  # and not what is left, since the roller's player reads this too
    return result.adding(_("{name}: {counter} {change}", name=helper.name, counter=posting.counter, change=change))


def _moved(name: str, posting: Posting, before: int, after: int) -> str:
    change = f"{before} → {after}" + (f" / {posting.threshold}" if posting.threshold else "")
    return _("{name}: {counter} {change}", name=name, counter=posting.counter, change=change)


def _crossing(result: Result, posting: Posting, before: int, after: int) -> Result:
    if posting.threshold is None or not before < posting.threshold <= after:
        return result
    note = _(
        "Threshold! “{counter}” reaches {n}: the GM says what follows.", counter=posting.counter, n=posting.threshold
    )
    return result.adding(note, flags=[*result.flags, "threshold"])


def _left_out(posting: Posting) -> str:
    return _(
        "“{counter}” is not changed, as that would give the secret roll away: use “sheet set”.", counter=posting.counter
    )


def _overheard(context: Context, character: str | None) -> bool:
    """Would a change to this character, or with None to the whole table, give a secret roll away?"""
    if not context.entry.secret:
        return False
    watchers = context.rights.seats() if character is None else [context.rights.owner(character)]
    roller = None if context.entry.veil else context.seat.number
    return any(seat and not seat.gm and seat.number != roller for seat in watchers)
