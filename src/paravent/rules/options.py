"""An option is declared once. Parsing, range checks, help, completion, forms and slash commands come from that."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, Text
from paravent.base.reader import Reader
from paravent.base.topics import Origin
from paravent.base.words import Word, fold, shortened, unknown_word
from paravent.rules.kinds import Kind, Switch

_ = Messages(__file__)

T = TypeVar("T")
V = TypeVar("V")

REQUIRED: Any = object()

DICE = Word("dice", "dés")
VS = Word("vs", "contre")
UNDER = Word("under", "sous")


class Option(Generic[T]):
    """Declared in the body of an `Options` class, and read as an attribute of its instances.

    subject: its value comes first and without its word, like Fish8's aptitude.
    common: forms show it first.
    setting: a table may make it a default. A line that gives any of `displaced_by` ignores that default.
    opposes: it is part of what the roll is up against, so that an answer to the GM's call cannot give it.
    hidden: only a choice or a table sets it; lines and help do not know it.
    """

    name: str

    @overload
    def __init__(self, word: Word, kind: Kind[T], help: Text, **more: Any) -> None: ...
    @overload
    def __init__(self: "Option[V | None]", word: Word, kind: Kind[V], help: Text, default: None, **more: Any): ...
    @overload
    def __init__(self, word: Word, kind: Kind[T], help: Text, default: T, **more: Any) -> None: ...
    def __init__(  # type: ignore[misc]
        self,
        word: Word,
        kind: Kind[Any],
        help: Text,
        default: Any = REQUIRED,
        *,
        origin: Origin = Origin.DOCUMENT,
        subject: bool = False,
        common: bool = False,
        setting: bool = False,
        displaced_by: Collection[str] = (),
        opposes: bool = False,
        hidden: bool = False,
    ) -> None:
        self.word = word
        self.kind = kind
        self.help = help
        self.default = default
        self.required = default is REQUIRED
        self.origin = origin
        self.subject = subject
        self.common = common or subject or self.required
        self.setting = setting
        self.displaced_by = displaced_by
        self.opposes = opposes
        self.hidden = hidden

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def on_with(self) -> tuple[str, list[str]] | None:
        """Another option, and those of its values that turn this switch on unless it is given."""
        return None

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Any:
        # A given value is in the instance's own dictionary, which Python reads first.
        return self if instance is None else self.default

    def read(self, reader: Reader) -> T:
        start = reader.at
        value: T = self.kind.read(reader)
        if not self.kind.allows(value):
            raise reader.error(Code.RANGE, self.refusal(value), start)
        return value

    def parse(self, text: str) -> T:
        """A value on its own, as a table stores it or a form sends it."""
        reader = Reader(text)
        value = self.read(reader)
        reader.finish(self.kind.words)
        return value

    def write(self, value: T) -> str:
        if self.subject:
            return self.kind.write(value)
        if isinstance(self.kind, Switch) and value:
            return str(self.word)
        return f"{self.word} {self.kind.write(value)}"

    def refusal(self, value: T) -> str:
        what, typed = self.kind.describe(), shortened(str(value) if self.kind.words else self.kind.write(value))
        return _("“{option}” takes {what}, not {value}.", option=self.word, what=what, value=typed)


class Options:
    """An immutable set of values for the options that its class declares."""

    options: ClassVar[Mapping[str, Option[Any]]] = {}
    _required: ClassVar[tuple[Option[Any], ...]] = ()

    def __init_subclass__(cls) -> None:
        declared = {name: option for name, option in vars(cls).items() if isinstance(option, Option)}
        inherited = {**cls.options, **declared}
        # As a line has them: the subject, then `vs`.
        cls.options = dict(sorted(inherited.items(), key=lambda item: (not item[1].subject, item[1].word is not VS)))
        cls._required = tuple(option for option in cls.options.values() if option.required)

    def __init__(self, **values: Any) -> None:
        self._fill(values)

    def _fill(self, values: Mapping[str, object]) -> None:
        given = self.__dict__
        for name, value in values.items():
            if value is None:
                given.pop(name, None)
            elif self.options[name].kind.allows(value):
                given[name] = value
            else:
                raise ParaventError(Code.RANGE, self.options[name].refusal(value))
        for option in self._required:
            if option.name not in given:
                what = option.kind.describe()
                raise ParaventError(Code.MISSING, _("“{option}” is needed: {what}.", option=option.word, what=what))
        self.check()

    @classmethod
    def over(cls, values: Mapping[str, object], defaults: Mapping[str, str]) -> Self:
        """From a line's values over a table's defaults, which are texts keyed by the option's English word."""
        kept = {}
        for option in cls.options.values() if defaults else ():
            if option.setting and option.word.en in defaults:
                default = option.parse(defaults[option.word.en])
                if not cls.displaces(values, option.name, default):
                    kept[option.name] = default
        merged = cls(**{**kept, **values})
        for name, why in merged.moot():
            if name in values:
                raise ParaventError(Code.RULE, why)
        return merged

    @classmethod
    def displaces(cls, values: Mapping[str, object], name: str, default: Any) -> bool:
        """Whether these values set aside the default of another option."""
        return any(other in values for other in cls.options[name].displaced_by)

    def moot(self) -> Iterator[tuple[str, str]]:
        """The options that can do nothing here, and why. A default may be moot; a line that gives one is refused."""
        yield from ()

    def check(self) -> None:
        """Refuse values that are each in range but that the rules forbid together."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable: use replace()")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), frozenset(vars(self).items())))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    def replace(self, **changes: Any) -> Self:
        """The same with other values. None takes one away."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        copy._fill(changes)
        return copy

    def written(self) -> Iterator[str]:
        """Each given option as a line spells it, in the present language."""
        for name, option in self.options.items():
            if name in vars(self) and not option.hidden:
                yield option.write(vars(self)[name])

    def to_json(self) -> dict[str, str]:
        return {self.options[name].word.en: self.options[name].kind.write(value) for name, value in vars(self).items()}

    @classmethod
    def from_json(cls, data: Mapping[str, str]) -> Self:
        by_word = {option.word.en: option for option in cls.options.values()}
        return cls(**{by_word[word].name: by_word[word].parse(text) for word, text in data.items()})


# A phone turns `--` into one long dash.
_OPTION = re.compile(r"-{0,2}([^ =]+) *(=?)")


@lru_cache(maxsize=64)
def _by_form(options: tuple[Option[Any], ...]) -> Mapping[str, Option[Any]]:
    return {form: option for option in options if not (option.subject or option.hidden) for form in option.word.forms}


def read_options(
    reader: Reader,
    options: Iterable[Option[Any]],
    until: Collection[Word] = (),
    given: Mapping[str, object] | None = None,
) -> dict[str, Any]:
    """Read `word value`, `word=value` and `--word value` to the end of the line, or up to a word of `until`.

    The values already `given` are part of the answer, and the line may not give them again.
    """
    by_form = _by_form(tuple(options))
    values = dict(given or {})
    while not (reader.done or (until and any(word.matches(reader.peek()) for word in until))):
        found = _OPTION.match(reader.text, reader.at)
        option = found and by_form.get(fold(found[1]))
        if not found or not option:
            typed = reader.peek().removeprefix("--") or "--"
            known = [*(option.word for option in by_form.values()), *until, DICE]
            raise unknown_word(typed, known, reader.span(), reader.line)
        if option.name in values:
            raise reader.error(Code.REPEATED_WORD, _("“{option}” is given twice.", option=found[1]))
        reader.move(found.end())
        if (
            found[2]
            and isinstance(option.kind, Switch)
            and not any(w.matches(reader.peek()) for w in option.kind.words)
        ):
            raise reader.wanted(option.kind.describe())
        values[option.name] = option.read(reader)
    return values
