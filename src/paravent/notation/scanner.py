"""The parser's scanner: reads numbers, validators, lists and texts."""

import re
from collections.abc import Callable

from paravent.base import limits
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import PLAIN, shortened
from paravent.notation.arithmetic import DIGITS, by_zero, too_large
from paravent.notation.tree import Amount, Clash, Earlier, Hole, Span, Test, Text, Validator
from paravent.notation.validators import validator

_ = Messages(__file__)

Variable = Callable[[str], int | None]

# Read in the line as it was typed, so that a text may hold quotes of another kind.
QUOTED = r'"(?:[^"\\]|\\.)*"|["“”„‟](?:[^"“”„‟\\]|\\.)*["“”„‟]|«(?:[^»\\]|\\.)*»'
AMOUNT = r"(?:-? *[0-9]+|\$[0-9]+|\$\{[^{}]*\})"
COMPARISON = "[<>!]=|[<>=≤≥≠]"
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!="}
_IN_TEXT = r"\\(.)|([$@])([0-9]+)(?:\[([0-9]+)\])?(?:\{([0-9]+)\})?|%([123])"


class Scanner:
    """Patterns are compiled on first use: a plain roll needs few of them."""

    def __init__(self, reader: Reader, variable: Variable | None) -> None:
        self.line = reader.line
        self.text = reader.text
        self.at = self.end = reader.at  # `end` is where the last token ended, before any spaces
        self.variable = variable
        self.variables: list[tuple[str, int, Span]] = []
        self.clashes: list[Clash] = []
        self.depth = 0
        self.known = 0  # the highest `$n` that can name an instruction here

    @property
    def next(self) -> str:
        return self.text[self.at : self.at + 1]

    def move(self, to: int) -> None:
        self.at = self.end = to
        while self.text.startswith(" ", self.at):
            self.at += 1

    def respell(self, start: int, end: int, plain: str) -> None:
        """Put the plain spelling in place of another tool's form, and go back to read it.

        So both give the same tree, and the answer shows what was understood.
        """
        self.line = self.line[:start] + plain + self.line[end:]
        self.text = self.text[:start] + plain.translate(PLAIN) + self.text[end:]
        self.variables = [variable for variable in self.variables if variable[2][0] < start]
        self.clashes = [clash for clash in self.clashes if clash.at[0] < start]
        self.move(start)

    def sign(self, sign: str) -> bool:
        found = self.text.startswith(sign, self.at)
        if found:
            self.move(self.at + len(sign))
        return found

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern: str) -> str:
        found = self.sees(pattern)
        if found and found[0]:
            self.move(found.end())
        return found[0] if found else ""

    def error(self, code: Code, message: str, start: int | None = None) -> ParaventError:
        """An error that points at the next character, or at all that was read since `start`."""
        at = (self.at, self.at + 1) if start is None else (start, max(self.end, start + 1))
        return ParaventError(code, message, at, self.line)

    def placed(self, error: ParaventError, start: int) -> ParaventError:
        return self.error(error.code, error.message, start)

    def wanted(self, what: str) -> ParaventError:
        if not self.next:
            return self.error(Code.MISSING, _("The line ends where it needs {what}.", what=what), self.end)
        found = self.sees(r"[^\W\d_]+|[0-9]+|.")
        word = self.line[self.at : found.end() if found else None]
        message = _("“{word}” stands where the line needs {what}.", word=shortened(word), what=what)
        return ParaventError(Code.SYNTAX, message, (self.at, self.at + len(word)), self.line)

    def expect(self, sign: str) -> None:
        if not self.sign(sign):
            raise self.wanted(_("“{sign}”", sign=sign))

    def open(self, sign: str) -> None:
        if self.depth == limits.NESTING:
            raise self.error(Code.LIMIT, _("Brackets may be nested at most {most} deep.", most=limits.NESTING))
        self.expect(sign)
        self.depth += 1

    def close(self, sign: str) -> None:
        self.expect(sign)
        self.depth -= 1

    def whole(self, digits: str, start: int) -> int:
        if len(digits) > DIGITS:
            raise self.placed(too_large(), start)
        return int(digits)

    def amount(self) -> Amount | None:
        """A whole number with no sign, `$n` or `${name}`."""
        start = self.at
        if digits := self.take("[0-9]+"):
            if self.text.startswith(".", self.end) and self.take(r"\.[0-9]+"):
                raise self.error(Code.SYNTAX, _("Numbers are whole. Write a fraction as a division, like 5/2."), start)
            return self.whole(digits, start)
        if self.next != "$":
            return None
        if typed := self.take(r"\$[0-9]+"):
            number = self.whole(typed[1:], start)
            if not 1 <= number <= self.known:
                raise self.placed(no_earlier(number), start)
            return Earlier(number, (start, self.end))
        if not self.take(r"\$\{ *[^{} ][^{}]*\}"):
            raise self.error(Code.SYNTAX, _("Write $1 for an earlier result, or ${name} for a trait."))
        name = self.line[start + 2 : self.end - 1].strip()
        try:
            value = self.variable(name) if self.variable else None
        except ParaventError as error:
            raise self.placed(error, start) from None
        if value is None:
            raise self.error(Code.NOT_FOUND, _("Nothing here is named “{name}”.", name=shortened(name)), start)
        self.variables.append((name, value, (start, self.end)))
        return value

    def signed(self) -> Amount:
        start = self.at
        if self.next == "-" and (typed := self.take("- *[0-9]+")):
            return -self.whole(typed.lstrip("- "), start)
        amount = self.amount()
        if amount is None:
            raise self.wanted(_("a whole number"))
        return amount

    def range_from(self, low: Amount, start: int) -> Amount:
        high = self.signed()
        if isinstance(low, int) and isinstance(high, int) and low > high:
            raise self.error(Code.RANGE, _("A range goes from its lowest number to its highest."), start)
        return high

    def validator(self, mode: str = "") -> Validator:
        if not self.sign("["):
            if not self.next.isdecimal() and not self.sees(f"{COMPARISON}|{AMOUNT}"):
                raise self.wanted(_("a test, like 6 or [>4]"))
            return validator((self._comparison("&", ""),), mode)
        tests = [self._test("&")]
        while join := self.take("[&|^]"):
            tests.append(self._test(join))
        if self.sees(r"- *[0-9]+ *\]"):
            raise self.error(Code.SYNTAX, _("Write a range with two dots, like [8..10]."))
        self.expect("]")
        return validator(tuple(tests), mode)

    def _test(self, join: str) -> Test:
        mode = self.take("[?*.:]")
        start = self.at
        if self.sign("%"):
            modulus = self.signed()
            if modulus == 0:
                raise self.placed(by_zero(), start)
            if not self.sees(COMPARISON):
                raise self.wanted(_("a comparison, like =0"))
            return self._comparison(join, mode)._replace(modulus=modulus)
        compared = self.sees(COMPARISON)
        test = self._comparison(join, mode)
        if not compared and self.sign(".."):
            return test._replace(sign="..", high=self.range_from(test.number, start))
        return test

    def _comparison(self, join: str, mode: str) -> Test:
        sign = "=" if self.next.isdecimal() else self.take(COMPARISON) or "="
        return Test(join, mode, _SIGNS.get(sign, sign), self.signed())

    def quoted(self) -> Span:
        """Read a text, and give the place of what is between its quotes."""
        if self.next != '"':
            raise self.wanted(_("a text in quotes"))
        found = re.compile(QUOTED).match(self.line, self.at)
        if not found:
            raise self.error(Code.SYNTAX, _("This quote is never closed."))
        self.move(found.end())
        start, end = found.start() + 1, found.end() - 1
        if found[0][0] == "«":  # the spaces that French puts inside them belong to the quotes
            inside = self.text[start:end]
            start += len(inside) - len(inside.lstrip())
            end = start + len(inside.strip())
        return start, end

    def wording(self) -> Text:
        start, end = self.quoted()
        parts: list[str | Hole] = []
        for found in re.compile(_IN_TEXT).finditer(self.line, start, end):
            parts.append(self.line[start : found.start()])
            start = found.end()
            escaped, sign, number, part, width, summary = found.groups()
            if escaped:
                parts.append("\n" if escaped == "n" else escaped if escaped in '"“”»' else found[0])
            elif summary:
                parts.append(Hole("%", int(summary), None, 0, found.span()))
            elif sign == "@":
                start = found.end(3)
                parts.append(Hole(sign, self.whole(number, found.start()), None, 0, (found.start(), start)))
            else:
                number, index, width = (self.whole(digits or "0", found.start()) for digits in (number, part, width))
                parts.append(Hole(sign, number, index if part else None, width, found.span()))
        parts.append(self.line[start:end])
        return Text(tuple(filter(None, parts)), any(isinstance(part, Hole) for part in parts))

    def items(self) -> list[tuple[str, int]]:
        """The items of a list, each with its weight."""
        self.expect("[")
        items = [self._item()]
        while self.sign(","):
            items.append(self._item())
        self.expect("]")
        return items

    def _item(self) -> tuple[str, int]:
        start = self.at
        if self.next == '"' and self.sees(r'"[^"]*" *[\[\],]'):
            item = self.line[slice(*self.quoted())]
        elif typed := self.take(r"[^\[\],]+").rstrip():
            item = self.line[start : start + len(typed)]
        else:
            raise self.wanted(_("an item"))
        start = self.at
        if not self.sign("["):
            return item, 1
        weight = low = self.signed()
        if self.sign(".."):
            high = self.range_from(low, start)
            weight = high - low + 1 if isinstance(low, int) and isinstance(high, int) else 0
        self.expect("]")
        if not isinstance(weight, int) or not 1 <= weight <= limits.NUMBER:
            raise self.error(Code.RANGE, _("A weight is a whole number from 1 to {most}.", most=limits.NUMBER), start)
        return item, weight


def no_earlier(number: int) -> ParaventError:
    return ParaventError(Code.NOT_FOUND, _("${number} names no earlier instruction.", number=shortened(str(number))))


def with_values(reader: Reader, variable: Variable | None) -> Reader:
    """A reader at the same place, with the number of each later `${name}` in its place."""
    scanner, line = Scanner(reader, variable), reader.line[: reader.at]
    start = reader.at
    while (found := reader.text.find("${", start)) >= 0:
        scanner.move(found)
        line += reader.line[start:found] + str(scanner.amount())
        start = scanner.end
    return Reader(line + reader.line[start:], reader.at)
