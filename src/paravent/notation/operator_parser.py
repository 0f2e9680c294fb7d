"""Parses the operators after a term: keep, reroll, explode, count, if and the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import fold
from paravent.notation import tree
from paravent.notation.scanner import AMOUNT, COMPARISON, Scanner
from paravent.notation.throwing import check_doubles, kept, needs_pool
from paravent.notation.tree import Again, Amount, Faces, Node, Operator, Span, Validator
from paravent.notation.validators import endless, fixed, is_fixed, never_stops, validator

_ = Messages(__file__)

T = TypeVar("T")

_LETTERS = frozenset("kKscfrRaetyuTgopbmiS!")
_CASE = rf"(?:\[[^\]]*\]|(?:{COMPARISON})? *{AMOUNT}) *\{{"
_DROP = r"d(?:([lh]?)([0-9]{1,9})|([lh])(?![^\W\d_]))"
# Other tools' names for an operator. Each must touch its test.
_RENAMED = {"cs": "c", "ro": "r", "rr": "R", "!!": "e", "!": "e"}
_RENAMING = rf"(?:cs|ro|rr)(?=[0-9\[$]|{COMPARISON})|!!?(?=[0-9]|[<>=≤≥])"
_FRENCH_COLOURS = {
    "rouge": "red",
    "vert": "green",
    "bleu": "blue",
    "jaune": "yellow",
    "noir": "black",
    "blanc": "white",
    "gris": "gray",
    "rose": "pink",
    "marron": "brown",
}


class OperatorParser(Scanner, ABC):
    own = 0  # the number of the instruction being read
    dropping = False  # the next keep was typed as a drop
    repeat_depth = -1  # where a comma ends the innermost `repeat`'s instructions

    @abstractmethod
    def expression(self, carried: bool = False) -> Node:
        """With `carried`, its first operand is not written: it is the value being tested."""

    @abstractmethod
    def starts_operand(self, at: int) -> bool: ...

    def at_word(self) -> bool:
        """Whether a word stands alone here: `sous` is no row of operators."""
        return self.at > self.end and self.depth == 0 and bool(self.sees(r"(?![xX][dDlL])[^\W\d_]{3,}(?= |=|$)"))

    def operated(self, term: Node, start: int, alone: bool) -> Node:
        """The term with its operators. Unless it is tested `alone`, `i` and `S` are left for the arithmetic."""
        operators: list[tuple[Operator, Span]] = []
        dice = isinstance(term, tree.Numbered)
        while self._at_operator(alone, dice, bare=not operators and isinstance(term, tree.Implied)) or (
            self.next == "d" and self._drop(term, operators)
        ):
            at = self.at
            for operator in self._operator(term, operators):
                try:
                    operators.append((_checked(term, operators, operator), (at, self.end)))
                except ParaventError as error:
                    raise self.placed(error, at) from None
                dice = dice and not _ends_pool(operator)
        return tree.Operated(term, tuple(operators), (start, self.end)) if operators else term

    def _at_operator(self, alone: bool, dice: bool, bare: bool) -> bool:
        if self.next == "*":
            return self._opens(dice)
        return self.next in _LETTERS and (alone or self.next not in "iS") and (bare or not self.at_word())

    def _opens(self, dice: bool) -> bool:
        """Whether this `*` opens the dice. Before a sign, anything but dice is multiplied."""
        if self.text.startswith("**", self.at):
            return False
        after = len(self.text) - len(self.text[self.at + 1 :].lstrip(" "))
        return dice if self.text.startswith(("-", "+"), after) else not self.starts_operand(after)

    def _suffix(self, letters: str) -> str:
        letter = self.next
        return letter if self.at == self.end and letter and letter in letters and self.sign(letter) else ""

    def _drop(self, term: Node, earlier: Sequence[tuple[Operator, Span]]) -> bool:
        """Respell `d1`, `dl1` or `dh1` as the keep that it comes to, if one is next."""
        found = self.sees(_DROP) if isinstance(term, tree.Numbered | tree.Made) else None
        if not found:
            return False
        size, many = pool_size(term, earlier), int(found[2] or 1)
        if not many or (size is not None and many >= size):
            message = _("“{word}” drops dice: it must drop some, and leave some.", word=found[0])
            raise ParaventError(Code.RANGE, message, found.span(), self.line)
        keep = "kl" if "h" in (found[1], found[3]) else "k"
        self.respell(self.at, found.end(), f"{keep}{(size or 0) - many}")
        self.dropping = True
        return True

    def _keep(self, size: int | None) -> tree.Keep:
        """`kh` and `kl` with no number keep one. On two dice, all but one is one, so a `-` there is arithmetic."""
        suffix, dropping, self.dropping = self._suffix("lh"), self.dropping, False
        end = self.end
        subtracts = self.next == "-" and (size == 2 or self.sees(r"- *[0-9]+[dD][0-9%]"))
        if suffix and not dropping and (subtracts or not self.sees(AMOUNT)):
            self.respell(end, end, "1")
        elif self.next == "-" and not dropping:
            self.clashes.append(tree.Clash("keep", (end, end), "1"))
        return tree.Keep(self.signed(), suffix == "l")

    def _operator(self, term: Node, earlier: Sequence[tuple[Operator, Span]]) -> tuple[Operator, ...]:
        if self.next in "cr!" and (found := self.sees(_RENAMING)):
            self.respell(self.at, found.end(), _RENAMED[found[0]])
        letter = self.next
        self.move(self.at + 1)
        match letter:
            case "k":
                return (self._keep(pool_size(term, earlier)),)
            case "K":
                lowest = bool(self._suffix("l"))
                return Again(None, True, None), tree.Keep(self.signed(), lowest)
            case "!" | "*":
                return (Again(None, True, None),)
            case "r" | "R" | "a":
                return (Again(self.validator(), letter == "a", None if letter == "R" else 1),)
            case "e":
                most = None
                if self.next == "(":
                    self.open("(")
                    most = self.expression()
                    self.close(")")
                return (Again(self.validator(), True, most),)
            case "c" | "f":
                return (tree.Sift(self.validator(), letter == "c"),)
            case "s":
                return (tree.Bare("s" + self._suffix("l")),)
            case "g":
                shown = bool(self._suffix("s"))
                return (tree.Groups(self.signed(), shown),)
            case "T":
                return (tree.Transform(*self._cases(self.signed)),)
            case "S":
                first_only = self.sign("^")
                return (tree.Switch(*self._cases(self.wording), first_only),)
            case "i":
                return (self._if(),)
            case "o":
                return (self._sets(),)
            case "p":
                return (self._paint(),)
        return (tree.Bare(letter),)

    def _braced(self, read: Callable[[], T]) -> T:
        self.open("{")
        inside = read()
        self.close("}")
        return inside

    def _cases(self, read: Callable[[], T]) -> tuple[tuple[tuple[Validator, T], ...], T | None]:
        cases = [(self.validator(), self._braced(read))]
        while self.sees(_CASE):
            cases.append((self.validator(), self._braced(read)))
        return tuple(cases), self._braced(read) if self.next == "{" else None

    def _if(self) -> tree.If:
        start = self.at
        test = self.validator(self.take("[?*.:]"))
        outer, self.known = self.known, self.own
        then = self._braced(self._branch)
        otherwise = self._braced(self._branch) if self.next == "{" else None
        self.known = outer
        return tree.If(test, then, otherwise, self.end - start)

    def _branch(self) -> Node:
        continues = self.next in _LETTERS or self.next in tuple("+-*xX×/÷|")
        return self.expression(carried=continues and not self.starts_operand(self.at))

    def _sets(self) -> tree.Sets:
        size, test = self.amount(), None
        ends_repeat = self.depth == self.repeat_depth and self.sees(rf", *{AMOUNT} *\+? *\)")
        if self.next == "[":
            test = self.validator()
        elif size is not None and not ends_repeat and self.sign(","):
            test = validator((tree.Test("&", "", ">=", self.signed()),))
        follows = (self.next in _LETTERS or self.next in tuple("+-*xX×/÷|")) and not self.at_word()
        return tree.Sets(1 if size is None else size, test, follows and not self.sees(r"--[^\W\d_]{2}"))

    def _paint(self) -> tree.Paint:
        self.expect("[")
        colours: list[tuple[Amount, str]] = []
        while not colours or self.sign(","):
            many = self.signed()
            self.expect(":")
            colour = fold(self.take(r"(?:#(?:[0-9a-fA-F]{3}){1,2}|[a-zA-Z]{3,20})\b"))
            if not colour:
                raise self.wanted(_("a colour, like red or #00aa00"))
            if len(colour) == 4 and colour[0] == "#":
                colour = "#" + "".join(digit * 2 for digit in colour[1:])
            colours.append((many, _FRENCH_COLOURS.get(colour, colour)))
        self.expect("]")
        return tree.Paint(tuple(colours))


def pool_size(term: Node, operators: Sequence[tuple[Operator, Span]]) -> int | None:
    """How many dice are left after these operators, when that is sure."""
    size = len(term.items) if isinstance(term, tree.Made) else term.many if isinstance(term, tree.Numbered) else None
    if not isinstance(size, int) or len(operators) > 20:
        return None
    for operator, _at in operators:
        if isinstance(operator, tree.Keep) and isinstance(operator.many, int):
            size = operator.many + (size if operator.many < 0 else 0)
        elif not (isinstance(operator, Again | tree.Paint | tree.Transform) or operator in (("s",), ("sl",), ("t",))):
            return None
    return size


def _ends_pool(operator: Operator) -> bool:
    return isinstance(operator, tree.Groups | tree.Switch) or (isinstance(operator, tree.Sift) and operator.counts)


def _checked(term: Node, earlier: list[tuple[Operator, Span]], operator: Operator) -> Operator:
    """Refuse now, before anything is rolled, what is sure to fail or could never end."""
    no_pool = _ends_pool(earlier[-1][0]) if earlier else isinstance(term, int | tree.Named | tree.Chain | tree.Text)
    if no_pool and not isinstance(operator, tree.If | tree.Switch):
        raise needs_pool()
    if not isinstance(term, tree.Numbered) or not isinstance(term.faces, Faces) or len(earlier) > 20:
        return operator
    before = [operator for operator, _at in earlier]
    if any(isinstance(other, tree.If | tree.Sets) or other in (("b",), ("m",)) for other in before):
        return operator  # these may bring other dice into the pool
    many = term.many if isinstance(term.many, int) and all(isinstance(other, Again) for other in before) else None
    if isinstance(operator, tree.Keep) and many and isinstance(operator.many, int):
        kept(operator.many, many)
    elif isinstance(operator, tree.Bare) and operator.letter == "t":
        check_doubles(many or 2, {term.faces})
    elif isinstance(operator, Again) and operator.most is None:
        test = operator.validator
        if test is None or test.quick or (is_fixed(test) and many and not before):
            if never_stops(operator, term.faces, fixed, many or 1):
                raise endless()
            return operator._replace(ends=True)
    return operator
