"""Exact odds against icepool and dyce.

Each figure is the CPU time of one question, in a fresh process, so nothing is cached from the same question; the best
of a few such processes is kept. Imports and start-up are left out on every side: a process first answers a small
question of the same form. For Fish8 that is one roll with other bonus dice, so the table reuses none of its work.
paravent starts from the text of the line. The peers get their dice written in Python, with explosions cut at the
shallowest depth that leaves the answer exact, and build each Fish8 pool once for its whole row. All three must give
the same fractions. The Fish8 table is the 64 chances of success. The ratio is to the faster peer; a peer still working
after 20 seconds counts as 20 seconds.

Run: python benchmarks/odds.py
"""

import json
import resource
import subprocess
import sys
import time
import warnings
from fractions import Fraction

PATIENCE = 20
EIGHT = range(1, 9)
SCORES = (0, 0, 0, 1, 1, 1, 2)

# name: (label, the least ratio, kind, the question, a small one of the same form)
WORK = {
    "study": ("Fish8's 8 × 8 table, as one study", 3, "fish8", (EIGHT, 3), ((1,), 1)),
    "calls": ("The same, as 64 calls of `paravent.odds`", 1, "fish8", (EIGHT, 3), ((1,), 1)),
    "100d6": ("`100d6 vs 380`", 30, "plain", (100, 6, 380), (3, 4, 7)),
    "1000d6": ("`1000d6 vs 3600`", 300, "plain", (1000, 6, 3600), (3, 4, 7)),
    "open": ("`20d6* vs 120`", 15, "open", (20, 6, 120), (3, 4, 7)),
    "keep": ("`100d20k50 vs 780`", 100, "keep", (100, 20, 50, 780), (3, 4, 2, 5)),
}


def ours(name):
    from functools import partial

    import paravent
    from paravent.analysis import study
    from paravent.base.reader import Reader
    from paravent.lines.request import Setting, read_request
    from paravent.systems import INSTALLED

    list(study.studies_of(INSTALLED))  # imports the games

    def fish8(sizes, chain):
        options = "always-roll" + ("" if chain == 3 else f" chain {chain}")
        if name == "study" and len(sizes) > 1:
            resolve = partial(read_request, setting=Setting(INSTALLED))
            rows = study.answer(Reader(f"aptitudes {options}"), resolve, INSTALLED).rows
            return [row[str(vs)] for row in rows for vs in sizes]
        return [paravent.odds(f"fish8 {dice} vs {vs} {options}").success for dice in sizes for vs in sizes]

    return {
        "fish8": fish8,
        "plain": lambda dice, sides, vs: [paravent.odds(f"{dice}d{sides} vs {vs}").success],
        "open": lambda dice, sides, vs: [paravent.odds(f"{dice}d{sides}* vs {vs}").success],
        "keep": lambda dice, sides, kept, vs: [paravent.odds(f"{dice}d{sides}k{kept} vs {vs}").success],
    }


def depth(dice, sides, vs):
    """One die that explodes this often, and then shows its highest face, already reaches the target."""
    return max(0, -(-(vs - dice + 1) // sides) - 1)


def bonus_dice(sizes, chain):
    """After this many, a Fish8 die's score reaches every difficulty."""
    return max(1, -(-(max(sizes) - 3) // chain))


def icepool_(_name):
    from icepool import Die, d

    def fish8(sizes, chain):
        die = Die([*SCORES, 3 + Die([0] * 7 + [chain]).explode(depth=bonus_dice(sizes, chain) - 1)])
        return [pool.probability(">=", vs) for pool in (dice @ die for dice in sizes) for vs in sizes]

    return {
        "fish8": fish8,
        "plain": lambda dice, sides, vs: [(dice @ d(sides)).probability(">=", vs)],
        "open": lambda dice, sides, vs: [(dice @ d(sides).explode(depth=depth(dice, sides, vs))).probability(">=", vs)],
        "keep": lambda dice, sides, kept, vs: [d(sides).highest(dice, kept).probability(">=", vs)],
    }


def dyce_(_name):
    from dyce import H, P, expand, explode_n

    def tail(distribution, vs):
        return Fraction(sum(ways for total, ways in distribution.items() if total >= vs), distribution.total)

    def fish8(sizes, chain):
        bonus = explode_n(H({0: 7, chain: 1}), n=bonus_dice(sizes, chain) - 1)
        die = expand(lambda roll: 3 + bonus if roll.outcome == 8 else SCORES[roll.outcome - 1], H(8))
        return [tail(pool, vs) for pool in (dice @ die for dice in sizes) for vs in sizes]

    def opened(dice, sides, vs):
        deep = depth(dice, sides, vs)
        faces = {n * sides + face: sides ** (deep - n) for n in range(deep + 1) for face in range(1, sides)}
        return [tail(dice @ H(faces | {(deep + 1) * sides: 1}), vs)]

    return {
        "fish8": fish8,
        "plain": lambda dice, sides, vs: [tail(dice @ H(sides), vs)],
        "open": opened,
        "keep": lambda dice, sides, kept, vs: [tail((dice @ P(sides)).at(slice(-kept, None)), vs)],
    }


SIDES = {"paravent": ours, "icepool": icepool_, "dyce": dyce_}


def measure(side, name):
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    _label, _target, kind, question, small = WORK[name]
    ask = SIDES[side](name)[kind]
    ask(*small)
    start = time.process_time()
    answers = ask(*question)
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1024)
    print(json.dumps([seconds, megabytes, [f"{one.numerator:x}/{one.denominator:x}" for one in answers]]))


def best(side, name):
    """(seconds, megabytes, answers)"""
    runs = []
    while len(runs) < 7 and sum(run[0] for run in runs) < 1:
        try:
            done = subprocess.run(
                [sys.executable, __file__, side, name], stdout=subprocess.PIPE, timeout=PATIENCE, check=True
            )
        except subprocess.TimeoutExpired:
            return PATIENCE, None, None
        runs.append(json.loads(done.stdout))
    return min(runs)


def main(names):
    print("| Work | paravent, ms | Faster peer, ms | Times faster | Target | Memory, MB (under 200) |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in names:
        label, target, *_question = WORK[name]
        seconds, megabytes, answers = best("paravent", name)
        peers = {side: best(side, name) for side in ("icepool", "dyce")}
        assert all(theirs[2] in (None, answers) for theirs in peers.values()), f"{name}: the answers differ"
        peer = min(peers, key=lambda side: peers[side][0])
        ratio = peers[peer][0] / seconds
        verdict = "" if ratio >= target else " (missed)"
        cells = (f"{1000 * seconds:.2f}", f"{1000 * peers[peer][0]:.1f} ({peer})", f"{ratio:.1f}{verdict}", target)
        print(f"| {label} | {' | '.join(map(str, cells))} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] and sys.argv[1] in SIDES:
        measure(*sys.argv[1:])
    else:
        main(sys.argv[1:] or WORK)
