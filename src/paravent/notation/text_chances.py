"""The chances of a line that answers with one of several texts."""

from fractions import Fraction

from paravent.dice.sources import Source
from paravent.notation import tree
from paravent.notation.arithmetic import decimal
from paravent.notation.distribution import distribution_of
from paravent.notation.enumeration import chances_of
from paravent.notation.evaluate import evaluate
from paravent.notation.run import Run
from paravent.notation.texts import spoken
from paravent.notation.tree import Expression, Node, Number
from paravent.notation.validators import on_pool

MOST_TEXTS = 100  # past this, they are a number put in words rather than a choice among texts


def has_text(expression: Expression) -> bool:
    return any(
        isinstance(part, tree.Text | tree.Picks) or (isinstance(part, tree.Sets) and not part.as_pool)
        for part in tree.within(expression.instructions)
    )


def picks_text(expression: Expression) -> bool:
    """Whether the dice choose among its texts, none of which quotes a number."""
    return any(
        isinstance(part, tree.Picks) or (isinstance(part, tree.If | tree.Switch) and _has_fixed_texts(part))
        for part in tree.within(expression.instructions)
    )


def _has_fixed_texts(operator: tree.If | tree.Switch) -> bool:
    texts = [part for part in tree.within(operator) if isinstance(part, tree.Text)]
    return bool(texts) and not any(text.speaks for text in texts)


def _said(total: "Number | None", values: "list[Number | str]", run: Run) -> str:
    texts = spoken(values, run) or [value for value in values if isinstance(value, str)]
    return " ".join(texts) if texts else decimal(total or 0)


def text_of(expression: Expression, source: Source) -> "tuple[Number | None, str]":
    """The total of one roll, and what it answers."""
    rolled = evaluate(expression, source)
    return rolled[0], _said(*rolled)


def text_chances(expression: Expression) -> dict[str, Fraction]:
    """Exact, and empty if the texts are too many. Raises `OutOfReach`."""
    texts: list[str] = []
    numbered = _numbered(_inlined(expression.instructions), texts)
    at = expression.instructions[0].at
    places = numbered and distribution_of(expression._replace(instructions=(tree.Instruction(numbered, at),)))
    if places:
        found = {text: places.chance(place) for place, text in enumerate(texts)}
        return {text: chance for text, chance in found.items() if chance}
    found = chances_of(expression.instructions, _said, in_order=_tells_each_die(expression))
    return found if len(found) <= MOST_TEXTS else {}


def _tells_each_die(expression: Expression) -> bool:
    """Whether the order of the dice may show in the text."""
    return any(
        isinstance(part, tree.Picks | tree.Switch)
        or (isinstance(part, tree.If) and not on_pool(part.validator))
        or (isinstance(part, tree.Hole) and (part.sign == "@" or part[:2] == ("%", 2)))
        for part in tree.within(expression.instructions)
    )


def _inlined(instructions: tuple[tree.Instruction, ...]) -> Node | None:
    """The line as one instruction: `2d6;$1i:…` is `2d6i:…`."""
    nodes: list[Node] = [instruction.node for instruction in instructions]
    match nodes:
        case [only]:
            return only
        case [first, tree.Operated(term=tree.Earlier(number=1)) as second]:
            return second._replace(term=first)
    return None


def _numbered(node: Node | None, texts: list[str]) -> Node | None:
    """Tests of one total that end in fixed texts, as tests that end in their places among `texts`."""
    if not isinstance(node, tree.Operated) or not isinstance(last := node.operators[-1][0], tree.If):
        return None
    branches: list[Node | None] = []
    for branch in (last.then, last.otherwise):
        if isinstance(branch, tree.Text) and not branch.speaks:
            text = "".join(map(str, branch.parts))
            texts += [text] * (text not in texts)
            branches.append(texts.index(text))
        else:
            branches.append(_numbered(branch, texts))
    before = (node.term, node.operators[:-1], last.validator)
    odd = any(isinstance(part, tree.Text | tree.Picks | tree.Earlier | tree.Sets) for part in tree.within(before))
    if odd or None in branches or last.validator.mode != ":":
        return None
    tested = last._replace(then=branches[0], otherwise=branches[1])
    return node._replace(operators=(*node.operators[:-1], (tested, node.operators[-1][1])))
