"""Odds with cover, points and wild dice, against the plain dodged attack.

Each figure is the CPU time of one question in a fresh process, the best of five. The process first answers a small
question with other dice, so that imports are left out and nothing of the question is cached.

Run: python benchmarks/campaign.py
"""

import subprocess
import sys
import time

import paravent

PLAIN = "d6 5D vs 10 dodge 4D"
MORE = ("cover half", "character-points 2", "wild", "cover half character-points 2 wild")
TARGET = 10


def measure(line):
    paravent.odds("d6 1D vs 3 dodge 1D cover 1D character-points 1 wild wild-one add")
    start = time.process_time()
    answer = paravent.odds(line)
    assert answer.success  # it is worked out when read
    print(time.process_time() - start, answer.method)


def best(line):
    runs = (subprocess.check_output([sys.executable, __file__, line], text=True).split() for _run in range(5))
    return min((float(seconds), method) for seconds, method in runs)


def main():
    print(f"| Question | ms | Times the plain one (at most {TARGET}) | Method |")
    print("|---|--:|--:|---|")
    figures = {line: best(line) for line in (PLAIN, *(f"{PLAIN} {more}" for more in MORE))}
    for line, (seconds, method) in figures.items():
        ratio = seconds / figures[PLAIN][0]
        print(f"| `{line}` | {1000 * seconds:.2f} | {ratio:.1f}{' (missed)' if ratio > TARGET else ''} | {method} |")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        main()
