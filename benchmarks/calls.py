"""What ten open calls to ten players add to the cost of a line.

    python benchmarks/calls.py

Two SQLite tables have the same ten seats and characters, and one has ten open calls to all of them, each with its
stakes. Each line is played at both in turns, and the medians of CPU time are compared, so a slow disk hides nothing.
"""

import tempfile
import time
from statistics import median

from paravent.table.tables import Tables

PLAYERS = CALLS = 10
ROUNDS = 500


def seated(tables, name, calls):
    table = tables.named(name)
    seats = [table.identify(f"chat:{n}", f"Player {n}") for n in range(PLAYERS)]
    for n, seat in enumerate(seats):
        table.play(f"sheet new Hero{n} fish8 attributes agility 3, skills agility climbing 1", seat)
    for _call in range(calls):
        table.play('ask all climbing vs 5 yes "They reach the ledge" no "The rope parts"')
    return table, seats[0]


def main():
    print("| Line | With the calls / without | Ratio | Target | |\n|---|--:|--:|--:|---|")
    with tempfile.TemporaryDirectory() as folder, Tables(f"{folder}/calls.db", seed=1) as tables:
        both = seated(tables, "busy", CALLS), seated(tables, "quiet", 0)
        for line in ("fish8 4 vs 5", "as Hero0 climbing vs 5"):
            times = [], []
            for _round in range(ROUNDS):
                for taken, (table, seat) in zip(times, both, strict=True):
                    start = time.process_time()
                    table.play(line, seat)
                    taken.append(time.process_time() - start)
            busy, quiet = map(median, times)
            verdict = "met" if busy / quiet <= 1.2 else "**missed**"
            print(
                f"| `{line}` | {busy * 1e3:.2f} / {quiet * 1e3:.2f} ms | {busy / quiet:.2f} | at most 1.2 | {verdict} |"
            )


if __name__ == "__main__":
    main()
