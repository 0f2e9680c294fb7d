"""A sheet's layout is declared once. Reading files, `sheet set`, the guide to creation and the form come from that."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from paravent.base.caches import bounded
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text, language, speaking
from paravent.base.reader import Reader
from paravent.base.words import PLAIN, Word, fold, hint, shortened
from paravent.rules.kinds import Kind, Number, OneOf, Switch

_ = Messages(__file__)

Path = tuple[str, ...]
Data = Mapping[str, Any]  # its shape is known only to a `Layout`

LONGEST_NAME = 60
LONGEST_NOTES = 20_000
MOST_VALUES = 1_000  # on one sheet

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_JOINTS = re.compile("[ _-]+")


@bounded(3)
def bare(name: str) -> str:
    """What two spellings of a name have in common."""
    return _JOINTS.sub(" ", fold(name)).strip()


def tidy(name: str) -> str:
    """A name that a line can spell: on one row, and with no double quote."""
    plain = unicodedata.normalize("NFC", name).translate(PLAIN)
    return " ".join(plain.replace('"', "'").split())


def quoted(name: str) -> str:
    """A name as a line spells it."""
    return name if re.fullmatch(r"[^\W\d][\w'./-]*", name) else f'"{name}"'


class Name(Kind[str]):
    """One word, or several in quotes. In a file, any short text."""

    placeholder = "NAME"

    def __init__(self, longest: int = LONGEST_NAME) -> None:
        self.longest = longest

    def read(self, reader: Reader) -> str:
        return tidy(reader.name())

    def take(self, text: str) -> str:
        return tidy(text)

    def describe(self) -> str:
        return _("a text of 1 to {most} characters", most=self.longest)

    def allows(self, value: str) -> bool:
        return len(value) <= self.longest and bool(bare(value)) and not _UNPRINTABLE.search(value)


class Prose(Name):
    """Free text. In a line, it is in quotes or else runs to the end."""

    placeholder = "TEXT"

    def read(self, reader: Reader) -> str:
        return reader.name() if reader.text.startswith('"', reader.at) else reader.rest()

    def take(self, text: str) -> str:
        return text.replace("\r\n", "\n").strip()


class Step(NamedTuple):
    """One step of making a character: what to decide, and the end of a `sheet set` line that does it."""

    advice: Text
    example: Text
    optional: bool = False


class Value(NamedTuple):
    """One box of a sheet, or with `many` a list of them."""

    word: Word
    kind: Kind[Any]
    start: Any = None  # on a new sheet
    many: bool = False
    native: bool = False  # files spell it in French, as its game does
    names_trait: bool = False
    step: Step | None = None

    @property
    def key(self) -> str:
        return self.word.fr if self.native else self.word.en

    @property
    def label(self) -> str:
        if self.native and language() != "fr" and fold(self.word.en) != fold(self.key):
            return f"{self.key} ({self.word.en})"
        return self.key if self.native else str(self.word)

    def stored(self, value: Any) -> Any:
        """A value of its kind as plain data."""
        if isinstance(value, int) or isinstance(self.kind, Name):
            return value
        with speaking("en"):
            return self.kind.write(value)


class Group(NamedTuple):
    """A part of a sheet: its own `fields`, and any number of others that people name, each shaped like `each`."""

    word: Word
    fields: tuple["Value | Group", ...] = ()
    each: "Value | Group | None" = None
    under: str = ""  # the names in it are those of this other section: skills are filed under attributes
    rolled: bool = False  # its values are traits
    short: bool = False  # a lone value stands for its first field: `armor = "1D"`
    step: Step | None = None

    @property
    def key(self) -> str:
        return self.word.en

    @property
    def label(self) -> str:
        return str(self.word)


Field = Value | Group


class Layout:
    """All the fields of a game's sheet. `same` gives what two names of one thing share."""

    def __init__(self, fields: Iterable[Field], same: Callable[[str], str] = bare) -> None:
        self.root = Group(Word("sheet", "fiche"), tuple(fields))
        self.same = same
        self._forms: dict[Word, frozenset[str]] = {}

    def fixed(self, group: Group, name: str) -> Field | None:
        """The group's own field of that name, in either language."""
        wanted = self.same(name)
        for field in group.fields:
            if field.word not in self._forms:
                self._forms[field.word] = frozenset(map(self.same, field.word.forms))
            if wanted in self._forms[field.word]:
                return field
        return None

    def field(self, path: Path) -> Field:
        found: Field | None = self.root
        for key in path:
            assert isinstance(found, Group)
            found = next((field for field in found.fields if field.key == key), found.each)
        assert found
        return found

    def group(self, *path: str) -> Group:
        found = self.field(path)
        assert isinstance(found, Group)
        return found

    def kind(self, path: Path) -> Kind[Any] | None:
        found = self.field(path)
        return found.kind if isinstance(found, Value) else None

    def spelled(self, name: str, names: Iterable[str]) -> str | None:
        """The one of `names` that `name` stands for."""
        wanted = self.same(name)
        return next((known for known in names if self.same(known) == wanted), None)

    def spellings(self, names: Iterable[str]) -> dict[str, str]:
        """`spelled`, for many look-ups: each of `names` under what its spellings share."""
        return {self.same(name): name for name in reversed(list(names))}

    def read(self, data: Data, at: Path = ()) -> dict[str, Any]:
        """Data from a file or a form, checked, and with each key and value in its one spelling."""
        if _size(data) > MOST_VALUES:
            raise ParaventError(Code.LIMIT, _("A sheet may hold at most {most} values.", most=MOST_VALUES))
        read = self._group(self.root, data, at)
        for group in self.root.fields:
            if isinstance(group, Group) and group.under and group.key in read:
                heads = self.spellings(self.names(read, group.under))
                read[group.key] = {heads.get(self.same(head), head): held for head, held in read[group.key].items()}
        return read

    def names(self, data: Data, section: str) -> list[str]:
        """What a section holds, whatever it is filed under."""
        return [path[-1] for path, _value in leaves(data.get(section, {}))]

    def _group(self, group: Group, data: Any, path: Path) -> dict[str, Any]:
        if group.short and not isinstance(data, Mapping):
            data = {group.fields[0].key: self._value(group.fields[0], data, path)}
        if not isinstance(data, Mapping):
            raise fault(path, _("it must be a section, written [{key}], not a single value.", key=dotted(path)))
        read: dict[str, object] = {}
        seen: dict[str, str] = {}
        for name, raw in data.items():
            own = self.fixed(group, name)
            field, key = own or group.each, own.key if own else tidy(name)
            if field is None:
                words = [field.word for field in group.fields]
                known = hint(name, words) or " " + _("The keys here are: {keys}.", keys=", ".join(map(str, words)))
                raise fault((*path, name), _("no such key.") + known)
            if not Name().allows(key):
                raise fault((*path, name), _("a name must be {what}.", what=Name().describe()))
            if self.same(key) in seen:
                raise fault((*path, name), _("it repeats “{other}”.", other=seen[self.same(key)]))
            seen[self.same(key)] = name
            if raw is not None and not (isinstance(raw, str) and not raw.strip()):  # a form's empty box
                value = (self._group if isinstance(field, Group) else self._value)(field, raw, (*path, name))  # type: ignore[arg-type]
                if value not in ({}, []):
                    read[key] = value
        return read

    def _value(self, field: Any, raw: Any, path: Path) -> Any:
        if field.many:
            items = (self._value(field._replace(many=False), item, path) for item in _listed(raw))
            return list({self.same(str(item)): item for item in items}.values())
        return field.stored(read_value(field.kind, raw, path))

    def merged(self, base: Data, own: Data) -> dict[str, object]:
        """`own`, completed by what only `base` has."""
        full: dict[str, object] = {}
        keys = self.spellings(own)
        for name, value in base.items():
            key = keys.get(self.same(name))
            if key is None:
                full[name] = value
            else:
                full[key] = self.merged(value, own[key]) if isinstance(value, Mapping) else own[key]
        return full | {key: value for key, value in own.items() if key not in full}

    def written(self, data: Data) -> dict[str, object]:
        """Data as a file has it: in the layout's order, and in short where that says the same."""
        kept = {field.key: (field, data[field.key]) for field in self.root.fields if field.key in data}
        return {
            key: value[field.fields[0].key]
            if isinstance(field, Group) and field.short and list(value) == [field.fields[0].key]
            else value
            for key, (field, value) in kept.items()
        }

    def to_json(self) -> list[dict[str, object]]:
        """The fields, for a form that knows no rules."""
        return [_described(field) for field in self.root.fields]


def read_value(kind: Kind[Any], raw: Any, path: Path) -> Any:
    """What a file holds at `path`, as a value of that kind."""
    value = _parsed(kind, raw)
    if value is not None and kind.allows(value):
        return value
    if isinstance(raw, Mapping | list):
        raise fault(path, _("it takes {what}, not several values.", what=kind.describe()))
    typed = "…" if isinstance(raw, int) and raw.bit_length() > 64 else _printable(str(raw))
    raise fault(path, _("it takes {what}, not “{value}”.", what=kind.describe(), value=typed))


def _parsed(kind: Kind[Any], raw: Any) -> Any:
    if isinstance(raw, float) and raw.is_integer():
        raw = int(raw)
    if not isinstance(raw, str | int) or (isinstance(raw, int) and raw.bit_length() > 64):
        return None
    if isinstance(kind, Name):
        return None if isinstance(raw, bool) else kind.take(str(raw))
    reader = Reader(str(raw)[:200])
    try:
        value = kind.read(reader)
    except ParaventError:
        return None
    return value if reader.done and len(str(raw)) <= 200 else None


def _listed(raw: Any) -> list[Any]:
    return [item for item in raw if item != ""] if isinstance(raw, list) else [raw]


def _size(data: Any, depth: int = 0) -> int:
    if depth > 4 or not isinstance(data, Mapping | list):  # nothing that deep has a place, and reading will say so
        return 1
    return sum(_size(item, depth + 1) for item in (data.values() if isinstance(data, Mapping) else data)) or 1


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub("?", shortened(text))


def dotted(path: Path) -> str:
    return ".".join(_printable(key) for key in path)


class Fault(ParaventError):
    """The refusal of data. Its message names the key, as a file has it."""

    path: Path
    problem: str

    def within(self, text: str) -> "Fault":
        """With its line in the TOML file that it is about."""
        from paravent.base.toml_lines import line_of

        line = line_of(text, self.path) or 1
        located = Fault(self.code, _("Line {line}. {message}", line=line, message=self.message))
        located.path, located.problem, located.file_line = self.path, self.problem, line
        return located

    def naming(self, layout: Layout) -> str:
        """The message for someone who sees no file: it names the field as the sheet shows it."""
        labels: list[str] = []
        field: Field | None = layout.root
        for key in self.path:
            own = layout.fixed(field, key) if isinstance(field, Group) else None
            labels.append(own.label if own else _printable(key))
            field = own or (field.each if isinstance(field, Group) else None)
        place = ", ".join(labels)
        return _("{field}: {problem}", field=place[:1].upper() + place[1:], problem=self.problem)


def fault(path: Path, problem: str) -> Fault:
    error = Fault(Code.FILE, _("At “{key}”: {problem}", key=dotted(path), problem=problem))
    error.path, error.problem = path, problem
    return error


def leaves(data: Data, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), value


def found_at(data: Data, path: Path) -> Any:
    value: Any = data
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def placed(data: Data, path: Path, value: Any) -> dict[str, object]:
    """A copy with `value` at `path`. None removes what is there, and the groups that this empties."""
    key, rest = path[0], path[1:]
    if rest:
        value = placed(data.get(key, {}), rest, value) or None
    if value is None:
        return {name: held for name, held in data.items() if name != key}
    return {**data, key: value}


def starting(group: Group) -> dict[str, object]:
    """What a new sheet holds."""
    values = {
        field.key: (starting(field) or None) if isinstance(field, Group) else field.start for field in group.fields
    }
    return {key: value for key, value in values.items() if value is not None}


def _described(field: Field) -> dict[str, object]:
    about: dict[str, object] = {"key": field.key, "label": field.label}
    if field.step:
        about["help"] = str(field.step.advice)
    if isinstance(field, Group):
        each = field.each and _described(field.each)
        fields = [_described(own) for own in field.fields]
        return about | {"type": "group", "fields": fields, "each": each, "under": field.under or None}
    kind = field.kind
    about |= {"many": field.many, "names_trait": field.names_trait, "takes": kind.describe()}
    if isinstance(kind, Switch):
        return about | {"type": "switch"}
    if isinstance(kind, Number):
        return about | {"type": "number", "low": kind.low, "high": kind.high}
    if isinstance(kind, OneOf):
        choices = [{"value": field.stored(value), "label": str(word)} for word, value in kind.values.items()]
        return about | {"type": "choice", "choices": choices}
    return about | {"type": "prose" if isinstance(kind, Prose) else "text"}
