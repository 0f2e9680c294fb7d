"""From a result to its messages: what the channel sees, what its author alone sees, and the buttons under each."""

from typing import Any

from paravent.base.display import Display
from paravent.base.locale import Messages, language
from paravent.base.result import Result, plain
from paravent.discord import mentions, totals
from paravent.discord.context import Answer, Caller, Question
from paravent.discord.layout import lay_out
from paravent.discord.markdown import escaped
from paravent.discord.replies import BUTTONS, Act, Button, Chart, File, Press, Reply, mark
from paravent.table.session import ONLOOKER, Job, Offer, Seen, Session, Upload

_ = Messages(__file__)

PAGES = 4  # of a private answer. With a placeholder, that is the five follow-ups that Discord always allows.
WORDY = 45  # characters, past which a choice's button has its word and not its meaning
FILE = 10 * 2**20  # bytes that any server takes


def play(caller: Caller, line: str, upload: Upload | None = None, *, quiet: bool = False, chart: bool = True) -> Answer:
    """Play a line. With `quiet`, an answer that changed nothing is for its author alone."""
    begun = caller.begin(mentions.readable(caller, line), upload)

    def show(result: Result) -> list[Reply]:
        return [mentions.with_emoji(reply, line) for reply in answers(result)]

    def answers(result: Result) -> list[Reply]:
        if result.fields.get("replayed"):
            return []
        if _on_a_board(result) and not caller.alone:
            return _called(caller, result)
        if result.id:
            told = [*_closed(caller, result), *_calling(caller.session, result, _logged(caller, result))]
            if result.id == 1:
                told += (Reply(f"-# {escaped(note)}", caller.event.whispers) for note in caller.left_behind())
            if not result.fields["secret"] or caller.alone:
                return told
            untold = _untold(caller.session, result)
            return [reply if reply.private else reply._replace(apart=untold) for reply in told]
        private = not caller.alone and (quiet or bool(result.fields.get("private")))
        *first, last = replies(result, private=private, pages=PAGES if private or caller.alone else 1)
        figure = chart and result.fields.get("figure")
        return [*first, last._replace(chart=Chart(figure, language())) if figure else last]

    if isinstance(begun, Job):
        return [] if begun.replayed else Question(begun, show)
    return show(begun)


def _untold(session: Session, result: Result) -> Reply:
    advice = _(
        "Nobody knows that you rolled: I cannot write here by myself. Press the button to tell them, and the result "
        "stays secret. The GM also finds it in “/table log”."
    )
    closes = result.fields.get("closes")
    tell = Press(Act.TELL, session.id, result.id or 0, f"{closes:x}" if closes else "")
    return Reply("⚠️ " + escaped(advice), True, (Button(_("Tell the channel"), tell),))


def _on_a_board(entry: Result) -> bool:
    """It makes or closes a call, whose own message tells the channel."""
    return "call" in entry.fields and entry.fields.get("kind") == "change"


def _called(caller: Caller, result: Result) -> list[Reply]:
    """The bot may be unable to write there: a button then shows the call."""
    here = Button(_("Show it here"), Press(Act.SHOW, caller.session.id, result.call["id"]))
    offered = (*buttons(caller.session, result), *((here,) if result.call["waiting"] else ()))
    return replies(result, offered, private=True) if caller.event.whispers else []


def announce(session: Session, press: Press) -> list[Reply]:
    """What the channel has missed. The answer to a button shows nothing of the command that rolled."""
    numbers = [int(press.mark, 16), press.entry] if press.mark else [press.entry]
    return [one for number in numbers for one in to_channel(session, Result.from_json(session.entry(number, ONLOOKER)))]


def _closed(caller: Caller, result: Result) -> list[Reply]:
    """A new roll ends the one that was waiting, whose verdict must be read first."""
    number = result.fields.get("closes")
    return to_channel(caller.session, Result.from_json(caller.session.entry(number, ONLOOKER))) if number else []


def _logged(caller: Caller, result: Result) -> list[Reply]:
    session, number = caller.session, result.id or 0
    if caller.alone or not result.fields.get("private"):
        return replies(result, buttons(session, result))
    seen = Result.from_json(session.entry(number, ONLOOKER))
    if seen.fields.get("line") is None:
        if not caller.event.whispers:
            return replies(seen, (_read(session, seen),))
        own = replies(result, buttons(session, result), private=True, pages=PAGES)
        return [*own, *to_channel(session, seen)]
    # The channel's version has lost the line for rolling again, but the button holds no line.
    offered = buttons(session, seen.adding(again=result.fields.get("again")))
    if result.text == seen.text and "file" not in result.fields:
        return replies(seen, offered)
    public = replies(seen, (*offered, _read(session, seen)))
    news = caller.event.whispers and _news(result, seen)
    return [*public, *replies(news, private=True, pages=PAGES - 1)] if news else public


def _news(own: Result, seen: Result) -> Result | None:
    """What its author must be told apart: mostly a note or two, which need no second copy of the dice."""
    mine, theirs = own.display, seen.display
    if not mine.title or mine.title != theirs.title or "file" in own.fields:
        return own
    notes = [note for note in mine.notes if note not in (*theirs.notes, own.fields.get("working"))]
    return Result({}, Display(body="\n".join(notes))) if notes else None


def to_channel(session: Session, seen: Result) -> list[Reply]:
    """An entry as any seat may see it. That a sheet has somehow changed is not worth a message."""
    if _on_a_board(seen):
        return []
    if seen.fields.get("hidden"):
        return replies(seen, (_read(session, seen),))
    return _calling(session, seen, replies(seen, buttons(session, seen))) if seen.fields.get("line") else []


def _calling(session: Session, entry: Result, told: list[Reply]) -> list[Reply]:
    """Ping those whom a fight has only now begun to wait for. Whoever played the line needs no telling."""
    awaited, public = entry.fields.get("awaited"), [place for place, reply in enumerate(told) if not reply.private]
    if not (awaited and public and entry.id):
        return told
    before: Any = session.entry(entry.id - 1, ONLOOKER) if entry.id > 1 else {}
    earlier = before.get("awaited") or {}
    known = {entry.fields["seat"], *(earlier["seats"] if earlier.get("what") == awaited["what"] else ())}
    seats = [seat for seat in session.seats() if seat.number in awaited["seats"] and seat.number not in known]
    return [mentions.pinging(reply, seats) if place == public[-1] else reply for place, reply in enumerate(told)]


def _read(session: Session, seen: Result) -> Button:
    label = _("Read (GM or roller)") if seen.fields.get("hidden") else _("Details")
    return Button(label, Press(Act.READ, session.id, seen.id or 0))


def buttons(session: Session, entry: Result) -> tuple[Button, ...]:
    fields, number = entry.fields, entry.id or 0
    usual = [
        (Act.MOVES, _("My moves"), "fighters" in fields),
        (Act.AGAIN, _("Again"), fields.get("again") and (entry.outcome or not entry.choices)),
        (Act.UNDO, _("Undo #{id}", id=number), fields.get("kind") != "undo" and not fields.get("undone")),
    ]
    asked = _reopened(session, entry) or fields
    offered = (_choice(session, asked["id"], offer) for offer in asked.get("offers", ())[: BUTTONS - 5])
    return (*offered, *(Button(label, Press(act, session.id, number)) for act, label, wanted in usual if wanted))


def _choice(session: Session, entry: int, offer: Offer) -> Button:
    label = offer["help"] if 0 < len(offer["help"]) <= WORDY else offer["label"][:1].upper() + offer["label"][1:]
    return Button(label, Press(Act.CHOOSE, session.id, entry, mark(offer["choice"])))


def _reopened(session: Session, entry: Result) -> Seen | None:
    """Undoing a choice opens an earlier entry's again, and that one's buttons are gone by then."""
    undone = entry.fields.get("undoes")
    asked = undone and session.entry(undone[-1], ONLOOKER).get("answers")
    return session.entry(asked, ONLOOKER) if asked else None


def replies(result: Result, buttons: tuple[Button, ...] = (), *, private: bool = False, pages: int = 1) -> list[Reply]:
    fields, files = result.fields, []
    display = totals.each(result.display, plain(result.values))
    if download := fields.get("file"):
        files.append(attached(download["name"], download["content"]))
        if display.body.strip() == download["content"].strip():
            display = display._replace(body=download["name"])
    # Where there are buttons, the notes need not say what to type.
    labels = tuple(f"→ {button.label}" for button in buttons)
    notes = (note for note in display.notes if not note.endswith(labels) and note not in fields.get("hints", ()))
    display = display._replace(notes=tuple(notes))
    marks = [
        (_("real dice"), fields.get("typed")),
        (_("secret"), fields.get("secret") and not fields.get("hidden")),
        (_("undone"), fields.get("undone")),
    ]
    foot = " · ".join(text for text, true in marks if true)
    laid = lay_out(display, fields.get("who") or "", foot, plain(fields.get("total")), pages)
    if not laid.whole:
        files.append(attached("paravent.txt", display.text()))
    *first, last = laid.pages
    return [*(Reply(page, private) for page in first), Reply(last, private, buttons, tuple(files))]


def attached(name: str, text: str) -> File:
    content = text.encode(errors="replace")
    if len(content) <= FILE:
        return File(name, content)
    import gzip  # only the log of a very long campaign comes to this

    return File(f"{name}.gz", gzip.compress(content))
