"""`log`: the table's history as this seat may see it, on screen or as a Markdown or CSV file."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word, shortened
from paravent.rules.kinds import whole
from paravent.table import entries, files
from paravent.table.command import Access, Candidates, Command
from paravent.table.context import Context
from paravent.table.documents import TABLE
from paravent.table.files import read_path
from paravent.table.folding import folded
from paravent.table.seats import ONLOOKER, Seat

_ = Messages(__file__)

LOG = Word("log", "journal")
ALL = Word("all", "tout", "tous")
EXPORT = Word("export", "exporte", "exporter")
MARKDOWN = Word("markdown", "markdown", "md")
CSV = Word("csv")
PUBLIC = Word("public")
USUAL = 20
LONGEST = 2000  # characters of one result on screen
PAGE = 20  # entries read at once, since one may weigh megabytes
WEIGHT = 20_000_000  # characters of stored results in one answer: about 20,000 rolls, and a few seconds


class Told(NamedTuple):
    """An entry in a few words."""

    id: int
    when: datetime
    who: str
    line: str
    dice: str
    result: str
    marks: str
    story: str  # what followed from it
    asides: str  # for the GM


def _told(entry: entries.Seen) -> Told:
    display = Display.from_json(entry["display"] | {"rows": ()})
    verdict = display.verdict
    if verdict and entry.get("outcome") and entry.get("total") is not None:
        verdict += f" ({entry['total']})"
    # A roll's title only repeats its line. Under a change's title comes a whole sheet or ruleset.
    body = "" if entry["kind"] == "change" and display.title else display.body
    result = " · ".join(filter(str.strip, (*body.split("\n"), verdict))) or entry["text"].strip().partition("\n")[0]
    line, label = entry.get("line") or "", str(entry.get("label") or "")
    # The rows are cut out of the text as it was given: drawing each die again would take most of an export's time.
    rows = entry["text"].removeprefix(display.title).removesuffix(display._replace(title="").text())
    dice = rows.strip("\n").split("\n") if entry["display"]["rows"] else []
    marks = ((entry.get("typed"), _("typed")), (entry.get("line") and entry["secret"], _("secret")))
    awaited = entry.get("choices") and not entry.get("outcome")
    said = [word for true, word in (*marks, (entry["undone"], _("undone")), (awaited, _("awaits a choice"))) if true]
    return Told(
        entry["id"],
        datetime.fromisoformat(entry["at"]).astimezone(),
        entry["who"] or "",
        " ".join((line if label in line else f"{line} # {label}").split()),  # a macro may bring its label
        "; ".join(" ".join(row.split()) for row in dice),
        " ".join(result.split()),
        ", ".join(said),
        " ".join(_story(entry, display).split()),
        " ".join(" ".join(entry.get("gm_notes", ())).split()),
    )


def _story(entry: entries.Seen, display: Display) -> str:
    """A line like `choose parer` does not say who struck whom."""
    fight, hints = "fighters" in entry, entry.get("hints") or ()
    notes = [note for note in display.notes if note not in hints] if fight or entry["kind"] != "change" else []
    if fight and display.verdict:
        notes.insert(0, f"{display.title}.")
    return " ".join(notes)


def _read(context: Context, count: int, seat: Seat) -> Iterator[entries.Seen]:
    """The last `count` entries, a page at a time."""
    for after in range(max(0, context.transaction.last - count), context.transaction.last, PAGE):
        for entry in entries.page(context.transaction, after, PAGE).seen_by(seat):
            if entry.get("private") or "counters" in entry or "gm_notes" in entry:
                context.entry.privately()
            yield entry


def _marked(context: Context, seen: Iterable[entries.Seen]) -> Iterator[entries.Seen]:
    """An undo quotes the line that it takes back, so for those who read that, it is as secret as the line was."""
    for entry in seen:
        quoted: Any = entry.get("undoes", ()) if entry.get("private") else ()
        pages = (entries.single(context.transaction, id) for id in quoted)
        secret = any(page.seen_by(ONLOOKER)[0]["secret"] for page in pages)
        yield entry | {"secret": True} if secret else entry


def _zone(when: datetime) -> str:
    offset = f"{when:%z}"
    return "UTC" + (f"{offset[:3]}:{offset[3:5]}" if when.utcoffset() else "")


def _within_reach(context: Context, count: int) -> int:
    """How many of the last `count` entries one answer can hold."""
    last, left = context.transaction.last, WEIGHT
    first = max(0, last - count)
    for end in range(last, first, -PAGE):
        after = max(first, end - PAGE)
        for entry in reversed(context.transaction.entries(after, end - after)):
            if (left := left - len(entry.result)) < 0 and entry.id < last:
                return last - entry.id
    return count


def log(context: Context, reader: Reader) -> Result:
    if reader.take(EXPORT):
        return _export(context, reader)
    start = reader.at
    count = context.transaction.last + 1 if reader.take(ALL) else whole(reader)
    if count is not None and count < 1:
        raise reader.error(Code.RANGE, _("The number of entries is at least 1."), start)
    reader.finish([ALL, EXPORT])
    reach = _within_reach(context, count or USUAL)
    if count and reach < count:
        message = _(
            "That is too much for one answer, which holds {most} MB. Try “log {count}”, or “log export”.",
            most=WEIGHT // 1_000_000,
            count=reach,
        )
        raise ParaventError(Code.LIMIT, message)
    seen = list(_read(context, reach, context.seat))
    marked = list(_marked(context, seen))
    return Result({"entries": seen}, lambda: Display(body=_listing(folded(marked, _told)) or _("The log is empty.")))


def _listing(told: Iterable[Told]) -> str:
    rows, day = [], None
    for entry in told:
        if day != (day := f"{entry.when.date()} ({_zone(entry.when)})"):
            rows.append(day)
        said = filter(None, (shortened(entry.line, 120), shortened(entry.result, LONGEST)))
        parts = (
            f"{entry.id:>5}",
            f"{entry.when:%H:%M}",
            entry.who,
            "  ▶ ".join(said),
            entry.marks and f"[{entry.marks}]",
        )
        rows.append("  ".join(filter(None, parts)))
        rows += [f"{'':14}{entry.asides}"] if entry.asides else []
    return "\n".join(rows)


def _export(context: Context, reader: Reader) -> Result:
    seat = ONLOOKER if reader.take(PUBLIC) else context.seat
    form = reader.take(MARKDOWN, CSV)
    path, _overwrite = read_path(Reader(reader.line, reader.at))
    if form is None:
        form = CSV if path.lower().endswith(".csv") else MARKDOWN
        if path and not path.lower().endswith((".csv", ".md", ".markdown")):
            message = _("Say “markdown” or “csv”, or name a file that ends in .md or .csv.")
            raise reader.error(Code.USAGE, message)
    last = context.transaction.last
    reach = last if path and context.seat.local else _within_reach(context, last)
    seen = _marked(context, _read(context, reach, seat))
    if form is CSV:
        done = files.deliver(context, reader, _("log") + ".csv", _csv(seen), "text/csv")
    else:
        name = about["name"] if (about := context.documents.get(TABLE)) else "paravent"
        done = files.deliver(context, reader, _("log") + ".md", _markdown(name, folded(seen, _told)), "text/markdown")
    if not context.seat.local:
        done = say(_.plural("The log has {n} entry.", "The log has {n} entries.", last), **done.fields)
    if reach == last:
        return done
    return done.adding(
        _("This file starts at entry {id}. For them all, play “log export FILE” at the terminal.", id=last - reach + 1)
    )


def _markdown(name: str, told: Iterable[Told]) -> str:
    rows, day = [f"# {_inert(name)}"], None
    for entry in told:
        if day != (day := (entry.when.date(), zone := _zone(entry.when))):
            headings = " | ".join(("#", _("Time") + f" ({zone})", _("Who"), _("Line"), _("Dice"), _("Result"), ""))
            rows += ["", f"## {entry.when.date()}", "", f"| {headings}|", "|--:" + "|---" * 6 + "|"]
        result = " · ".join(filter(None, (entry.result, entry.story, entry.asides)))
        cells = (entry.who, entry.line, entry.dice, result, entry.marks)
        rows.append(f"| {entry.id} | {entry.when:%H:%M} | {' | '.join(map(_inert, cells))} |")
    return "\n".join(rows) + "\n"


_ESCAPES = str.maketrans({"<": "&lt;", ">": "&gt;", "&": "&amp;"} | {sign: "\\" + sign for sign in "\\`*_[]|~$#@"})


def _inert(text: str) -> str:
    """Text that Markdown shows as it is: no emphasis, link, image, tag, formula or further column."""
    return text.translate(_ESCAPES).replace("://", "\\://").replace("www.", "www\\.")


_COLUMNS = "id at who character kind line label total difficulty outcome success flags typed secret undone text"


def _csv(seen: Iterable[entries.Seen]) -> str:
    import csv
    import io

    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(_COLUMNS.split())
    writer.writerows(folded(seen, _row))
    return "\ufeff" + file.getvalue()  # without the mark, Excel does not read it as UTF-8


def _row(entry: entries.Seen) -> list[Any]:
    whole = {**entry, "text": "\n".join((entry["text"], *entry.get("gm_notes", ())))}
    return [_cell(whole.get(column)) for column in _COLUMNS.split()]


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        value = " ".join(value)
    if isinstance(value, str):
        # A spreadsheet would run what starts like a formula, also after a `;` where that sign parts the cells.
        return re.sub(r"(?:^|(?<=[;\n]))(?=\s*[=+\-@])", "'", value)
    return value


def _complete(_context: Context, words: list[str]) -> Candidates:
    return (PUBLIC, MARKDOWN, CSV) if EXPORT.matches(" ".join(words)) else () if words else (ALL, EXPORT)


Command(
    LOG,
    run=log,
    access=Access.READ,
    actions=(ALL, EXPORT, PUBLIC, MARKDOWN, CSV),
    complete=_complete,
    shell=_.later("Show or export a saved table's log."),
    help=Topic(
        LOG,
        _.later("Read the table's history, or save it."),
        forms=(
            (_.later("log [N|all]"), _.later("The last N entries: 20 unless you say.")),
            (_.later("log export [markdown|csv] [FILE]"), _.later("All that you may see of it, as a file.")),
            (_.later("log export public …"), _.later("Only what every seat may see: the file to share.")),
        ),
        examples=(Example(_.later("log 5"), _.later("The last five entries.")),),
    ),
)
