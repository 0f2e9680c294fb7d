"""A call as the GM sees it, or as the players do."""

from typing import TypedDict

from paravent.base.display import Display, Tone
from paravent.base.locale import Messages
from paravent.base.result import Result
from paravent.rules.sheets.layout import quoted
from paravent.table.calls import repository as calls
from paravent.table.calls.repository import ANSWERED, Call
from paravent.table.calls.words import ANSWER, ASK, HIDDEN
from paravent.table.context import Context

_ = Messages(__file__)


class Row(TypedDict):
    name: str
    trait: str  # if it is not the call's own
    waiting: bool
    entry: int | None  # of the answer
    said: str
    tone: Tone
    stake: str | None  # the one that came true


class Standing(TypedDict):
    """The key `call` of a result."""

    id: int
    waiting: list[str]
    results: dict[str, str | None]
    title: str
    hidden: bool
    yes: str | None
    no: str | None
    asked: list[Row]


def standing(context: Context, call: Call, *, gm: bool) -> Standing:
    """The one place that decides what a hidden call shows: which players are to roll, and what."""
    data, awaited = call.data, calls.awaited(context, call)
    told = gm or not data["hidden"]
    rows, results = [], {}
    for place, one in enumerate(data["asked"]):
        if not (told or calls.is_played(context, one)):
            continue
        answer, waiting = context.documents.get(ANSWERED, call.slot(place)), place in awaited
        own = "+".join(one["traits"]) or (_("any trait") if data["trait"] else "")
        own = (answer.get("traits") if answer and told else "") or own
        row = Row(
            name=one["name"],
            trait=own if one["character"] and own != data["trait"] else "",
            waiting=waiting,
            entry=answer["entry"] if answer else None,
            said=_("has rolled") if answer else _("awaited") if waiting else _("did not roll"),
            tone="",
            stake=None,
        )
        if answer and told:
            results[one["name"]] = answer["outcome"]
            row |= {"said": answer["verdict"], "tone": answer["tone"], "stake": call.stake(answer["success"])}
        rows.append(row)
    what = data["trait"] or _("any trait")
    if told:
        what = " · ".join(filter(None, (data["label"], f"{what} {data['terms']}".strip())))
    return Standing(
        id=call.id,
        waiting=[row["name"] for row in rows if row["waiting"]],
        results=results,
        title=what if rows else _("behind the screen"),
        hidden=data["hidden"],
        yes=data["yes"] if told else None,
        no=data["no"] if told else None,
        asked=rows,
    )


def display(call: Standing) -> Display:
    title = _("Call {id}: {title}", id=call["id"], title=call["title"]) + (f" ({HIDDEN})" if call["hidden"] else "")
    stakes = (
        call["yes"] and _("On a success: {stake}", stake=call["yes"]),
        call["no"] and _("On a failure: {stake}", stake=call["no"]),
    )
    return Display(title, body="\n".join([*filter(None, stakes), *map(_line, call["asked"])]))


def _line(row: Row) -> str:
    name = f"{row['name']} ({row['trait']})" if row["trait"] else row["name"]
    return _("{name}: {said}", name=name, said=row["said"]) + (f" → {row['stake']}" if row["stake"] else "")


def shown(context: Context, call: Call, *, gm: bool) -> Result:
    seen = standing(context, call, gm=gm)
    hints = [_("To roll: “as NAME {answer}”.", answer=ANSWER)] if seen["waiting"] else []
    return Result({"call": seen, "hints": hints}, display(seen)._replace(notes=tuple(hints)))


def without_terms(context: Context, call: Call) -> str:
    """The line that made a hidden call, as the players may read it."""
    names = ", ".join(quoted(one["name"]) for one in call.data["asked"] if calls.is_played(context, one))
    return " ".join(filter(None, (str(ASK), names, names and call.data["trait"], str(HIDDEN))))
