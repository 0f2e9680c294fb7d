"""The changes of a `sheet set` line: each is a place on the sheet, then a value."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from paravent.base import names
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, hint, shortened
from paravent.rules.kinds import Switch
from paravent.rules.sheets.layout import Fault, Group, Name, Path, Prose, Value, found_at, quoted, tidy
from paravent.rules.sheets.sections import COUNTERS, FINISHED, INVENTORY, SKILLS, SYSTEM, UNIQUE
from paravent.rules.sheets.sheet import Sheet
from paravent.table.characters import gm_notes, reading
from paravent.table.characters.gm_notes import GM_NOTES
from paravent.table.characters.repository import key_of
from paravent.table.characters.words import NONE
from paravent.table.context import Context

_ = Messages(__file__)

MOST_CHANGES = 150  # in a line: the sheet, with its formulas, is worked out again after each

_NONE = re.compile(rf"(?:{'|'.join(NONE.forms)})(?![^ ,])", re.IGNORECASE)
_AMOUNT = re.compile(r"[-+=0-9]")
_GM_NOTES = re.compile(rf", *(?:{'|'.join(GM_NOTES.forms)})(?![^ =])", re.IGNORECASE)
_TO_COMMA = re.compile(r'[^",]+')


class Change(NamedTuple):
    path: Path
    before: Any
    after: Any


def with_gm_notes(context: Context, sheet: Sheet, reader: Reader) -> tuple[Sheet, list[Change], list[str]]:
    """Like `edited`, for a line that may also write the GM's notes. With what it did to them, which no player reads."""
    key, noted = key_of(sheet.name), []

    def note() -> bool:
        if not GM_NOTES.matches(reader.peek()) or (sheet.locate(reader.peek()) and not context.upload):
            return False
        context.rights.require_gm()
        reader.take(GM_NOTES)
        reader.sign("=")
        if reader.done and context.upload:  # from a page, whose box holds more than a line could
            text = gm_notes.TEXT.take(reading.text_of(context.upload))
        elif reader.done:
            raise reader.wanted(gm_notes.TEXT.describe())
        else:
            text = "" if reader.match(_NONE) else _prose(reader, gm_notes.of(context, key))
        gm_notes.write(context, key, text)
        noted.append(f"{GM_NOTES} {shortened(text.rpartition(chr(10))[2], 80) or '—'}")
        return True

    return (*edited(sheet, reader, note), noted)


def _prose(reader: Reader, held: str | None) -> str:
    """`+` adds a line. Unquoted text stops short of the GM's notes, which must not land where a player reads."""
    adding, start = reader.sign("+"), reader.at
    if adding and reader.done:
        raise reader.wanted(_("the line to add"))
    if not reader.text.startswith('"', start) and (found := _GM_NOTES.search(reader.text, start)):
        text = reader.line[start : found.start()].strip()
        reader.move(found.start())
    else:
        text = gm_notes.TEXT.read(reader)
    return f"{held}\n{text}".strip() if adding and held else text


def edited(sheet: Sheet, reader: Reader, aside: Callable[[], bool] = bool) -> tuple[Sheet, list[Change]]:
    """The sheet with all the changes left on the line, or none. `aside` may read one that is not to the sheet."""
    editor = _Editor(sheet, reader)
    paths: list[Path] = []
    while not reader.done:
        if len(paths) == MOST_CHANGES:
            raise reader.error(Code.LIMIT, _("A line may make at most {most} changes.", most=MOST_CHANGES))
        if not aside():
            paths.append(editor.change())
        reader.sign(",")
    try:
        after = type(sheet).read(editor.sheet.data, sheet.house)
    except Fault as error:
        raise ParaventError(Code.CONFLICT, error.naming(sheet.layout())) from None
    return after, [Change(path, _held(sheet, path), _held(after, path)) for path in dict.fromkeys(paths)]


def _held(sheet: Sheet, path: Path) -> Any:
    return sheet.counters.get(path[1]) if len(path) == 2 and path[0] == COUNTERS.en else found_at(sheet.full, path)


class _Editor:
    """A line stays in a part of the sheet that it has named: `skills adresse tir 2, escrime 1`.

    Only there does an unknown name add something. After `force 4`, `astcue 8` is a slip and not a new attribute.
    """

    def __init__(self, sheet: Sheet, reader: Reader) -> None:
        self.sheet = sheet
        self.reader = reader
        self.layout = sheet.layout()
        self.within: Path = ()

    def change(self) -> Path:
        reader, start = self.reader, self.reader.at
        path = opening = self.opening()
        while isinstance(field := self.layout.field(path), Group) and not self.at(_NONE):
            path = (*path, self.inside(path, field))
        if path == (SYSTEM.en,):
            raise reader.error(Code.RULE, _("A character cannot change games."), start)
        reader.sign("=")
        loss = path[0] == COUNTERS.en and reader.text.startswith("-", reader.at)
        value = None if isinstance(field, Group) or self.at(_NONE) else self.value(path, field)
        if value is None:
            reader.match(_NONE)
        if loss and isinstance(value, int):
            self.sheet = self.sheet.counting(path[1], value - self.sheet.counters.get(path[1], 0))
        else:
            self.sheet = self.sheet.changed(path, value)
        self.within = path[:-1] if path != opening or path[:-1] == self.within else ()
        return path

    def at(self, pattern: re.Pattern[str]) -> bool:
        return bool(pattern.match(self.reader.text, self.reader.at))

    def at_value(self) -> bool:
        return self.reader.done or self.reader.text[self.reader.at] == "," or self.at(_AMOUNT) or self.at(_NONE)

    def own(self, group: Group) -> str | None:
        field = names.known(self.reader, lambda typed: self.layout.fixed(group, typed))
        return field.key if field else None

    def opening(self) -> Path:
        """Read the first name of a change, which says where on the sheet it is."""
        reader, start, within = self.reader, self.reader.at, self.layout.group(*self.within)
        if self.within and (key := self.own(within)):
            return (*self.within, key)
        if record := self.record():
            return record
        section, after_section = self.own(self.layout.root), reader.at
        reader.move(start)
        path = names.known(reader, lambda typed: self.sheet.locate(typed.rstrip(": ")))
        # A trait or counter that is named “finished”, “unique” or “inventory” keeps its name.
        yields = section in (FINISHED.en, UNIQUE.en, INVENTORY.en)
        if section and (not path or (after_section >= reader.at and not yields)):
            reader.move(after_section)
            return (section,)
        if path and (self.at_value() or isinstance(self.layout.kind(path), Name)):
            return path
        below = (
            field for field in self.layout.root.fields if isinstance(field, Group) and path and field.under == path[0]
        )
        if path and (group := next(below, None)):  # `adresse tir 2`: a skill under that attribute
            return group.key, self.layout.spelled(path[-1], self.sheet.section(group.word)) or path[-1]
        if isinstance(within.each, Value):
            reader.move(start)
            return self.within
        if path:
            return path
        raise self.unknown()

    def record(self) -> Path | None:
        """Read the name of a weapon, or the like, if one of its fields follows."""
        for group in self.layout.root.fields:
            if isinstance(group, Group) and isinstance(group.each, Group) and group.each.fields:
                probe, held = Reader(self.reader.line, self.reader.at), self.sheet.section(group.word)
                key = names.known(probe, lambda typed: self.layout.spelled(typed, held))  # noqa: B023
                if key and self.layout.fixed(group.each, probe.peek()):
                    self.reader.move(probe.at)
                    return group.key, key
        return None

    def unknown(self) -> ParaventError:
        start, sheet = self.reader.at, self.sheet
        typed = self.reader.name()
        groups = [field for field in self.layout.root.fields if isinstance(field, Group)]
        known: list[Word | str] = [field.word for field in self.layout.root.fields]
        known += [field.word for group in groups if not group.short for field in group.fields]
        known += [*sheet.counters, *(trait.name for trait in sheet.traits)]
        message = _("The sheet of {name} has no “{word}”.", name=sheet.name, word=shortened(typed))
        example = f"{self.likely_place([group for group in groups if group.each])} {quoted(shortened(typed))}"
        how = _(
            "To add it, first say where it goes ({sections}), like “{example}”.",
            sections=", ".join(group.label for group in groups if group.each),
            example=example,
        )
        return self.reader.error(Code.NOT_FOUND, f"{message}{hint(typed, known)} {how}", start)

    def likely_place(self, groups: list[Group]) -> str:
        """Most new names are skills, once there is something to file them under."""
        for group in groups:
            heads = self.sheet.heads(group) if group.under else []
            if group.word is SKILLS and (heads or not group.under):
                head = self.sheet.find(heads[0]) if heads else None
                return f"{group.label} {quoted(head.name)}" if head else group.label
        return groups[0].label if groups else ""

    def inside(self, path: Path, group: Group) -> str:
        """Read the name of something in a group."""
        reader, start = self.reader, self.reader.at
        if group.each is None:
            if key := self.own(group):
                return key
            if group.short:
                return group.fields[0].key
            raise reader.wanted(_("one of {words}", words=", ".join(field.label for field in group.fields)))
        held = found_at(self.sheet.full, path) or {}
        if group.under:
            heads = [*held, *self.sheet.heads(group)]
            if head := names.known(reader, lambda typed: self.layout.spelled(typed, heads)):
                return head
            close = hint(reader.peek(), heads)
            message = _("First name the {what} that it goes under.", what=group.each.label) + close
            raise reader.error(Code.NOT_FOUND, message)
        words = [reader.name() if reader.text.startswith('"', start) else names.piece(reader) or reader.name()]
        while not self.at_value() and not (
            isinstance(group.each, Group) and self.layout.fixed(group.each, reader.peek())
        ):
            words.append(names.piece(reader) or reader.name())
        name = tidy(" ".join(words))
        if not Name().allows(name) or (_AMOUNT.match(reader.text, start) and self.at_value()):
            reader.move(start)
            raise reader.wanted(_("a name"))
        own = self.layout.fixed(group, name)
        return own.key if own else self.layout.spelled(name, held) or name

    def value(self, path: Path, field: Value) -> Any:
        reader, start = self.reader, self.reader.at
        if field.many:
            return self.items(path, field)
        value: Any
        if isinstance(field.kind, Name):
            value = self.text(path, field)
        else:
            part = Reader(reader.line[: (reader.text + ",").index(",", start)], start)  # a comma ends a value
            value = self.sheet.raised(path, part) if reader.text.startswith(("+", "-"), start) else None
            value = field.kind.read(part) if value is None else value
            reader.move(part.at)
        if not field.kind.allows(value):
            message = _("“{name}” takes {what}.", name=path[-1], what=field.kind.describe())
            raise reader.error(Code.RANGE, message, start)
        return field.stored(value)

    def text(self, path: Path, field: Value) -> str:
        reader = self.reader
        if field.names_trait and (trait := names.known(reader, self.sheet.find)):
            return trait.name
        if isinstance(field.kind, Prose):
            return _prose(reader, found_at(self.sheet.full, path))
        # Standing alone, like a flaw, it runs to the next comma.
        if len(path) == 1 and (found := reader.match(_TO_COMMA)):
            return tidy(found[0])
        return str(field.kind.read(reader))

    def items(self, path: Path, field: Value) -> list[str]:
        """`a, b` is the whole list; `+a` and `-b` add to it and take from it."""
        reader = self.reader
        items = list(found_at(self.sheet.full, path) or ()) if reader.text.startswith(("+", "-"), reader.at) else []
        while True:
            start, leaving = reader.at, reader.sign("-")
            reader.sign("+")
            item = self.text(path, field)
            held = self.layout.spelled(item, items)
            if leaving and held is None:
                message = _("The sheet of {name} has no “{word}”.", name=self.sheet.name, word=shortened(item))
                raise reader.error(Code.NOT_FOUND, message + hint(item, items), start)
            items = [other for other in items if other != held] + ([] if leaving else [item])
            if not reader.sign(",") or reader.done or self.at_other_change():
                return items

    def at_other_change(self) -> bool:
        probe = Reader(self.reader.line, self.reader.at)
        word = names.piece(probe) or ""
        field = self.layout.fixed(self.layout.root, word)
        if self.reader.text.startswith(('"', "+", "-"), self.reader.at):
            return False
        if GM_NOTES.matches(word):
            return True
        if probe.done:
            return isinstance(field, Value) and isinstance(field.kind, Switch)
        return bool(field or (_AMOUNT.match(probe.text, probe.at) and self.sheet.locate(word)))
