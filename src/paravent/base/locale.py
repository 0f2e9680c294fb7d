"""Translation of messages, from each folder's `fr.po`.

Each folder keeps its gettext catalogue beside its code, as `fr.po`, so a game brings its own French.
Catalogues are read as they are, on first use: nothing has to be compiled, and English reads none.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "fr")

_language: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def _users_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    asked = next(filter(None, names), None)
    if asked is None and sys.platform == "win32":
        import locale

        asked = locale.getlocale()[0]
    return "fr" if (asked or "").lower().startswith("fr") else "en"


def language() -> str:
    """The language being spoken in this thread or task."""
    return _language.get() or _users_language()


@contextmanager
def speaking(code: str | None) -> Iterator[None]:
    """Speak `code` inside the block. None keeps the present language."""
    token = _language.set(code or _language.get())
    try:
        yield
    finally:
        _language.reset(token)


_FIELD = re.compile(r'^(msgid|msgid_plural|msgstr(?:\[\d\])?) ((?:".*"\s*)+)', re.MULTILINE)
_ESCAPES = {"n": "\n", "t": "\t"}


@cache
def _catalogue(folder: str, code: str) -> dict[str, list[str]]:
    from pathlib import Path

    path = Path(folder, f"{code}.po")
    messages: dict[str, list[str]] = {}
    forms: list[str] = []
    for field, quoted in _FIELD.findall(path.read_text(encoding="utf-8-sig") if path.exists() else ""):
        text = "".join(row.strip()[1:-1] for row in quoted.split("\n"))
        if "\\" in text:
            text = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)
        if field == "msgid":
            forms = messages[text] = []
        elif field != "msgid_plural" and text:
            forms.append(text)
    return messages


class Text:
    """A message declared ahead of time, and put in the reader's language by `str`."""

    __slots__ = ("_messages", "english")

    def __init__(self, messages: "Messages", english: str) -> None:
        self._messages = messages
        self.english = english

    def __str__(self) -> str:
        return self._messages(self.english)

    def __repr__(self) -> str:
        return f"Text({self.english!r})"


class Messages:
    """The messages of one folder: `_ = Messages(__file__)`, then `_("{n} dice", n=3)`.

    Placeholders are filled only when values are given, so a message without any may hold braces.
    """

    __slots__ = ("_folder",)

    def __init__(self, file: str) -> None:
        self._folder = os.path.dirname(file)  # noqa: PTH120 - pathlib is not worth its import at start-up

    def __call__(self, english: str, /, **values: object) -> str:
        code = language()
        forms = None if code == "en" else _catalogue(self._folder, code).get(english)
        text = forms[0] if forms else english
        return text.format(**values) if values else text

    def catalogue(self) -> dict[str, list[str]]:
        """Every form of every message in the present language, for a page's scripts. Empty for English."""
        return {} if language() == "en" else _catalogue(self._folder, language())

    def later(self, english: str, /) -> Text:
        return Text(self, english)

    def plural(self, one: str, several: str, n: int, /, **values: object) -> str:
        """The form that fits `n`, which also fills `{n}`."""
        code = language()
        forms = None if code == "en" else _catalogue(self._folder, code).get(one)
        # French keeps the singular for 0.
        text = forms[-1 if abs(n) > 1 else 0] if forms else one if n == 1 else several
        return text.format(n=n, **values)
