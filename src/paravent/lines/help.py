"""`help`: pages made from the declarations of games, options, topics and errors."""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from paravent.base import limits
from paravent.base.display import Display
from paravent.base.errors import MEANINGS
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result
from paravent.base.topics import Example, Origin, Rule, Topic
from paravent.base.words import Word, fold
from paravent.rules.catalogue import Catalogue
from paravent.rules.options import DICE, UNDER, Option
from paravent.rules.rolls import Roll
from paravent.rules.system import System

_ = Messages(__file__)

WIDTH = 100
WORDS, ERRORS, LIMITS = Word("words", "mots"), Word("errors", "erreurs"), Word("limits", "limites")


def answer(reader: Reader, games: Catalogue, known: Sequence[Topic], commands: Iterable[Word]) -> Result:
    """The page that the rest of the line names, among the games and these topics."""
    if reader.done:
        return _page("paravent", _index(games, known))
    pages: dict[Word, Callable[[], Iterable[str]]] = {
        **{system.word: lambda system=system: _game(system) for system in games},
        **{topic.word: lambda topic=topic: _topic(topic) for topic in known},
        WORDS: lambda: [_listed(vocabulary(games, commands))],
        ERRORS: lambda: [_listed(MEANINGS.items())],
        LIMITS: lambda: [_listed(stated_limits())],
    }
    both = fold(reader.text[reader.at :]).split()[:2]  # `help fight d6` is the page of `d6-fight`
    joined = (page for page in pages if page.matches("-".join(both)) or page.matches("-".join(reversed(both))))
    if word := next(joined, None) or reader.take(*pages):
        reader.rest()  # `help fish8 attack` is on the page of `fish8`
        return _page(str(word), pages[word]())
    # Any other word leads to the options of that name, and to the first page that shows it in a line.
    typed = reader.peek()
    found = [(roll, option) for roll in games.rolls() for option in shown(roll) if option.word.matches(typed)]
    sections = [f"{usage(roll)}\n{_listed([described(option)])}" for roll, option in found]
    if telling := next((topic for topic in known if fold(typed) in _words_of(topic)), None):
        if not sections:
            return _page(str(telling.word), _topic(telling))
        sections.append(_("See also “help {topic}”.", topic=telling.word))
    if not sections:
        raise reader.unknown(pages)
    return _page(typed, sections)


def _words_of(topic: Topic) -> list[str]:
    forms = " ".join(f"{form.english} {form}" for form, _meaning in topic.forms)
    return [fold(word) for word in re.findall(r"[\w-]+", forms) if not word.isupper()]


def usage(roll: type[Roll]) -> str:
    """How a roll is written, with what it cannot do without."""
    subjects = [str(option.word).upper() for option in roll.options.values() if option.subject]
    needed = [described(option)[0] for option in shown(roll) if option.required]
    return " ".join([*map(str, roll.words), *subjects, *needed, "…"])


def described(option: Option[Any]) -> tuple[str, str]:
    return f"{option.word} {option.kind.placeholder}".rstrip(), _marked(Rule(option.help, option.origin))


def vocabulary(games: Catalogue, commands: Iterable[Word]) -> list[tuple[str, str]]:
    """Each English word that has a French form of its own."""
    words = [*commands, DICE, UNDER]
    for roll in games.rolls():
        words += [*roll.words, *(word for option in shown(roll) for word in (option.word, *option.kind.words))]
    return sorted({(word.en, word.fr) for word in words if word.en != word.fr})


def stated_limits() -> list[tuple[int, str]]:
    return [
        (limits.LINE, _("characters in a line")),
        (limits.DICE, _("dice thrown for a line, extra dice included")),
        (limits.SIDES, _("sides to a die")),
        (limits.NESTING, _("levels of nesting")),
        (limits.MACROS, _("macros at a table")),
        (limits.FILE, _("bytes in a file")),
        (limits.ENTRY, _("bytes of an answer kept in the log")),
        (limits.PAGE, _("bytes in a page of the log")),
        (limits.QUOTA, _("megabytes stored by a table, unless its host allows more")),
    ]


def shown(roll: type[Roll]) -> list[Option[Any]]:
    """Common options first."""
    options = (option for option in roll.options.values() if not (option.subject or option.hidden))
    return sorted(options, key=lambda option: not option.common)


def _page(title: str, sections: Iterable[str]) -> Result:
    return Result({}, Display(title, body="\n\n".join(filter(None, sections))))


def _index(games: Catalogue, topics: Sequence[Topic]) -> Iterable[str]:
    yield _("Type a roll, like “fish8 4 vs 5” or “2d6+1”, or a command. “help WORD” tells more.")
    yield _("Games") + "\n" + _listed((system.word, system.summary) for system in games)
    yield (
        _("Commands and topics")
        + "\n"
        + _listed(
            [
                *((topic.word, topic.summary) for topic in topics),
                (WORDS, _("The French for each word of a roll.")),
                (ERRORS, _("The codes of refusals.")),
                (LIMITS, _("How large a line may be.")),
            ]
        )
    )


def _game(system: System) -> Iterable[str]:
    yield _wrapped(str(system.summary))
    yield _examples(system.examples)
    told: set[Option[Any]] = set()
    for roll in system.rolls:
        options = [option for option in shown(roll) if option not in told]
        again = ", ".join(str(option.word) for option in shown(roll) if option in told)
        rows = [*map(described, options), *([(_("as above"), again)] if again else [])]
        yield f"{usage(roll)}\n  {roll.summary}\n{_listed(rows)}".rstrip()
        told.update(options)
    yield _rules(system.rules)
    yield _wrapped(str(system.credit or ""))


def _topic(topic: Topic) -> Iterable[str]:
    yield _wrapped(str(topic.summary))
    yield _listed(topic.forms)
    yield _examples(topic.examples)
    yield _rules(topic.rules)


def _examples(examples: Sequence[Example]) -> str:
    return _("Examples") + "\n" + _listed(examples) if examples else ""


def _rules(rules: Sequence[Rule]) -> str:
    if not rules:
        return ""
    legend = _(
        "Unmarked rules are the document's. [ruling]: our reading, where it is unclear or silent. "
        "[outside]: from the published game, not from the document. [house rule]: ours, not the game's."
    )
    return "\n".join([_("Rules"), *(_wrapped(_marked(rule), "  - ", "    ") for rule in rules), _wrapped(legend)])


def _marked(rule: Rule) -> str:
    return str(rule.text) if rule.origin is Origin.DOCUMENT else f"{rule.text} [{rule.origin}]"


def _wrapped(text: str, first: str = "", others: str = "") -> str:
    text = re.sub(r" (?=[:;?!] )", "\u00a0", text)  # French punctuation never opens a row
    return textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=others, break_on_hyphens=False)


def _listed(pairs: Iterable[tuple[object, object]]) -> str:
    """Terms and what they mean. A long term has a line to itself."""
    rows = [(str(term), str(meaning)) for term, meaning in pairs]
    width = max((len(term) for term, _meaning in rows if len(term) <= 38), default=2)
    hang = " " * (width + 4)
    return "\n".join(
        _wrapped(meaning, f"  {term:<{width}}  ", hang)
        if len(term) <= width
        else f"  {term}\n{_wrapped(meaning, hang, hang)}"
        for term, meaning in rows
    )
