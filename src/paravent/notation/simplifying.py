"""Rewrites a pool's operators into equivalent ones that have a closed form."""

from collections.abc import Iterator, Sequence

from paravent.notation import tree
from paravent.notation.pool_distributions import Rolls, places_kept
from paravent.notation.tree import Again, Faces, Keep, Operator
from paravent.notation.validators import validator

SORTS = (tree.Bare("s"), tree.Bare("sl"))

_FOR_ONE = {"*": "", ".": "", ":": "?"}  # what each mark comes to, for the latest roll of a single die


def simplified(many: int, faces: Faces, operators: Sequence[Operator]) -> list[Operator]:
    """A sort becomes a keep of all the dice, and what can change no chance goes."""
    steps = list(_sized(many, operators))
    if faces.sides <= 1000 and sum(isinstance(step, Again) for step, _sorts in steps) > 1:
        steps = list(_live(Rolls(faces, None), steps))
    # A sort only settles the ties of a later keep, between dice that were rolled again since and not alike.
    adding = any(isinstance(step, Again) and step.adds for step, _sorts in steps)
    acting: list[Operator] = []
    drops = matters = False
    for step, sorts in reversed(steps):
        if matters or not sorts:
            acting.append(step)
        drops |= isinstance(step, Keep) and not sorts
        matters |= adding and drops and isinstance(step, Again)
    return acting[::-1]


def _sized(size: int, operators: Sequence[Operator]) -> Iterator[tuple[Operator, bool]]:
    """Each operator as it is for the dice that are left, and whether all that it does is to sort them."""
    for operator in operators:
        if operator in SORTS:
            yield Keep(size, operator == SORTS[1]), True
        elif isinstance(operator, Keep):
            before, size = size, len(places_kept(size, [operator]))
            yield operator, size == before
        elif isinstance(operator, Again) and operator.validator and size == 1:
            tests = (test._replace(mode=_FOR_ONE.get(test.mode, test.mode)) for test in operator.validator.tests)
            yield operator._replace(validator=validator(tuple(tests))), False
        elif not isinstance(operator, tree.Paint):
            yield operator, False


def _live(rolls: Rolls, steps: Sequence[tuple[Operator, bool]]) -> Iterator[tuple[Operator, bool]]:
    """Less those that no die can pass, like the second explosion of `K2K1`."""
    faces = latest = set(rolls.fresh)
    for step, sorts in steps:
        if isinstance(step, Again) and step.most in (None, 1):
            passing = set(rolls.passing(step))
            if not latest & passing:
                continue
            latest = (step.most is None and faces - passing) or faces
        elif not isinstance(step, Keep):
            latest = faces
        yield step, sorts
