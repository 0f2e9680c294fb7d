"""Exact duels against icepool, and simulations on one core and on two.

Duel: two Fish8 fighters of 100 hit points each. The peer is a memoised recursion on (hit points, hit points, turn) over
the outcome chances that icepool gives, with bonus dice cut at a depth that leaves those chances exact. Both find the
chance of winning and the mean length, and must give the same fractions. Each figure is the best CPU time of a few
runs, with imports left out. The whole line also reads its text, draws its answer, and solves the duel again for each
number of dice that either fighter could hold, which the peer does not.

Simulation: fights of four against four, by the wall clock, helpers' start-up included, each run in a fresh process. The
best of three runs is kept. The usual job is 10,000 fights on two cores. Two cores are compared with one on a job that
is sized to keep one core busy for at least 5 seconds, and both must give the same counts. Memory is the peak of a
process that plays 2,000 fights, against one that plays 40,000.

Against an earlier version: the CPU time of 4,000 fights on one core, less that of 500, which leaves start-up out.
The two versions take turns, and the best of three runs is kept.

Run: python benchmarks/fights.py, or for that row alone: python benchmarks/fights.py against FOLDER_OF_THE_OTHER_VERSION
"""

import json
import os
import resource
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache
from math import ceil
from pathlib import Path

FIRST, SECOND, HP = (4, 5, 3), (3, 4, 5), 100  # aptitude, defence, damage
DUEL = "fish8 {} defence {} damage {} hp {hp} against {} defence {} damage {} hp {hp}".format(*FIRST, *SECOND, hp=HP)
LONG_JOB = 5  # seconds of one core
ENCOUNTERS = {
    "D6": "d6 5D dodge 4D damage 4D strength 3D count 4 against 4D dodge 3D damage 5D strength 3D count 4 edition reup",
    "Fish8": "fish8 4 defence 5 damage 3 hp 12 count 4 against 4 defence 4 damage 4 hp 10 count 4",
}


def encounter(line):
    from paravent.analysis import lineups
    from paravent.base.reader import Reader
    from paravent.systems import INSTALLED

    return lineups.read(Reader(line), INSTALLED, None, {}).encounter


def ours():
    from paravent.analysis import duel, lineups

    solved = duel.solve(lineups.arena(encounter(DUEL)))
    return solved.outcomes["first"], solved.length


def whole_line():
    from paravent.table.session import scratch

    result = scratch().play(f"duel {DUEL}")
    assert result.text
    return result.outcomes["first"], result.rounds


def peer():
    import icepool

    bonus = icepool.Die([0] * 7 + [3]).explode([3], depth=4)
    die = icepool.Die([0, 0, 0, 1, 1, 1, 2, 3 + bonus])

    def blows(attacker, defender):
        (aptitude, _, damage), (_, defence, counter) = attacker, defender

        def blow(score):
            if score >= defence:
                return 2 * damage if score >= 2 * defence else damage if score > defence else (damage + 1) // 2
            return -((counter + 1) // 2 if score == defence - 1 else counter)

        distribution = (aptitude @ die).map(blow)
        return [(max(0, hurt), max(0, -hurt), distribution.probability(hurt)) for hurt in distribution.outcomes()]

    turns = blows(FIRST, SECOND), [(taken, dealt, chance) for dealt, taken, chance in blows(SECOND, FIRST)]

    @cache
    def value(first, second, turn):
        if first <= 0 or second <= 0:
            return int(second <= 0), 0
        wins, length = Fraction(0), Fraction(1)
        for to_second, to_first, chance in turns[turn]:
            later_wins, later_length = value(first - to_first, second - to_second, 1 - turn)
            wins, length = wins + chance * later_wins, length + chance * later_length
        return wins, length

    return value(HP, HP, 0)


def timed(work):
    times = []
    for _run in range(4):
        began = time.process_time()
        answer = work()
        times.append(time.process_time() - began)
    return min(times[1:]), answer


def simulate(name, fights, cores):
    from paravent.analysis import batches

    plan = batches.Plan([encounter(ENCOUNTERS[name])], "1", int(fights))
    began = time.perf_counter()
    (score,), _cut = batches.play(plan, cores=int(cores))
    print(json.dumps([time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, score]))


def fresh(*arguments):
    return json.loads(subprocess.check_output([sys.executable, __file__, *map(str, arguments)]))


def by_cores(name):
    """A number of fights that is a long job, and its seconds on one core and on two."""
    fights, seconds = 5_000, fresh(name, 5_000, 1)[0]
    while True:
        fights = ceil(1.3 * LONG_JOB * fights / seconds / 1000) * 1000
        runs = [[fresh(name, fights, cores) for cores in (1, 2)] for _run in range(3)]
        one, two = map(min, zip(*runs, strict=True))
        assert one[2] == two[2]
        if (seconds := one[0]) >= LONG_JOB:
            return fights, seconds, two[0]


def cpu_seconds(root, name, fights):
    before = sum(os.times()[2:4])
    command = [sys.executable, root / "benchmarks" / "fights.py", name, str(fights), "1"]
    subprocess.check_output(command, env={**os.environ, "PYTHONPATH": str(root / "src")})
    return sum(os.times()[2:4]) - before


def against(other):
    roots, few, many = (Path(__file__).resolve().parent.parent, Path(other)), 500, 4_000
    runs = [[cpu_seconds(root, "D6", fights) for root in roots for fights in (few, many)] for _run in range(3)]
    best = list(map(min, zip(*runs, strict=True)))
    own, theirs = ((many - few) / (long - short) for short, long in (best[:2], best[2:]))
    rates = f"{own:,.0f} fights a second, {theirs:,.0f} before"
    print(f"| D6: 4 against 4, to the earlier version | {rates} | {own / theirs:.2f}× | 0.8× or more |")


def main():
    print("| Work | Measured | Ratio | Target |\n|---|---|---|---|")
    theirs, expected = timed(peer)
    for label, work, target in (
        ("Exact Fish8 duel, 100 hit points each", ours, "25× or more"),
        ("The whole `duel` line", whole_line, "none"),
    ):
        seconds, answer = timed(work)
        assert answer == expected
        print(
            f"| {label} | {seconds * 1000:.1f} ms, peer {theirs * 1000:.0f} ms | {theirs / seconds:.0f}× | {target} |"
        )
    for name in ENCOUNTERS:
        usual = min(fresh(name, 10_000, 2)[0] for _run in range(3))
        rate = f"{usual:.1f} s, {10_000 / usual:,.0f} fights a second"
        print(f"| {name}: 10,000 fights of 4 against 4, two cores | {rate} | | a few seconds |")
        fights, one, two = by_cores(name)
        rates = f"{fights / two:,.0f} fights a second ({two:.1f} s), {fights / one:,.0f} on one ({one:.1f} s)"
        print(f"| {name}: {fights:,} fights, two cores to one | {rates} | {one / two:.2f}× | 1.6× or more |")
    few, many = fresh("D6", 2_000, 1)[1], fresh("D6", 40_000, 1)[1]
    print(f"| Memory: 40,000 fights to 2,000 | {many >> 10} MB, {few >> 10} MB | {many / few:.2f}× | about 1× |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["against"]:
        against(sys.argv[2])
    else:
        simulate(*sys.argv[1:]) if sys.argv[1:] else main()
