"""`log`: the table's history as this seat may see it, on screen or as a Markdown or CSV file."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from paravent.base import names
from paravent.base.columns import columns
from paravent.base.display import Display
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.base.topics import Example, Topic
from paravent.base.words import Word, shortened
from paravent.rules.kinds import whole
from paravent.rules.sheets.layout import bare, tidy
from paravent.table import entries, evenings, files
from paravent.table.command import Access, Candidates, Command
from paravent.table.commands.story import SESSION
from paravent.table.context import Context
from paravent.table.documents import TABLE
from paravent.table.evenings import Evening
from paravent.table.files import read_path
from paravent.table.folding import folded
from paravent.table.recap import recap
from paravent.table.seats import ONLOOKER, Seat
from paravent.table.telling import Told, inert, told

_ = Messages(__file__)

LOG = Word("log", "journal")
ALL = Word("all", "tout", "tous")
EXPORT = Word("export", "exporte", "exporter")
MARKDOWN = Word("markdown", "markdown", "md")
CSV = Word("csv")
PUBLIC = Word("public")
USUAL = 20
LONGEST = 2000  # characters of one result on screen
PAGE = 100  # entries read at once, if they are light enough
WEIGHT = 20_000_000  # bytes of the log in one answer: about 20,000 rolls, and a few seconds
_ENDINGS = (".csv", ".md", ".markdown")


def _read(context: Context, after: int, end: int, seat: Seat) -> Iterator[entries.Seen]:
    """The entries past `after` and up to `end`, a page's weight at a time."""
    while count := context.transaction.fitting(after, min(end, after + PAGE)):
        for entry in entries.page(context.transaction, after, count).seen_by(seat):
            if entry.get("private") or "counters" in entry or "gm_notes" in entry:
                context.entry.privately()
            yield entry
        after += count


def _marked(context: Context, seen: Iterable[entries.Seen]) -> Iterator[entries.Seen]:
    """An undo tells what it takes back, so for those who read that, it is as secret as the line was."""
    for entry in seen:
        quoted: Any = entry.get("undoes", ()) if entry.get("private") else ()
        pages = (entries.single(context.transaction, id) for id in quoted)
        secret = any(page.seen_by(ONLOOKER)[0]["secret"] for page in pages)
        yield entry | {"secret": True} if secret else entry


def _zone(when: datetime) -> str:
    offset = f"{when:%z}"
    return "UTC" + (f"{offset[:3]}:{offset[3:5]}" if when.utcoffset() else "")


def log(context: Context, reader: Reader) -> Result:
    if reader.take(EXPORT):
        return _export(context, reader)
    if reader.take(SESSION):
        reader.finish()
        return _sessions(context)
    start = reader.at
    count = context.transaction.last + 1 if reader.take(ALL) else whole(reader)
    if count is not None and count < 1:
        raise reader.error(Code.RANGE, _("The number of entries is at least 1."), start)
    reader.finish([ALL, EXPORT])
    last = context.transaction.last
    wanted = min(last, count or USUAL)
    reach = context.transaction.fitting(last - wanted, last, WEIGHT, newest=True)
    if count and reach < wanted:
        message = _(
            "That is too much for one answer, which holds {most} MB. Try “log {count}”, or “log export”.",
            most=WEIGHT // 1_000_000,
            count=reach,
        )
        raise ParaventError(Code.LIMIT, message)
    seen = list(_read(context, last - reach, last, context.seat))
    marked = list(_marked(context, seen))
    return Result({"entries": seen}, lambda: Display(body=_listing(folded(marked, told)) or _("The log is empty.")))


def _listing(tellings: Iterable[Told]) -> str:
    rows, day = [], None
    for entry in tellings:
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


def _sessions(context: Context) -> Result:
    every = evenings.every(context)
    listed = columns([(str(one.number), one.title, f"#{one.after + 1}–{one.end}") for one in every])
    about = [{"number": one.number, "title": one.title} for one in every]
    return say(listed or _("No session yet: the GM starts one with “session TITLE”."), sessions=about)


def _evening(context: Context, reader: Reader, name: str) -> Evening:
    """Read a session's number or title. With neither it is the present one, or all the log if none was started."""
    every, start = evenings.every(context), reader.at
    titled = {bare(tidy(one.title)): one for one in every}
    titled |= {str(one.number): one for one in (evenings.before_the_first(context), *every) if one}
    probe = Reader(reader.line, start)
    if not (probe.take(PUBLIC, MARKDOWN, CSV) and probe.done) and (
        found := names.known(reader, lambda typed: titled.get(bare(tidy(typed))))
    ):
        return found
    path, _overwrite = read_path(Reader(reader.line, start))
    if path and probe.at == start and not path.lower().endswith(_ENDINGS):
        message = _("No session is “{name}”: “log session” lists them.", name=shortened(path))
        raise reader.error(Code.NOT_FOUND, message, start)
    return every[-1] if every else Evening(0, name, 0, context.transaction.last)


def _export(context: Context, reader: Reader) -> Result:
    name = about["name"] if (about := context.documents.get(TABLE)) else "paravent"
    public = reader.take(PUBLIC)
    form = reader.take(MARKDOWN, CSV)
    evening = _evening(context, reader, name) if reader.take(SESSION) else None
    if evening:
        public = public or reader.take(PUBLIC)
        form = form or reader.take(MARKDOWN, CSV)
    path, _overwrite = read_path(Reader(reader.line, reader.at))
    if form is None:
        form = CSV if path.lower().endswith(".csv") else MARKDOWN
        if path and not path.lower().endswith(_ENDINGS):
            message = _("Say “markdown” or “csv”, or name a file that ends in .md or .csv.")
            raise reader.error(Code.USAGE, message)
    after, end = (evening.after, evening.end) if evening else (0, context.transaction.last)
    count = end - after
    reach = count if path and context.seat.local else context.transaction.fitting(after, end, WEIGHT, newest=True)
    seen = _marked(context, _read(context, end - reach, end, ONLOOKER if public else context.seat))
    # Each copy has its own name, so that the one with the secrets is not shared by mistake.
    parts = (SESSION if evening else _("log"), evening and evening.number, public)
    stem = "-".join(str(part) for part in parts if part)
    if form is CSV:
        done = files.deliver(context, reader, f"{stem}.csv", _csv(seen), "text/csv")
    else:
        text = recap(name, evening.title, seen) if evening else _markdown(name, folded(seen, told))
        done = files.deliver(context, reader, f"{stem}.md", text, "text/markdown")
    if not context.seat.local:
        done = say(_.plural("The log has {n} entry.", "The log has {n} entries.", count), **done.fields)
    if evening and context.entry.privacy and not public:
        done = done.adding(_("This is your own copy. The one to share is “log export public session”."))
    if reach == count:
        return done
    return done.adding(
        _("This file starts at entry {id}. For them all, play “log export FILE” at the terminal.", id=end - reach + 1)
    )


def _markdown(name: str, tellings: Iterable[Told]) -> str:
    rows, day = [f"# {inert(name)}"], None
    for entry in tellings:
        if day != (day := (entry.when.date(), zone := _zone(entry.when))):
            headings = " | ".join(("#", _("Time") + f" ({zone})", _("Who"), _("Line"), _("Dice"), _("Result"), ""))
            rows += ["", f"## {entry.when.date()}", "", f"| {headings}|", "|--:" + "|---" * 6 + "|"]
        result = " · ".join(filter(None, (entry.result, entry.story, entry.asides)))
        cells = (entry.who, entry.line, entry.dice, result, entry.marks)
        rows.append(f"| {entry.id} | {entry.when:%H:%M} | {' | '.join(map(inert, cells))} |")
    return "\n".join(rows) + "\n"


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
    return (
        (PUBLIC, SESSION, MARKDOWN, CSV) if EXPORT.matches(" ".join(words)) else () if words else (ALL, EXPORT, SESSION)
    )


Command(
    LOG,
    run=log,
    access=Access.READ,
    actions=(ALL, EXPORT, PUBLIC, MARKDOWN, CSV, SESSION),
    complete=_complete,
    shell=_.later("Show or export a saved table's log."),
    help=Topic(
        LOG,
        _.later("Read the table's history, or save it."),
        forms=(
            (_.later("log [N|all]"), _.later("The last N entries: 20 unless you say.")),
            (_.later("log export [markdown|csv] [FILE]"), _.later("All that you may see of it, as a file.")),
            (_.later("log export public …"), _.later("Only what every seat may see: the file to share.")),
            (
                _.later("log export session [N|TITLE] …"),
                _.later("One evening as a recap: by default, the present one."),
            ),
            (_.later("log session"), _.later("List the evenings.")),
        ),
        examples=(Example(_.later("log 5"), _.later("The last five entries.")),),
    ),
)
