"""The odds of games in a file, and a grid, against icepool.

Each figure is the CPU time of one question in a fresh process; the best of a few is kept. Imports and start-up are left
out on both sides: a process first answers a small question of the same form, with other dice. paravent plays the whole
line at a table that has the file, and so also works out the totals and writes the answer. icepool gets the dice written
in Python, with explosions cut at the shallowest depth that leaves the answer exact, and gives the outcomes alone: for
the grid, the 64 chances of success, with each pool built once for its row. Both must give the same fractions.

FOLDER holds shapes.toml (`sets` and `rows`, on d10), omens.toml and night.toml, whose dice are those of `peer` below.

Run: python benchmarks/games.py FOLDER [ROW…]
"""

import json
import subprocess
import sys
import time
from pathlib import Path

RUNS = 5

# name: (the least ratio, file, line, its numbers, those of a small question)
WORK = {
    "sets": (2, "shapes.toml", "odds sets {} vs {}", (30, 6), (3, 2)),
    "rows": (2, "shapes.toml", "odds rows {} vs {}", (20, 6), (3, 2)),
    "omens": (10, "omens.toml", "odds omens {} moons {}", (12, 12), (1, 1)),
    "night": (30, "night.toml", "odds night {} vs {}", (20, 5), (2, 1)),
    "grid": (1.5, None, "grid fish8 1..{0} vs 1..{0} always-roll{1}", (8, ""), (1, " chain 1")),
}


def ours(name, folder):
    import paravent

    _target, file, line, *_numbers = WORK[name]
    table = paravent.Table()
    if file:
        table.play(f'ruleset import "{Path(folder, file)}"')

    def ask(*numbers):
        result = table.play(line.format(*numbers))
        assert result.text
        return dict(enumerate(cell["success"] for row in result.cells for cell in row)) if not file else result.outcomes

    return ask


def peer(name, _folder):
    from icepool import Die, Vector, d

    def chances(die):
        return {outcome: die.probability(outcome) for outcome in die}

    def against(die, vs):
        return {"success": die.probability(">=", vs), "failure": die.probability("<", vs)}

    def omens(suns, moons):
        sun = Die([Vector(face) for face in ((0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 2), (1, 1), (0, 0))])
        moon = Die([Vector(face) for face in ((0, 0), (-1, 0), (-2, 0), (0, -1), (0, -1), (-1, -1))])
        names = (("cursed", "consoled"), ("done", "blessed"))
        return chances((suns @ sun + moons @ moon).map(lambda hits, luck: names[hits > 0][luck > 0], star=True))

    def night(dice, vs):
        more = Die([0] * 7 + [1] * 3)
        for _depth in range(vs + 2):
            more = Die([0] * 7 + [1, 1, 1 + more])
        first = Die(
            [Vector((0, 1)), *[Vector((0, 0))] * 6, *[Vector((1, 0))] * 2, more.map(lambda n: Vector((n + 1, 0)))]
        )

        def outcome(hits, banes):
            return (
                "triumph"
                if hits >= vs + 4
                else "success"
                if hits >= vs
                else "botch"
                if banes and not hits
                else "failure"
            )

        return chances((dice @ first).map(outcome, star=True))

    def grid(size, other):
        chain, sizes = 1 if other else 3, range(1, size + 1)
        die = Die([0, 0, 0, 1, 1, 1, 2, 3 + Die([0] * 7 + [chain]).explode(depth=max(1, -(-(size - 3) // chain)) - 1)])
        return dict(enumerate(pool.probability(">=", vs) for pool in (dice @ die for dice in sizes) for vs in sizes))

    return {
        "sets": lambda dice, vs: against(d(10).pool(dice).largest_count(), vs),
        "rows": lambda dice, vs: against(d(10).pool(dice).largest_straight(), vs),
        "omens": omens,
        "night": night,
        "grid": grid,
    }[name]


SIDES = {"paravent": ours, "icepool": peer}


def measure(side, name, folder):
    *_about, question, small = WORK[name]
    ask = SIDES[side](name, folder)
    ask(*small)
    start = time.process_time()
    answers = ask(*question)
    print(json.dumps([time.process_time() - start, {key: str(chance) for key, chance in answers.items()}]))


def best(side, name, folder):
    runs = []
    while len(runs) < RUNS and sum(seconds for seconds, _answers in runs) < 1:
        done = subprocess.run([sys.executable, __file__, side, name, folder], stdout=subprocess.PIPE, check=True)
        runs.append(json.loads(done.stdout))
    return min(runs, key=lambda run: run[0])


def main(folder, *names):
    print("| Line | paravent, ms | icepool, ms | Times faster | Target |\n|---|--:|--:|--:|--:|")
    for name in names or WORK:
        target, _file, line, question, _small = WORK[name]
        (seconds, answers), (theirs, same) = (best(side, name, folder) for side in SIDES)
        assert answers == same, f"{name}: the answers differ"
        ratio = f"{theirs / seconds:.1f}" + ("" if theirs / seconds >= target else " (missed)")
        print(
            f"| `{line.format(*question)}` | {1000 * seconds:.1f} | {1000 * theirs:.1f} | {ratio} | {target} |",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    (measure if sys.argv[1] in SIDES else main)(*sys.argv[1:])
