"""The roll that a call's terms and an answer's options make together. No macro touches the terms."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeGuard

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.lines.plain import Plain, Target
from paravent.lines.request import Request, read_request, with_variables
from paravent.rules.options import Option, Options, read_options
from paravent.rules.rolls import Roll
from paravent.rules.sheets.sheet import Sheet
from paravent.rules.sheets.traits import Trait
from paravent.table.characters.trait_rolls import setting_of
from paravent.table.context import Context

_ = Messages(__file__)

DIFFICULTY = ("vs", "difficulty")
THE_GMS = (*DIFFICULTY, "under", "bonus", "malus")  # in any game, only the call gives the options of these names


def is_the_gms(option: Option[Any]) -> bool:
    return option.opposes or option.word.en in THE_GMS


def is_the_players(option: Option[Any]) -> bool:
    """Nor is a rule of the table theirs to bend, like what each face scores."""
    return not (is_the_gms(option) or option.setting)


def stated(terms: str, kind: type[Options], given: Mapping[str, object] | None = None) -> dict[str, Any]:
    return read_options(Reader(terms), kind.options.values(), given=given)


def of_traits(
    context: Context, sheet: Sheet, traits: list[Trait], terms: str, own: Reader | None = None, *, hidden: bool = False
) -> Request:
    """With `hidden`, no refusal quotes the terms."""
    plan, own = sheet.plan(traits), own or Reader("")
    if plan.roll is None:
        own.finish()
        setting = setting_of(context)._replace(macros=None, defaults={}, variable=sheet.variable)
        return of_request(context, read_request(plan.pool, 0, setting), terms, hidden=hidden)
    added = read_options(with_variables(own, sheet.variable), plan.roll.options.values(), given=plan.values)
    with _discreet(hidden):
        fixed = stated(terms, plan.roll, plan.values)
    _check_own(plan.roll, added.keys() - plan.values.keys(), fixed)
    with _discreet(hidden):
        return plan.roll.over(fixed | added, context.defaults)


def of_request(context: Context, request: Request, terms: str, *, hidden: bool = False) -> Request:
    """For a roll that was read whole, over the table's defaults."""
    if isinstance(request, Plain):
        _check_own(Target, [name for name in Target.options if getattr(request, name) is not None], {})
        with _discreet(hidden):
            target = Target(**stated(terms, Target))
        return Plain(request.expression, request.games, target.vs, target.under)
    kind = type(request)
    added = {name: value for name, value in vars(request).items() if not _usual(context, kind.options[name], value)}
    with _discreet(hidden):
        fixed = stated(terms, kind)
    _check_own(kind, added, fixed)
    with _discreet(hidden):
        return kind.over(fixed | added, context.defaults)


def _usual(context: Context, option: Option[Any], value: object) -> bool:
    return option.setting and option.word.en in context.defaults and context.option(option) == value


def _check_own(kind: type[Options], added: Iterable[str], fixed: Mapping[str, object]) -> None:
    for name in added:
        if name in fixed or not is_the_players(kind.options[name]):
            message = _("“{option}” is the GM's to say: an answer cannot give it.", option=kind.options[name].word)
            raise ParaventError(Code.FORBIDDEN, message)


@contextmanager
def _discreet(hidden: bool) -> Iterator[None]:
    try:
        yield
    except ParaventError:
        if not hidden:
            raise
        raise ParaventError(Code.RULE, _("That roll is not possible under this call. Try it with no option.")) from None


def has_traits(sheet: Sheet | None) -> TypeGuard[Sheet]:
    """One that has none to roll answers with a whole roll, as a player with no sheet does."""
    return sheet is not None and any(sheet.pool([trait]) is not None for trait in sheet.traits)


def fitting(sheet: Sheet, terms: str) -> Iterator[Trait]:
    """The traits whose roll takes these terms, whatever their values make of it."""
    for trait in sheet.traits:
        with suppress(ParaventError):
            plan = sheet.plan([trait])
            stated(terms, plan.roll or Target, plan.values)
            yield trait


def rolls_of(context: Context) -> list[type[Roll]]:
    """What a player with no sheet may be asked to roll: the table's game first."""
    games = sorted(context.games, key=lambda game: game.word.en != context.system)
    return [roll for game in games for roll in game.rolls]
