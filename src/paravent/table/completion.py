"""What may come next in a line at this table: its commands' own words, and its macros, seats and characters."""

import re
from collections.abc import Iterable

from paravent.base import limits
from paravent.base.errors import ParaventError
from paravent.base.words import PLAIN, Word, fold
from paravent.lines import commands
from paravent.lines import completion as general
from paravent.table import macros, settings
from paravent.table.characters import completion as characters
from paravent.table.commands import log
from paravent.table.context import Context
from paravent.table.fights import completion as fights

_BEFORE_A_ROLL = (commands.ROLL, commands.SECRET, commands.ODDS, commands.COMPARE)
_PARTS = {
    commands.AS: (characters.complete, fights.complete),
    commands.SHEET: (characters.complete,),
    commands.RULESET: (characters.complete,),
    commands.FIGHT: (fights.complete,),
    commands.DUEL: (fights.complete,),
    commands.SIMULATE: (fights.complete,),
}
_TOKEN = re.compile(r'"[^"]*"?|[^ "+,]+')
_OR = Word("or", "ou")


def complete(context: Context, text: str) -> list[str]:
    if len(text) > limits.LINE or "#" in text:
        return []
    plain = re.sub(r"^( *)!", r"\1 ", text.translate(PLAIN))
    tokens = list(_TOKEN.finditer(plain))
    last = tokens.pop() if tokens and tokens[-1].end() == len(plain) else None
    start, partial = (text[: last.start()], last[0].strip('"')) if last else (text, "")
    try:
        known = list(_following(context, [token[0].strip('"') for token in tokens]))
    except ParaventError:  # what is typed so far is wrong, which playing it will say
        known = []
    names = (name for name in known if isinstance(name, str) and fold(name).startswith(fold(partial)))
    own = [
        *(f'"{name}"' if re.search("[ +,#]", name) else name for name in names),
        *general.starting(partial, (word for word in known if isinstance(word, Word))),
    ]
    return list(dict.fromkeys([*(start + word for word in own), *general.complete(text)]))


def _following(context: Context, words: list[str]) -> Iterable[Word | str]:
    if words and commands.COMPARE.matches(words[0]):
        words = words[max(place for place, word in enumerate(words) if not place or _OR.matches(word)) + 1 :]
    elif words and any(command.matches(words[0]) for command in _BEFORE_A_ROLL):
        words = words[1:]
    if not words:
        return macros.names(context)
    command, rest = next((command for command in commands.COMMANDS if command.matches(words[0])), None), words[1:]
    if command in _PARTS:
        return [word for part in _PARTS[command] for word in part(context, [command.en, *rest])]
    if command in (commands.SET, commands.UNSET):
        options = [options[0] for options in settings.known().values()]
        if not rest:
            return [option.word for option in options if command is commands.SET or option.word.en in context.defaults]
        named = (option for option in options if command is commands.SET and option.word.matches(" ".join(rest)))
        return [word for option in named for word in option.kind.words]
    if command is commands.LOG:
        return (
            (log.PUBLIC, log.MARKDOWN, log.CSV)
            if log.EXPORT.matches(" ".join(rest))
            else ()
            if rest
            else (log.ALL, log.EXPORT)
        )
    if command is commands.CHOOSE and not rest:
        return [word for prompt in context.waits() if prompt.open_to(context.seat) for word, _help in prompt.choices]
    if command is commands.HELP and not rest:
        from paravent.table.commands.odds import topics

        return [topic.word for topic in topics()]
    if command is commands.MACRO and macros.REMOVE.matches(" ".join(rest)):
        return macros.patterns(context)
    return macros.ACTIONS if command is commands.MACRO and not rest else ()
