"""Words as people type them: in either language, in any case, with or without accents."""

import unicodedata
from collections.abc import Iterable

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages, language

_ = Messages(__file__)

# One character for one, so that an error still points at the right place.
PLAIN = {
    **dict.fromkeys([9, 10, 11, 12, 13, 0x85, 0xA0, 0x1680, *range(0x2000, 0x200C), 0x2028, 0x2029], " "),
    **dict.fromkeys([0x202F, 0x205F, 0x2060, 0x3000, 0xFEFF], " "),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys(map(ord, "“”„‟«»"), '"'),
    **dict.fromkeys(map(ord, "‘’ʼ"), "'"),
}
# Full-width digits, letters and signs. Names and texts keep theirs, so this is no part of PLAIN.
WIDE = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def fold(text: str) -> str:
    """The form in which two spellings of a word or name are equal."""
    if not text.isascii():
        # NFD and not NFKD, which would turn ² into 2.
        letters = unicodedata.normalize("NFD", text.translate(PLAIN).casefold())
        text = "".join(c for c in letters if not unicodedata.combining(c)).replace("œ", "oe").replace("æ", "ae")
    return " ".join(text.lower().split())


class Word:
    """One word of the language of lines. `en` is also its name in JSON and in storage."""

    __slots__ = ("en", "forms", "fr")

    def __init__(self, en: str, fr: str | None = None, *also: str) -> None:
        self.en = en
        self.fr = fr or en
        self.forms = tuple(dict.fromkeys(fold(form) for form in (en, self.fr, *also)))

    def __str__(self) -> str:
        return self.fr if language() == "fr" else self.en

    def __repr__(self) -> str:
        return f"Word({self.en!r})"

    def matches(self, typed: str) -> bool:
        return fold(typed) in self.forms


def is_slip(typed: str, word: str) -> bool:
    """Whether a slip of the fingers explains `typed`. Both are folded. “dis” is no slip for “des”, but another word."""
    shortest = min(len(typed), len(word))
    most = 1 if shortest < 7 else 2 if shortest < 10 else 3
    if abs(len(typed) - len(word)) > most or len(typed) > 60:
        return False
    swapped = sorted(typed) == sorted(word)
    if not swapped and (len(typed) < 3 or len(typed) == len(word) == 3 or (shortest < 6 and typed[:1] != word[:1])):
        return False
    return _slips(typed, word, most)


def _slips(typed: str, word: str, most: int) -> bool:
    """Whether at most so many letters were added, left out, changed, or swapped with the next."""
    while typed and typed[0] == word[:1]:
        typed, word = typed[1:], word[1:]
    if typed == word or not most:
        return typed == word
    rests = [(typed[1:], word), (typed, word[1:]), (typed[1:], word[1:])]
    rests += [(typed[2:], word[2:])] if typed[:2] == word[1::-1] else []
    return any(_slips(*rest, most - 1) for rest in rests)


def _same_stem(typed: str, word: str) -> bool:
    """An abbreviation, or the word with another ending: “diff”, “specialty”."""
    return word.startswith(typed) or typed.startswith(word) or (len(typed) > 5 and typed[:6] == word[:6])


def nearest(typed: str, known: Iterable[Word | str]) -> str | None:
    """The known word most like `typed`, as it is properly spelled, if any is close."""
    from difflib import get_close_matches

    spelled = {
        fold(form): form for word in known for form in ((word.fr, word.en) if isinstance(word, Word) else (word,))
    }
    folded = fold(typed)
    spelled.pop(folded, None)  # it was refused, so it is no help
    alike = get_close_matches(folded[:60], spelled, n=5, cutoff=0.5)
    close = [form for form in alike if is_slip(folded, form)]
    close = close or [form for form in alike if min(len(form), len(folded)) > 3 and _same_stem(folded, form)]
    close = close or [form for form in spelled if folded in form.split()]  # “Jax”, for “Jax Orren”
    return spelled[close[0]] if close else None


def hint(typed: str, known: Iterable[Word | str]) -> str:
    """A sentence to end an error with, space included; empty when nothing is close."""
    close = nearest(typed, known)
    return " " + _("Did you mean “{word}”?", word=close) if close else ""


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def unknown_word(typed: str, known: Iterable[Word | str], at: tuple[int, int], line: str) -> ParaventError:
    message = _("“{word}” means nothing here.", word=shortened(typed)) + hint(typed, known)
    return ParaventError(Code.UNKNOWN_WORD, message, at, line)
