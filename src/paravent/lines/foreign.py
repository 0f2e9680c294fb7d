"""What to say of other tools' forms that are refused, or that mean something else here.

Nothing here is ever rolled: a line is only offered, and only once it has been read without fault.
"""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from paravent.base.locale import Messages, Text
from paravent.base.reader import Reader
from paravent.base.words import shortened

_ = Messages(__file__)

_LONGEST = 200  # characters of a line worth advising on
_DICE = r"(?<![\w$])([0-9]{0,5}d[0-9]{1,7})"
_TEST = r"((?:[<>]=?|=)?[0-9]+)"
_AFTER = r"(?<=[0-9%!\]]) *"  # dice, or an operator
_ENDS = r"(?![\w(])"
_WORDS = r"([^\W\d_][^\[\]]*)"
_TARGET = "(?:vs|under|contre|sous)"
_LABELLED = re.compile(
    rf"([^ ]*d[0-9][^ ]*(?: [-+] [^ ]+)*(?: {_TARGET} [0-9]+)?) (?!.*\b{_TARGET}\b)((?:[^\W\d_]{{2,}}\b|I ).*)"
)

Rewrite = str | Callable[[re.Match[str]], str]

# Applied in order, each to what the earlier ones made.
_REWRITES: tuple[tuple[str, Rewrite], ...] = (
    # Whole lines
    (r"^(?:rr +)?([0-9]+) +([0-9]*d[0-9][^ ]*)$", r"repeat(\2,\1)"),
    (r"^(?:&|(?:s|ul) +)", ""),
    (r"^dndstats$", "repeat(4d6k3,6)"),
    (r"^([0-9]+)cod$", r"\1d10e10c[>=8]"),
    (r"^B([0-9]+)$", r"\1d6c[>=4]"),
    (rf"^{_WORDS} +\[([0-9]*d[0-9][^ \]]*)( [^\]]*)?\]$", r"\2 # \1\3"),
    (rf"^{_DICE} *% *([0-9]+)$", r"\1;$1-$1|\2*\2"),
    (r"^([0-9]*d([0-9]+))!!?p" + _ENDS, r"\1!-@c\2"),
    (rf"^\{{{_DICE}([-+][0-9]{{1,9}})\}}>=?([0-9]{{1,9}})$", lambda m: f"{m[1]}c[>={int(m[3]) - int(m[2])}]"),
    (r"^\{((?:[0-9]*d[0-9]+\+)+[0-9]*d[0-9]+)\}(k[hl]?[0-9]+)$", lambda m: f"{m[1].replace('+', ';')}m{m[2]}"),
    (rf"^max\({_DICE}\)", r"\1k1"),
    (rf"^min\({_DICE}\)", r"\1kl1"),
    (r"^\(([^()]+,[^()]+)\)(?=k)", r"[\1]"),
    (r"^([^,()\[\]{}]*d[^,()\[\]{}]*(?:,[^,()\[\]{}]*d[^,()\[\]{}]*)+)$", lambda m: m[1].replace(",", ";")),
    (rf" +(?://|!) +{_WORDS}$", r" # \1"),
    # Dice and arithmetic
    (r"(?<![a-z])dc" + _ENDS, "d[0..1]"),
    (r"(?<![a-z])d[fF]\.1" + _ENDS, "L[-1,0[4],1]"),
    (r"(?<![a-z])d00" + _ENDS, "d100"),
    (r"@(?:abilities\.)?([a-z]{2,})(?:\.mod)?(?![\w.])", r"${\1}"),
    (r"(?<=[*/]) *([0-9]*\.[0-9]{1,9})(?!\w)", lambda m: f"({Fraction(m[1])})"),
    (r"//(?= *[0-9(])", "|"),
    (r"\^(?= *[0-9(])", "**"),
    # Operators
    (rf"{_AFTER}xo{_TEST}", r"a\1"),
    (r"([0-9]*d([0-9]+))xo" + _ENDS, r"\1a\2"),
    (r"([0-9]*d([0-9]+)) +e" + _ENDS, r"\1a\2"),
    (rf"{_AFTER}x(?=[<>=])", "e"),
    (rf"{_AFTER}(?:x(?= *\+|$)|(?:explode|exploding|explose){_ENDS})", "!"),
    (rf"{_AFTER}ie([0-9]+)", r"e[>=\1]"),
    (rf"{_AFTER}ir([0-9]+)", r"R[<=\1]"),
    (rf"{_AFTER}(?:reroll|relance) +{_TEST}s?", r"r\1"),
    (r"(?<=[0-9])r$", "R1"),
    (r"([0-9]*d([0-9]+))ra([0-9]+)", r"\1i[.=\3]{+1d\2}"),
    (rf"{_AFTER}(?:keep|garde) +(?:highest +)?([0-9]+)(?: +highest)?", r"k\1"),
    (rf"{_AFTER}drop +(?:the +)?(l|h)(?:owest|ighest)(?: +([0-9]+))?", lambda m: f"d{m[1]}{m[2] or 1}"),
    (rf"{_AFTER}drop +([0-9]+)$", r"dl\1"),
    (r"(d[0-9]+[kd])(?= *\+|$)", r"\g<1>1"),
    (rf"{_AFTER}p([lh][0-9]+)", r"d\1"),
    (r"(?<=[0-9])p([0-9]+)", r"f[!=\1]"),
    (r"(?<=[0-9])k([<>]=?[0-9]+)", r"f[\1]"),
    (rf"{_AFTER}min?([0-9]+)", r"T[<\1]{\1}"),
    (rf"{_AFTER}max([0-9]+)", r"T[>\1]{\1}"),
    (r"(?<=[0-9])ms>=?([0-9]+)", r"-\1"),
    (rf"{_AFTER}(even|odd){_ENDS}", lambda m: f"c[%2={int(m[1] == 'odd')}]"),
    (rf"{_AFTER}(sa|sd|ns|daro){_ENDS}", lambda m: {"sa": "sl", "sd": "s", "ns": "", "daro": "t"}[m[1]]),
    # Counts
    (rf"(?<=[0-9])cs{_TEST}df{_TEST}", r"c[\1]-@c[\2]"),
    (rf"^{_DICE}([<>]=?[0-9]+)f{_TEST}", r"\1c[\2]-@c[\3]"),
    (r" +t([0-9]+) +f([0-9]+)", r"c[>=\1]-@c[<=\2]"),
    (r"(?: +t| *>> *)([0-9]+)", r"c[>=\1]"),
    (r"(?: +b| *<< *)([0-9]+)", r"c[<=\1]"),
    (rf"(?<![\w$])((?:[2-9]|[0-9]{{2,}})d[0-9]+)cf{_TEST}", r"\1c[\2]"),
    (rf"^{_DICE} *= *([0-9]+)$", r"\1c[=\2]"),
)

_MISSING: tuple[tuple[str, Text], ...] = (
    (r"d[0-9]+c[sf](?![a-z])", _.later("There is no marking of criticals here: roll the dice alone, and read them.")),
    (r"\b(?:sqrt|pow|exp|log|sin|cos|tan|sign)\(", _.later("There is no such function here. See “help notation”.")),
    (r"^[0-9]*t\[", _.later("There are no named tables here. Pick from a list, like 1L[gold,sword[3]].")),
    (r"^\{[^,{}]*\}", _.later("There is no group of one value here. Put commas between values, like {1d6,1d8}k1.")),
    (r"^ore$", _.later("There is no One-Roll Engine here. To see the sets in ten dice, type: 10d10o2")),
    (r"^wng\b", _.later("There is no Wrath & Glory roll here.")),
)


def advice(typed: str, works: Callable[[str], bool], opening: str) -> str | None:
    """What to type in place of a refused roll, or that nothing here does the same. `opening` is what came before it."""
    roll = " ".join(Reader(typed).text.split())
    if len(roll) > _LONGEST or '"' in roll:
        return None
    if roll.startswith("p "):  # private
        roll, opening = roll[2:], "secret "
        if works(roll):
            return _("Here, type: {line}", line=opening + roll)
    for line in (*_rewritten(roll), re.sub(r"(?<=[0-9])(?:D|K[HL]|D[HL]|R[OR]|CS)(?![A-Z])", _lower, roll)):
        if line != roll and works(line):
            said = _("“{typed}” is not read here. Type: {line}", typed=shortened(roll), line=opening + line)
            return said + (_in_roll20(opening + line) if re.search("[0-9]>[0-9]+f", roll) else "")
    if both := _count_or_total(roll, works, opening):
        return both
    return next((str(message) for pattern, message in _MISSING if re.search(pattern, roll)), None)


def _lower(found: re.Match[str]) -> str:
    return found[0].lower()


def label_advice(typed: str, works: Callable[[str], bool], opening: str) -> str:
    """A sentence to end an error with, space included, when words after a roll may have been meant as its label."""
    found = _LABELLED.fullmatch(" ".join(Reader(typed[:_LONGEST]).text.split())) if len(typed) <= _LONGEST else None
    if not (found and works(found[1])):
        return ""
    line = f"{opening}{found[1]} # {found[2]}"
    return " " + _("If “{words}” is only a label, type: {line}", words=shortened(found[2]), line=line)


def _rewritten(roll: str) -> Iterator[str]:
    """The roll in our forms; and then with its notes in brackets gathered into a label."""
    for pattern, rewrite in _REWRITES:
        head, mark, label = roll.partition(" # ")
        roll = re.sub(pattern, rewrite, head) + mark + label
    yield roll
    bracketed = rf"(?<=[0-9%!]) *\[{_WORDS}\]"
    if labels := re.findall(bracketed, roll):
        yield f"{re.sub(bracketed, '', roll)} # {', '.join(labels)}"


def _count_or_total(roll: str, works: Callable[[str], bool], opening: str) -> str | None:
    found = re.fullmatch(r"(.*?[^<> ]) *([<>])(=?) *(-?[0-9]{1,9})", roll.replace("≥", ">=").replace("≤", "<="))
    if not found or found[1].endswith("}"):
        return None
    dice, sign, equal, number = found.groups()
    bound = int(number) + (0 if equal else 1 if sign == ">" else -1)
    count, total = f"{dice}c[{sign}{equal}{number}]", f"{dice} {'vs' if sign == '>' else 'under'} {bound}"
    if not (works(count) and works(total)) or re.search(r"[-+*/x|]| [a-z]+$", dice):
        return None
    message = _(
        "Some tools count the dice that pass, and others compare the total. "
        "To count them, type: {count} — to compare the total: {total}",
        count=opening + count,
        total=opening + total,
    )
    return message + _in_roll20(opening + count)


def _in_roll20(line: str) -> str:
    """There, `>7` passes 7."""
    inclusive = re.sub("([<>])(?!=)", r"\1=", line)
    return "" if inclusive == line else " — " + _("to count as Roll20 does: {line}", line=inclusive)


def note(kind: str, other: str) -> str:
    """For a roll that works, but that another tool reads as `other`."""
    line = shortened(other, _LONGEST)
    match kind:
        case "fate":
            return _("Here dF is a Fish8 die. For Fate dice: {line}", line=line)
        case "digits":
            return _("This is one die with that many sides. For a die a digit: {line}", line=line)
        case "explode":
            return _("Here x multiplies. To explode: {line}", line=line)
    return _("Here a minus after k keeps all but that many dice. To keep one and subtract: {line}", line=line)
