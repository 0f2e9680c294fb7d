"""`/ask` and `/answer`, and the buttons of a call's message."""

from collections.abc import Iterator

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.result import Result, say
from paravent.base.words import PLAIN, Word
from paravent.discord import games, mentions
from paravent.discord.context import Answer, Caller, Question
from paravent.discord.layout import CONTENT
from paravent.discord.markdown import escaped
from paravent.discord.replies import BUTTONS, Act, Button, Press, Reply, mark
from paravent.discord.showing import play, replies
from paravent.discord.slash import Field, Slash, Type, Values
from paravent.lines.words import ODDS
from paravent.rules.options import DICE
from paravent.table import views
from paravent.table.language import word
from paravent.table.session import ONLOOKER, Session
from paravent.table.views import call_words as words

_ = Messages(__file__)

MARGIN, MENTION = 320, 24  # characters of a message: for its title and its foot, and for each person pinged


def _opening(_caller: Caller, values: Values) -> str:
    return f"{words.BUTTON_ASK} {values.get(_WHO.name) or words.ALL} "


_WHO = Field(
    Word("who", "qui"),
    _.later("Characters or players, between commas. Default: everyone."),
    after=lambda _caller, _values: f"{words.BUTTON_ASK} ",
)
_TRAIT = Field(Word("trait"), _.later("What they roll. Default: each one picks."), after=_opening)
_HARD = Field(Word("difficulty", "difficulté"), _.later("The difficulty, by its number or its name."))
_YES = Field(words.YES, _.later("What a success will mean."))
_NO = Field(words.NO, _.later("What a failure will mean."))
_HIDDEN = Field(words.HIDDEN, _.later("Only you learn the difficulty and the results."), Type.BOOLEAN)
_LABEL, _secret, _DICE = games.ANY_ROLL


def _ask(caller: Caller, values: Values) -> Answer:
    """The word before a difficulty is the game's own, which the table's form knows."""
    caller.session.require_gm(caller.seat)
    who = mentions.names(caller, values.get(_WHO.name, ""))
    trait, hard = values.get(_TRAIT.name, ""), values.get(_HARD.name)
    option = hard and views.difficulty_word(caller.session, caller.seat, [name.strip(' "') for name in who.split(",")])
    stakes = (
        f'{field.word} "{text}"'
        for field in (_YES, _NO)
        if (text := "".join("'" if PLAIN.get(ord(c), c) == '"' else c for c in values.get(field.name, "")))
    )
    parts = (
        f"{words.BUTTON_ASK} {who or words.ALL}",
        trait and games.traits(trait),
        hard and f"{option} {hard}",
        values.get(games.MORE.name),
        str(words.HIDDEN) if values.get(_HIDDEN.name) else None,
        *stakes,
        (label := values.get(_LABEL.name)) and f"# {label}",
    )
    return play(caller, " ".join(filter(None, parts)))


_OWN = Field(Word("trait"), _.later("The trait, if the call leaves it open; or with no sheet, the roll."))


def _answer(caller: Caller, values: Values) -> Answer:
    who = games.as_character(caller, values) if games.CHARACTER.name in values else ""
    dice = values.get(_DICE.name)
    rest = (values.get(_OWN.name), values.get(games.MORE.name), dice and f"{DICE} {dice}")
    return play(caller, " ".join(filter(None, (f"{who}{words.ANSWER}", *rest))))


COMMANDS = (
    Slash(
        words.ASK,
        _.later("GM: call for a test, with its stakes."),
        (_WHO, _TRAIT, _HARD, _YES, _NO, _HIDDEN, _LABEL, games.MORE),
        _ask,
        quiet=True,
    ),
    Slash(
        words.ANSWER,
        _.later("Roll the test that the GM called for, with options of your own."),
        (_OWN, games.MORE, _DICE, games.CHARACTER),
        _answer,
    ),
)


def for_all(session: Session) -> Iterator[tuple[int, Reply, bool]]:
    """Each call as the players see it, oldest first: its id, its message, and whether it is over."""
    for call, shown in reversed(views.calls_displayed(session, ONLOOKER)):
        acts = [(Act.ANSWER, _("Roll")), (Act.CLOSE, _("Close (GM)"))] if call["waiting"] else []
        acts += [(Act.RESULTS, _("Results (GM)"))] if call["hidden"] else []
        offered = tuple(Button(label, Press(act, session.id, call["id"])) for act, label in acts)
        room = CONTENT - MARGIN - MENTION * len(call["seats"])
        reply = Reply(f"**{escaped(shown.title, 200)}**\n{escaped(shown.body, room)}", buttons=offered)
        awaited = [seat for seat in session.seats() if seat.number in call["seats"]] if call["seats"] else []
        yield call["id"], mentions.pinging(reply, awaited), not call["waiting"]


def manage(caller: Caller, press: Press) -> Answer:
    if press.act is Act.SHOW:
        caller.session.require_gm(caller.seat)
        if copy := [reply for number, reply, _over in for_all(caller.session) if number == press.entry]:
            return copy
    action = words.END if press.act is Act.CLOSE else words.SHOW
    return _quietly(caller, f"{words.BUTTON_ASK} {action} {word('id')} {press.entry}")


def pressed(caller: Caller, press: Press) -> Answer:
    """With nothing to set it rolls. Otherwise it shows the odds, and a button for each usual way to answer."""
    ways = views.ways_to_answer(caller.session, caller.seat, press.entry)
    if press.mark:
        if way := next((way for way in ways if mark(way["line"]) == press.mark), None):
            return _quietly(caller, way["line"])
        raise ParaventError(Code.CONFLICT, _("That answer is no longer possible. Press “Roll” again."))
    if len(ways) == 1 and not caller.seat.gm:
        return _quietly(caller, ways[0]["line"])
    offered = tuple(Button(way["label"], press._replace(act=Act.WAY, mark=mark(way["line"]))) for way in ways[:BUTTONS])
    advice = _("“/answer” takes any other option, and real dice.") if ways else _("Give your roll with “/answer”.")
    odds = play(caller, f"{ODDS} {ways[0]['line']}", quiet=True, chart=False) if ways and ways[0]["odds"] else None
    if not isinstance(odds, Question):
        return replies(say(advice), offered, private=True)

    def show(result: Result) -> list[Reply]:
        return replies(result.adding(advice), offered, private=True)

    return odds._replace(show=show)


def _quietly(caller: Caller, line: str) -> Answer:
    """The call's own message tells the channel. The end of a roll that was waiting is still for all to read."""
    answer = play(caller, line)
    if isinstance(answer, Question) or len(caller.logged) > 1:
        return answer
    return [reply._replace(private=True) for reply in answer if not reply.apart]
