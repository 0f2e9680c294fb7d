"""Tries an imported table's documents together: as they stand, and as each `undo` would leave them.

What a sheet or a fight holds is for its game to say, so the game is asked to read it and to play on. Nothing is saved.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import speaking
from paravent.base.result import Result
from paravent.notation.macros import Macro, checked
from paravent.rules.sheets.layout import leaves
from paravent.storage.store import LIVE, Documents, Transaction, changed
from paravent.systems import INSTALLED
from paravent.table import dispatch, prompts, seats
from paravent.table.characters import repository as characters
from paravent.table.commands import settings
from paravent.table.context import Context
from paravent.table.documents import BOUND, CHARACTER, FIGHT, MACRO, RULESET, SEAT, Draft
from paravent.table.fights import repository as fights
from paravent.table.saved_rolls import restored
from paravent.table.seats import HOST

MOVES = 40  # of a fight


def first_fault(transaction: Transaction) -> str | None:
    """The name of a document on which some line would fail, if there is one."""
    with speaking("en"):
        for documents, places in _states(transaction):
            context = Context(transaction, INSTALLED, HOST)
            context.documents = Draft(documents)
            for kind, key in sorted(places, key=lambda place: list(_TRIALS).index(place[0])):
                if key in documents.get(kind, ()) and not _passes(_TRIALS[kind], context, key):
                    return f"{kind} {key}".rstrip()
        requests = {json.dumps(json.loads(text)[1]) for text in transaction.luck()}
        return (
            None
            if all(_passes(_luck, Context(transaction, INSTALLED, HOST), request) for request in requests)
            else "luck"
        )


def _states(transaction: Transaction) -> Iterator[tuple[Documents, set[tuple[str, str]]]]:
    """Each state that `undo` can reach, with the documents to try in it."""

    def every(*kinds: str) -> set[tuple[str, str]]:
        return {(kind, key) for kind in kinds for key in documents.get(kind, ())}

    documents = transaction.documents
    yield documents, every(*_TRIALS)
    for entry in transaction.walk(0, transaction.last, newest=True):
        before = json.loads(entry.backing)["before"] if entry.state == LIVE else ()
        if changes := {(kind, key): text for kind, key, text in before}:
            documents = changed(documents, changes)
            lost = any(kind == CHARACTER.name and text is None for kind, _key, text in before)
            naming = every("bound", FIGHT.name) if lost else set()
            yield documents, {place for place in changes if place[0] in _TRIALS} | naming


def _passes(trial: Callable[[Context, str], object], context: Context, key: str) -> bool:
    try:
        return bool(trial(context, key))
    except ParaventError as error:
        return error.code is Code.NOT_FOUND  # its game is not installed here, which its lines will say
    except Exception:
        return False


def _played(context: Context, *lines: str) -> Result | None:
    """The last answer to these lines, played one after another on a copy. A refusal is an answer like another."""
    documents, result = context.documents.texts, None
    for line in lines:
        copy = Context(context.transaction, context.installed, HOST, line)
        copy.documents = Draft(documents)
        with suppress(ParaventError):
            result = dispatch.carry_out(copy, dispatch.read(line))
            json.dumps(result.to_json())
            documents = copy.documents.texts
    return result


def _seat(context: Context, key: str) -> bool:
    """Seats are numbered from 1 with no gap."""
    seats.numbered(context.documents.texts, int(key))
    return key == str(int(key)) and 0 < int(key) <= len(context.documents.of(SEAT))


def _setting(context: Context, key: str) -> bool:
    for option in settings.known(context.games).get(key, ()) if key in context.defaults else ():
        option.parse(context.defaults[key])
    return True


def _macro(context: Context, key: str) -> bool:
    fields = json.loads(context.documents.of(MACRO)[key])
    checked(Macro(**{name: value for name, value in fields.items() if name != "seat"}), stored=True)
    return len(context.documents.of(MACRO)) <= limits.MACROS


def _ruleset(context: Context, _key: str) -> bool:
    ruleset = characters.ruleset_of(context)
    assert ruleset
    if ruleset.game and any(context.installed.find(game.word.en) for game in context.games.own):
        return False
    for pattern, body, regular in ruleset.macros:
        checked(Macro(pattern, body, "regex" if regular else "word"), stored=True)
    if ruleset.template or ruleset.derived or ruleset.points:
        kind = characters.kind_named(context.games, ruleset.system)
        if not _same(kind.layout().read(ruleset.template), ruleset.template):
            return False
        _played(context, f'sheet new "{"?" * 60}" {ruleset.system}')
    _played(context, "ruleset show")
    return all(_setting(context, word) for word in ruleset.defaults)


def _same(read: dict[str, object], kept: dict[str, object]) -> bool:
    """Reading takes what people type, like "3" for 3, but what is kept is never read again."""
    return sorted(map(repr, (value for _path, value in leaves(read)))) == sorted(
        map(repr, (value for _path, value in leaves(kept)))
    )


def _character(context: Context, key: str) -> bool:
    sheet = characters.named(context, key)
    _played(context, f'sheet show "{key}"')
    return characters.key_of(sheet.name) == key and _same(sheet.layout().read(sheet.data), dict(sheet.data))


def _bound(context: Context, key: str) -> bool:
    return context.documents.get(BOUND, key) in context.documents.of(CHARACTER)


def _fight(context: Context, _key: str) -> bool:
    keys = [entry["key"] for entry in fights.roster(context)]
    _played(context, "fight next", "fight next", "fight end")
    if context.documents.texts is context.transaction.documents:  # too slow to do for every step of every past fight
        shown = _played(context, "fight show")
        for line in islice(_one_of_each(shown.moves if shown else ()), MOVES):
            _played(context, line, "fight next")
    return 0 < len(keys) == len(set(keys) & context.documents.of(CHARACTER).keys())


def _one_of_each(moves: Iterable[dict[str, str]]) -> Iterable[str]:
    return {(move["kind"], move[end]): move["line"] for move in moves for end in ("fighter", "target")}.values()


def _wait(context: Context, key: str) -> bool:
    prompt = prompts.restored(context.documents.of(prompts.PROMPT)[key])
    if prompt.kind.name == "rolls" and any(word.en not in prompt.data["rolls"] for word, _help in prompt.choices):
        return False
    for offer in prompt.offers():
        _played(context, offer["line"])
    return prompt.name == key and 0 < prompt.entry <= context.transaction.last


def _luck(context: Context, request: str) -> bool:
    with suppress(ParaventError):
        restored(json.loads(request), context.games)
    return True


# Each may rely on those before it.
_TRIALS: dict[str, Callable[[Context, str], object]] = {
    "seat": _seat,
    "setting": _setting,
    "macro": _macro,
    "bound": _bound,
    RULESET.name: _ruleset,
    CHARACTER.name: _character,
    FIGHT.name: _fight,
    "wait": _wait,
}
