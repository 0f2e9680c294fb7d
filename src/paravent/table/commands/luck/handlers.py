"""`luck`: where each player's rolls fell among all that they might have rolled.

A roll's rank is the chance of doing worse, plus half the chance of doing the same. Fair dice average one half
whatever is rolled, so rolls of any game can be put together.
"""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any, NamedTuple

from paravent.analysis.odds import Odds, odds_of
from paravent.base.columns import columns
from paravent.base.errors import ParaventError
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.result import Result, say
from paravent.dice.budget import Budget
from paravent.lines.request import Request
from paravent.rules.catalogue import Catalogue
from paravent.storage.store import encode
from paravent.table.context import Context
from paravent.table.saved_rolls import restored

_ = Messages(__file__)

SECONDS = 2  # after which no further kind of roll is worked out
FEW = 10  # rolls, under which nothing can be said
UNUSUAL = 2  # standard deviations: fair dice go further one time in twenty


class Ranked(NamedTuple):
    rank: float
    variance: float  # of the rank, with fair dice
    chance: float | None  # of success
    success: bool


def luck(context: Context, reader: Reader) -> Result:
    reader.finish()
    rolls = context.transaction.luck()
    by_player: dict[str, Counter[Ranked]] = defaultdict(Counter)
    for player, ranked, count in _ranked(rolls, context.games):
        by_player[player][ranked] += count
    players = [_summed(name, ranks) for name, ranks in by_player.items()]
    players.sort(key=lambda player: (-player["rank"], player["name"] or ""))

    notes = [_("Typed, secret and undone rolls do not count.")]
    if left_out := sum(rolls.values()) - sum(player["rolls"] for player in players):
        notes.append(
            _.plural(
                "{n} roll is left out, for want of exact odds.",
                "{n} rolls are left out, for want of exact odds.",
                left_out,
            )
        )
    if not players:
        return say(_("No random roll has been made yet."), players=[]).adding(*notes)
    heading = ("", _("rolls"), _("successes"), _("expected"), _("luck"), "")
    table = columns([heading, *map(_row, players)], right=range(1, 5))
    scale = _("Luck goes from 0 (the worst that could be rolled) to 100 (the best). Fair dice average 50.")
    return say(table, players=players).adding(scale, *notes)


def _ranked(rolls: Mapping[str, int], games: Catalogue) -> Iterator[tuple[str, Ranked, int]]:
    kinds: dict[str, list[tuple[str, int | None, str | None, int]]] = defaultdict(list)
    for text, count in rolls.items():
        player, request, total, outcome = json.loads(text)
        kinds[encode(request)].append((player, total, outcome, count))
    deadline = time.monotonic() + SECONDS
    for text, made in sorted(kinds.items(), key=lambda kind: -sum(roll[-1] for roll in kind[1])):
        if time.monotonic() > deadline:
            return
        try:
            request = restored(json.loads(text), games)
            with Budget(SECONDS / 4):
                odds = odds_of(request)
                ranks = [] if odds.method == "sampled" else [_rank(request, odds, *roll[1:3]) for roll in made]
        except ParaventError:  # too heavy, or its game is no longer installed
            continue
        yield from ((roll[0], rank, roll[-1]) for roll, rank in zip(made, ranks, strict=False) if rank)


def _rank(request: Request, odds: Odds, total: int | None, outcome: str | None) -> Ranked | None:
    if outcome is not None:
        return _by_outcome(request, odds, outcome) if outcome in odds.outcomes else None
    return None if total is None else _by_total(odds, total)


def _by_outcome(request: Request, odds: Odds, code: str) -> Ranked:
    """Outcomes say which way is up, even where a low total is good."""
    outcomes = {outcome.code: outcome for outcome in request.outcomes}  # a game may word one code in two ways
    chances = [float(odds.outcomes.get(known, 0)) for known in outcomes]
    place = list(outcomes).index(code)
    rank = sum(chances[place + 1 :]) + chances[place] / 2
    chance = None if odds.success is None else float(odds.success)
    return Ranked(rank, _variance(chances), chance, bool(outcomes[code].success))


def _by_total(odds: Odds, total: int) -> Ranked:
    at_most, at_least = float(odds.at_most(total)), float(odds.at_least(total))
    # No rank varies more than a uniform one, so on few faces this errs toward calling luck ordinary.
    return Ranked((1 + at_most - at_least) / 2, _variance([]), None, False)


def _variance(chances: list[float]) -> float:
    return (1 - sum(chance**3 for chance in chances)) / 12


def _summed(name: str, ranks: Counter[Ranked]) -> dict[str, Any]:
    rolls = ranks.total()
    rank = sum(ranked.rank * count for ranked, count in ranks.items()) / rolls
    spread = sqrt(max(0, sum(ranked.variance * count for ranked, count in ranks.items()))) / rolls
    tests = [(ranked.chance, ranked.success, count) for ranked, count in ranks.items() if ranked.chance is not None]
    unusual = rolls >= FEW and abs(rank - 0.5) > UNUSUAL * spread + 1e-9
    return {
        "name": name or None,
        "rolls": rolls,
        "tests": sum(count for _chance, _success, count in tests),
        "successes": sum(success * count for _chance, success, count in tests),
        "expected": round(sum(chance * count for chance, _success, count in tests), 4),
        "rank": round(rank, 4),
        "luck": ("lucky" if rank > 0.5 else "unlucky") if unusual else "ordinary" if rolls >= FEW else None,
    }


def _row(player: dict[str, Any]) -> tuple[object, ...]:
    words = {"lucky": _("lucky"), "unlucky": _("unlucky"), "ordinary": _("ordinary"), None: _("too soon to say")}
    expected = _("{whole}.{tenths}").format(whole=(tenths := round(10 * player["expected"])) // 10, tenths=tenths % 10)
    tests = (f"{player['successes']}/{player['tests']}", expected) if player["tests"] else ("", "")
    return player["name"] or _("the table"), player["rolls"], *tests, round(100 * player["rank"]), words[player["luck"]]
