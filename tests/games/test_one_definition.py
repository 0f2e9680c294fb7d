"""A roll's dice and judge are enough to get its exact odds: walking every face gives what `odds` gives."""

from collections import Counter
from fractions import Fraction
from itertools import product

import paravent
from paravent.dice.sources import Source
from tests.reading import read_request


def test_a_dodged_attack_by_every_throw():
    line = "d6 2D+2 vs 5 dodge 2D dodge-rule half"
    roll = read_request(line)
    hits = sum(roll.make(Source(typed=faces)).verdict.outcome.success for faces in product(range(1, 7), repeat=4))
    assert paravent.odds(line).success == Fraction(hits, 6**4)


def test_a_fish8_test_by_every_throw():
    line = "fish8 2 vs 4"
    roll, chances = read_request(line), Counter()

    def walk(faces):
        # Three 8s score 9, which is twice the difficulty whatever follows: end the chains there.
        for ending in ([], [1], [1, 1]) if faces.count(8) >= 3 else ([],):
            try:
                chances[roll.make(Source(typed=faces + ending)).verdict.outcome.code] += Fraction(1, 8 ** len(faces))
                return
            except paravent.ParaventError:
                pass
        for face in range(1, 9):
            walk([*faces, face])

    walk([])
    assert sum(chances.values()) == 1
    assert dict(paravent.odds(line).outcomes) == dict(chances)
