"""Parses an expression into a tree, by recursive descent."""

import re
from collections.abc import Callable

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word, fold, shortened, unknown_word
from paravent.dice.pools import Die
from paravent.dice.sources import Source
from paravent.notation import tree
from paravent.notation.evaluate import evaluate
from paravent.notation.operator_parser import OperatorParser
from paravent.notation.scanner import Variable
from paravent.notation.throwing import check_count, ranged
from paravent.notation.tree import Amount, Faces, Node

_ = Messages(__file__)

NamedDice = Callable[[str], Die | None]

REPEAT = Word("repeat", "répète", "répéter")
MAX, MIN = Word("max"), Word("min")
FUNCTIONS = (
    REPEAT,
    Word("floor", "plancher"),
    Word("ceil", "plafond"),
    Word("round", "arrondi", "arrondir"),
    Word("abs"),
    MAX,
    MIN,
)

_LETTERS = r"[^\W\d_]+"
_LIST = r"(?i)l(?:un?|nu?)? *(?=\[)"
_FATE = "(?i:fate|fudge)"
_DIGITS = r"(?i:dd)([2-9]{2,3})(?![0-9])"  # a die for each digit
BORROWED_DIE = rf"[wW][0-9%]|[dD](?:\(|{_FATE})|{_DIGITS}"  # how other tools' dice start, when they have no count
_ARITHMETIC = (tree.Chain, tree.Power, tree.Rounded)
_PRODUCTS = {"*": "*", "x": "*", "X": "*", "×": "*", "/": "/", "÷": "/", "|": "|"}


def parse(reader: Reader, variable: Variable | None = None, named: NamedDice | None = None) -> tree.Expression:
    """Read an expression, up to the end of the line or to a word that stands alone.

    `variable` gives the value of a `${name}`, and `named` the die that letters stand for after `d`.
    The reader's line is left with the plain spelling of any form from another tool.
    """
    parser = _Parser(reader, variable)
    parser.named = named
    instructions = parser.instructions()
    if parser.next and not (parser.at > parser.end and parser.sees(rf"-{{0,2}}{_LETTERS}")):
        raise parser.stray()
    reader.line, reader.text = parser.line, parser.text
    reader.move(parser.at)
    return tree.Expression(instructions, reader.line, tuple(parser.variables), parser.has_dice, tuple(parser.clashes))


class _Parser(OperatorParser):
    named: NamedDice | None = None
    has_dice = False

    def instructions(self) -> tuple[tree.Instruction, ...]:
        outer = self.known, self.own
        read: list[tree.Instruction] = []
        while not read or self.sign(";"):
            self.known, self.own, start = len(read), len(read) + 1, self.at
            read.append(tree.Instruction(self.expression(), (start, self.end)))
        self.known, self.own = outer
        return tuple(read)

    def expression(self, carried: bool = False) -> Node:
        stages = [self._sum(carried)]
        while self.next in ("i", "S") and not self.at_word():
            stages.append(self._sum(carried=True))
        return tree.Stages(tuple(stages)) if len(stages) > 1 else stages[0]

    def _sum(self, carried: bool) -> Node:
        start = self.at
        first, rest = self._unsigned(carried), []
        while (sign := self.next) in ("+", "-") and not (sign == "-" and self._at_option()):
            self.sign(sign)
            rest.append((sign, self._unsigned()))
        return tree.Chain(first, tuple(rest), (start, self.end)) if rest else first

    def _unsigned(self, carried: bool = False) -> Node:
        """A product, less the `+` that a sheet writes before a bonus: `1d12++1d4`."""
        if self.next == "+" and not carried and (plus := self.sees(r"\+ *")):
            self.respell(self.at, plus.end(), "")
        return self._product(carried)

    def _at_option(self) -> bool:
        """Whether the dash starts `--vs 5`, which a phone turns into one long dash."""
        found = self.at > self.end and self.sees(rf"--?({_LETTERS})(?= |=|$)")
        return bool(found and not self.starts_operand(found.start(1)))

    def _product(self, carried: bool = False) -> Node:
        start = self.at
        first = self._power(carried)
        rest: list[tuple[str, Node]] = []
        while self.next in _PRODUCTS and not self.at_word():
            sign = _PRODUCTS[self.next]
            if self.next == "x" and not rest:
                self._note_explosion(first)
            self.move(self.at + 1)
            rest.append((sign, self._power()))
        return tree.Chain(first, tuple(rest), (start, self.end)) if rest else first

    def _note_explosion(self, term: Node) -> None:
        """In Foundry, `5d10x10` and `1d6x-1` explode."""
        faces = term.faces if self.at == self.end and isinstance(term, tree.Numbered) else None
        if isinstance(faces, Faces) and (found := self.sees(rf"x(?:(-)|{faces.highest}(?![0-9dD]))")):
            self.clashes.append(tree.Clash("explode", (self.at, self.at + 1), "!" if found[1] else "e"))

    def _power(self, carried: bool = False) -> Node:
        start = self.at
        terms: list[tuple[int, Node]] = []
        signed = False
        while not terms or self.sign("**"):
            sign = 1
            while not carried and self.sign("-"):
                sign, signed = -sign, True
            terms.append((sign, self._term(carried)))
            carried = False
        sign, first = terms[0]
        if len(terms) == 1 and isinstance(first, int):
            return sign * first
        return tree.Power(tuple(terms), (start, self.end)) if signed or len(terms) > 1 else first

    def _term(self, carried: bool) -> Node:
        start = self.at
        if carried:
            return self.operated(tree.Implied(False, (start, start)), start, alone=True)
        if self.sign("@"):
            first = self.operated(tree.Implied(True, (start, self.end)), start, alone=False)
            if not isinstance(first, tree.Operated):
                raise self.wanted(_("an operator, like c1"))
            return first
        if self.next == '"':
            return self.operated(self.wording(), start, alone=False)
        if not self.next.isdecimal():
            self._respell_term(start)
        if self.next == "[":
            return self.operated(self._made(), start, alone=True)
        many = self._count()
        if dice := self._dice(many, start):
            self.has_dice = True
            return self.operated(dice, start, alone=True)
        if many is not None:
            return self.operated(many, start, alone=False)
        if self.next.isalpha():
            word = self.sees(r"\w+(?:[-']\w+)*" if start == 0 or self.text[start - 1] == " " else r"\w+")
            assert word
            known = FUNCTIONS if self.text[:start].strip() or self.text.startswith("(", word.end()) else ()
            raise unknown_word(word[0], known, word.span(), self.line)
        raise self.wanted(_("dice or a number"))

    def _respell_term(self, start: int) -> None:
        """`{X,X}`, `max(X,X)`, `min(X,X)` and `dd66`."""
        if self.next == "{":
            self.respell(start, *self._set("{", "}"))
        elif self.next in ("m", "M") and (function := self._function(start)):
            self.take(_LETTERS)
            end, pool = self._set("(", ")")
            pool += "k1" if function is MAX else "kl1"
            self.respell(start, end, f"({pool})" if self.at == end and self.next.isalpha() else pool)
        elif self.next in ("d", "D") and (found := self.sees(_DIGITS)) and not self._die("d"):
            dice = [f"1d{sides}*{10**place}".removesuffix("*1") for place, sides in enumerate(found[1][::-1])]
            self.respell(start, found.end(), f"({'+'.join(dice[::-1])})")

    def _set(self, opening: str, closing: str) -> tuple[int, str]:
        """Read two values or more. Give where they end, and the pool that is made of them."""
        start = self.at
        self.open(opening)
        self.expression()
        if self.next != ",":  # of one value, some tools take the total, and others each die
            raise self.wanted(_("“{sign}”", sign=","))
        while self.sign(","):
            self.expression()
        self.close(closing)
        return self.end, f"[{self.line[start + 1 : self.end - 1]}]"

    def _count(self) -> Node | None:
        """What may stand alone, or before dice to say how many."""
        start = self.at
        if self.next == "(":
            self.open("(")
            inner = self.expression()
            self.close(")")
            return inner
        function = self._function(start) if self.next.isalpha() else None
        if function is None:
            return self.amount()
        self.take(_LETTERS)
        self.open("(")
        if function is not REPEAT:
            inner = self.expression()
            self.close(")")
            return tree.Rounded(function.en, inner, (start, self.end))
        outer, self.repeat_depth = self.repeat_depth, self.depth
        instructions = self.instructions()
        self.repeat_depth = outer
        self.expect(",")
        times, summed = self.signed(), self.sign("+")
        self.close(")")
        return tree.Repeat(instructions, times, summed, (start, self.end))

    def _function(self, at: int) -> Word | None:
        found = re.compile(rf"({_LETTERS}) *\(").match(self.text, at)
        return next((word for word in FUNCTIONS if word.matches(found[1])), None) if found else None

    def starts_operand(self, at: int) -> bool:
        first = self.text[at : at + 1]
        if not first.isalpha():
            return bool(first) and first in '0123456789([{$@"'
        if re.compile(BORROWED_DIE).match(self.text, at):
            return True
        if first in "dD":
            found = re.compile(rf".(?:[uU]? *[0-9%$\[]|({_LETTERS}))").match(self.text, at)
            return bool(found and (not found[1] or self._die(found[1])))
        return bool(re.compile(_LIST).match(self.text, at) or self._function(at))

    def _made(self) -> tree.Made:
        start = self.at
        self.open("[")
        items = [self.expression()]
        while self.sign(","):
            items.append(self.expression())
        self.close("]")
        return tree.Made(tuple(items), (start, self.end))

    def _dice(self, many: Node | None, start: int) -> Node | None:
        if self.next in ("w", "W") and self.sees(".[0-9%]") and (many is None or self.at == self.end):
            self.respell(self.at, self.at + 1, "d")  # German, for “Würfel”
        letter = self.next.lower()
        if letter not in ("d", "l"):
            return None
        # `3D` and `3 D` are dice, but a word that starts with that letter is left for the options.
        sure = many is not None and (self.at == self.end or not self.sees(r".\w"))
        if not (sure or self.starts_operand(self.at)):
            return None
        many = 1 if many is None else many
        try:
            dice = self._numbered(many, start) if letter == "d" else self._listed(many, start)
            if dice and isinstance(many, int):
                faces = dice.faces if not isinstance(dice, tree.Named) and dice.unique else None
                check_count(many, faces if isinstance(faces, Faces) else None)
        except ParaventError as error:
            raise error if error.at else self.placed(error, start) from None
        return dice

    def _numbered(self, many: Node, start: int) -> tree.Numbered | tree.Named:
        self.move(self.at + 1)
        unique = self.at == self.end and self.next in ("u", "U") and bool(self.take(r".(?= *[0-9%$\[])"))
        if self.at == self.end and not self.next.isdecimal():
            self._respell_faces()
        low: Amount = 1
        high: Amount | None
        if self.sign("%"):
            high = 100
        elif self.sign("["):
            inside = self.at
            low = self.signed()
            self.expect("..")
            high = self.range_from(low, inside)
            self.expect("]")
        elif (high := self.amount()) is None:
            if self.at == self.end and self.next.isalpha() and not self.sees(r"[xX](?![^\W\d_])"):
                return self._named(many, start)
            high = 6
        faces = ranged(low, high) if isinstance(low, int) and isinstance(high, int) else (low, high)
        if high in (66, 666) and self.text[start : self.end].lower().removeprefix("1") == f"d{high}":
            self.clashes.append(tree.Clash("digits", (start, self.end), f"dd{high}"))
        return tree.Numbered(many, faces, unique, (start, self.end))

    def _respell_faces(self) -> None:
        """`d(8/2)` and `dfate`."""
        start = self.at
        if self.next == "(":
            inner = self._count()
            # The words and spans in a node are plain strings and tuples.
            if any(type(part) not in (str, int, tuple, *_ARITHMETIC) for part in tree.within(inner)):
                raise self.error(Code.SYNTAX, _("To roll the number of sides, roll it first: 1d6;1d$1"), start)
            instruction = tree.Instruction(inner, (start, self.end))
            sides = evaluate(tree.Expression((instruction,), self.line, (), False), Source())[0]
            if not isinstance(sides, int) or sides < 1:
                raise self.error(Code.RANGE, _("A die's number of sides is a whole number, from 1."), start)
            self.respell(start, self.end, str(sides))
        elif (found := self.sees(_FATE)) and not self._die(found[0]):
            self.respell(start, found.end(), "[-1..1]")

    def _die(self, letters: str) -> Die | None:
        return self.named(fold(letters)) if self.named else None

    def _named(self, many: Node, start: int) -> tree.Named:
        at = self.at
        letters = self.take(_LETTERS)
        for length in range(min(len(letters), 20), 0, -1):
            rest = letters[length:]
            if (not rest or rest in ("x", "X", "i", "S")) and (die := self._die(letters[:length])):
                self.move(at + length)
                return tree.Named(many, die, (start, self.end))
        message = _("“d{letters}” is no die. Give its number of sides, like d6.", letters=shortened(letters))
        raise self.error(Code.UNKNOWN_WORD, message, at - 1)

    def _listed(self, many: Node, start: int) -> tree.Numbered | tree.Picks | None:
        letters = self.take(_LIST).lower()
        if not letters:
            return None
        items, weights = zip(*self.items(), strict=True)
        faces = Faces(1, len(items), (), weights if len(set(weights)) > 1 else ())
        plain = [Reader(item).text for item in items]
        if all(re.fullmatch("[-+]?[0-9]+", item) for item in plain):
            numbers = tuple(self.whole(item, start) for item in plain)
            return tree.Numbered(many, faces._replace(items=numbers), "u" in letters, (start, self.end))
        return tree.Picks(many, items, faces, "u" in letters, "" if "n" in letters else ",", (start, self.end))

    def stray(self) -> ParaventError:
        """The error for what is left after a whole expression."""
        if self.next in ")]}":
            return self.error(Code.SYNTAX, _("This “{sign}” closes nothing.", sign=self.next))
        error = self.wanted(_("an operator or a sign"))
        if self.next.isalpha() and self.next.swapcase() in "kscfraeyuogpbmi" and not self.sees(r".[^\W\d_]{2}"):
            advice = _("The case of an operator matters: did you mean “{letter}”?", letter=self.next.swapcase())
            return self.error(Code.SYNTAX, f"{error.message} {advice}")
        return error
