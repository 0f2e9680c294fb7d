"""What a seat may see of its table, as plain data. A view decides who sees what; a front end only draws it.

To add one, write a function of a `Context` in this folder, and name it here through `_view`.
"""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from paravent.table.calls import words
from paravent.table.context import Context
from paravent.table.fights import tracking
from paravent.table.fights.tracking import Board as Board
from paravent.table.fights.tracking import Move as Move
from paravent.table.fights.tracking import Tracker as Tracker
from paravent.table.seats import Seat
from paravent.table.session import Session
from paravent.table.views import calls, editor, fights, imports, overview, pregens, roller, rulesets, screen, sheets
from paravent.table.views.chat import Whose as Whose
from paravent.table.views.chat import whose as whose
from paravent.table.views.fights import WithForms as WithForms
from paravent.table.views.hands import Hand as Hand
from paravent.table.views.menus import menus as _menus

P = ParamSpec("P")
T = TypeVar("T")


def _view(function: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Session, Seat, P], T]:
    def read(session: Session, seat: Seat, /, *arguments: P.args, **named: P.kwargs) -> T:
        return session.look(seat, lambda context: function(context, *arguments, **named))

    return read


call_words = words
menus = _view(_menus)
roster = overview.roster
state = overview.state
party = _view(screen.party)
rules = _view(screen.rules)
sessions = _view(screen.sessions)
speaker = _view(sheets.speaker)
sheet = _view(sheets.described)
traits = _view(roller.traits)
helpers = _view(roller.helpers)
sheet_form = _view(editor.form)
import_preview = _view(imports.preview)
sheet_draft = _view(editor.draft)
ruleset_changes = _view(rulesets.changes)
ruleset_file_changes = _view(rulesets.changes_by)
ready_made = _view(pregens.listing)
calls_displayed = _view(calls.displayed)
difficulty_word = _view(calls.difficulty_word)
ways_to_answer = _view(calls.ways)
call_form = _view(calls.call_form)
answer_form = _view(calls.answer_form)
fight = _view(tracking.tracker)
fight_board = _view(fights.board)
fight_forms = _view(fights.with_forms)
