"""Other tools' ways with a whole line: wide characters, `adv`, a comparison for `vs`, and a label with no `#`.

Each rule gives the plain spelling of a refused line, which is then read like any other.
The forms inside an expression are in the parser, and those that stay refused in `foreign`.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import WIDE, Word, fold, is_slip, shortened
from paravent.lines import foreign
from paravent.lines.recognition import Reading, Setting, as_written, names_game
from paravent.lines.words import ADVANTAGE, AS, DISADVANTAGE, ODDS, SECRET
from paravent.notation import tree
from paravent.notation.labels import label_starts
from paravent.notation.operator_parser import pool_size
from paravent.notation.parser import parse
from paravent.notation.scanner import QUOTED
from paravent.rules.options import DICE, UNDER, VS
from paravent.rules.rolls import Roll

_ = Messages(__file__)

_OPTIONS = (VS, UNDER, DICE, ADVANTAGE, DISADVANTAGE)
_COMPARISON = re.compile(r"(>=|<=|[><≥≤]) *(-?[0-9]{1,9}|\$\{[^{}]*\})(?= |$)")
_TARGET = re.compile(rf"(?<![^ ])-{{0,2}}(?:{'|'.join(VS.forms + UNDER.forms)})[ =]+-?[0-9$]", re.IGNORECASE)
_WORD = re.compile(rf"{QUOTED}|\[[^\]]*\]|(?<![^ ])-{{0,2}}([^\W\d_]+)(?![^ ])")

_WITH = re.compile(r"(?<![^ ])(?:with|avec) +$", re.IGNORECASE)
_WITHOUT = re.compile(r" (?:no|not|without|sans|aucun|pas de|ni|nor) +$", re.IGNORECASE)
_UNSEEN = Word("hidden", "cachée", "secrète", "secretly", "private", "privé", "blind", "whisper", "gm", "mj")


class _Explained(ParaventError):
    """A refusal that already says what to type."""


def reread(body: str, at: int, setting: Setting, error: ParaventError) -> Reading:
    """The reading of a line that was refused with `error`, or else that refusal with what to type instead."""
    if error.code in (Code.LIMIT, Code.ENDLESS, Code.RULE):
        raise error from None
    try:
        return _read(body, at, setting)._replace(borrowed=True)
    except _Explained as explained:
        raise ParaventError(*explained.args) from None
    except ParaventError as last:
        error = last

    def works(line: str) -> bool:
        try:
            return bool(_read(line.partition(" # ")[0], 0, setting._replace(variable=lambda name: 1)))
        except ParaventError:
            return False

    if names_game(body, at, setting.games):
        raise error from None
    roll, opening = Reader(body, at).rest(), _opening(body, at)
    message = foreign.advice(roll, works, opening) or error.message + foreign.label_advice(roll, works, opening)
    raise ParaventError(error.code, message, error.at, error.line) from None


def _opening(body: str, at: int) -> str:
    """The words before the roll, which a line to type must keep: without `secret`, it would be seen."""
    return " ".join(body[:at].split()) + " " if Reader(body[:at]).take(SECRET, AS, ODDS) else ""


def _read(body: str, at: int, setting: Setting) -> Reading:
    try:
        return as_written(body, at, setting)
    except ParaventError as error:
        narrow = body[:at] + re.sub(rf"({QUOTED})|[！-～]", lambda one: one[1] or one[0].translate(WIDE), body[at:])
        if narrow != body:
            return _read(narrow, at, setting)
        if names_game(body, at, setting.games):
            raise
        if plain := _advantage(body, at, setting) or _comparison(body, at, setting, error):
            return _read(plain, at, setting)
        if reading := next(_labelled(body, at, setting), None):
            return reading
        raise


def _expression(line: str, at: int, setting: Setting) -> tree.Expression | None:
    """All of the line from `at`, if it is one expression."""
    reader = Reader(line, at)
    try:
        expression = parse(reader, setting.variable, setting.games.die)
    except ParaventError:
        return None
    return expression if reader.done else None


def _advantage(body: str, at: int, setting: Setting) -> str | None:
    """`1d20+5 adv` is `2d20kh1+5`."""
    words = [one for one in _WORD.finditer(Reader(body).text, at) if one[1]]
    said = [one for one in words if ADVANTAGE.matches(one[1]) or DISADVANTAGE.matches(one[1])]
    said = [one for one in said if not _WITHOUT.search(body, at, one.start())]
    if not said:
        return None
    word = said[0]
    if said[1:]:
        message = _("Give “{adv}” or “{dis}” once at most.", adv=ADVANTAGE, dis=DISADVANTAGE)
        raise _Explained(Code.REPEATED_WORD, message, said[1].span(), body)
    comparison = _COMPARISON.search(body, at, word.start())
    ends = [word.start(), *(one.start() for one in words[:4]), *([comparison.start()] if comparison else [])]
    for end in sorted((end for end in ends if end <= word.start()), reverse=True):
        expression = _expression(body[:end], at, setting)
        if expression and expression.has_dice:
            rest = _WITH.sub("", body[end : word.start()]) + body[word.end() :]
            return _twice(expression, ADVANTAGE.matches(word[1]), rest, _opening(body, at)) + rest
    return None


def _twice(expression: tree.Expression, better: bool, rest: str, opening: str) -> str:
    """The line with its first die thrown twice. That die's rerolls and explosions come before the keep."""
    parts = list(tree.within(expression.instructions))
    dice = min((part for part in parts if isinstance(part, tree.Numbered | tree.Named | tree.Picks)), key=_start)
    operators = next((part.operators for part in parts if isinstance(part, tree.Operated) and part.term is dice), ())
    line, (start, end), keep = expression.line, dice.at, "kh1" if better else "kl1"
    if isinstance(dice, tree.Numbered) and dice.many == 1 and not dice.unique:
        end = max([end, *(at[1] for _again, at in takewhile(lambda one: isinstance(one[0], tree.Again), operators))])
        if die := re.fullmatch("1? *([dDlL].*)", line[start:end]):
            return f"{line[:start]}2{die[1]}{keep}{line[end:]}"
    end = operators[-1][1][1] if operators else end
    term, first = line[start:end], expression.instructions[0].at[0]
    other = " ".join(f"{opening}{line[first:start]}[{term},{term}]{keep}{line[end:]}{rest}".split())
    message = _(
        "Advantage throws one die twice. To throw “{dice}” twice, type: {line}", dice=shortened(term), line=other
    )
    raise _Explained(Code.USAGE, message, (start, end), line)


def _start(dice: tree.Numbered | tree.Named | tree.Picks) -> int:
    return dice.at[0]


def _comparison(body: str, at: int, setting: Setting, error: ParaventError) -> str | None:
    """`1d20+5>=15` is `1d20+5 vs 15`. The parser stopped at the sign."""
    line = error.line or body
    found = _COMPARISON.match(Reader(line).text, error.at[0]) if error.at else None
    expression = found and _expression(line[: found.start()], at, setting)
    if not (found and expression) or _is_handful(expression.instructions[-1].node):
        return None
    sign, number = found[1], found[2]
    if sign in "<>":
        if number[0] == "$" or re.search(r"[/÷]|\*\*", expression.text):  # the total may not be whole
            return None
        number = str(int(number) + (1 if sign == ">" else -1))
    head, rest = line[: found.start()], line[found.end() :]
    target = f"{VS.en if sign[0] in '>≥' else UNDER.en} {number}"
    return f"{head} {target}{rest}" if _TARGET.search(rest) else f"{head}{rest} {target}"


def _is_handful(node: tree.Node) -> bool:
    """Several dice alone: some tools compare their total, and others count those that pass."""
    term, operators = (node.term, node.operators) if isinstance(node, tree.Operated) else (node, ())
    if operators and isinstance(last := operators[-1][0], tree.Sift) and last.counts:
        return False
    return isinstance(term, tree.Numbered | tree.Made) and pool_size(term, operators) != 1


def _labelled(body: str, at: int, setting: Setting) -> Iterator[Reading]:
    """`1d20+5 to hit vs 15`"""
    text = Reader(body).text
    for start, first in label_starts(text, at):
        if _is_option(first, _OPTIONS):
            return
        target = _TARGET.search(text, start)
        end = target.start() if target else len(text)
        label = body[start:end].strip()
        if any(sign.isdigit() for sign in label) or "${" in label or text[:start].rstrip().endswith(" !"):
            continue
        expression = _expression(body[:start], at, setting)
        if expression and expression.has_dice:
            reading = as_written(body[:start] + " " * (end - start) + body[end:], at, setting)
            _refuse_unseen(label, body, at, start, end)
            own = [one.word for one in reading.request.options.values()] if isinstance(reading.request, Roll) else []
            if _is_option(first, own) and not any(one.matches(first) for one in own):
                raise Reader(body, start).unknown(own)
            if not (any(one.matches(word) for one in own for word in label.split())):
                yield reading._replace(label=re.sub(r"^\[ *([^\]]*?) *\]$", r"\1", label))
            return


def _refuse_unseen(label: str, body: str, at: int, start: int, end: int) -> None:
    """`2d6 secret` must not be rolled in the open. `1d100 spot hidden` may be."""
    before, _space, last = label.strip("[] ").rpartition(" ")
    if (SECRET.matches(last) or (_UNSEEN.matches(last) and not before)) and not Reader(body).take(SECRET, ODDS):
        line = " ".join(f"{SECRET} {_opening(body, at)}{body[at:start]} {before} {body[end:]}".split())
        message = _("To roll in secret, type: {line} — for a label, put # before it.", line=line)
        raise _Explained(Code.USAGE, message, (start, end), body)


def _is_option(typed: str, options: list[Word] | tuple[Word, ...]) -> bool:
    return any(is_slip(fold(typed), form) for word in options for form in word.forms)
