"""Finds the most groups of dice that each reach a sum (bin covering). It is NP-hard, so each step is budgeted."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from paravent.notation.tree import Number

Stock = tuple[int, ...]  # how many rolls are left of each value, from the highest value down


def most_groups(rolls: Sequence[Number], target: Number, spend: Callable[[int], None]) -> list[list[Number]]:
    """Groups of rolls that each sum to `target` or more, as many as can be. Other rolls are left over."""
    groups = [[roll] for roll in sorted(rolls, reverse=True) if roll >= target]
    left = Counter(roll for roll in rolls if 0 < roll < target)
    for value in sorted(left, reverse=True):  # two rolls that make exactly the sum can do no better apart
        other = target - value
        pairs = left[value] // 2 if other == value else min(left[value], left[other])
        groups += [[value, other] for _pair in range(pairs)]
        left[value] -= pairs
        left[other] -= pairs
    values = sorted(+left, reverse=True)
    return groups + _Search(values, target, spend).best(tuple(left[value] for value in values))


class _Search:
    """Depth first, with no recursion: there may be thousands of groups."""

    def __init__(self, values: list[Number], target: Number, spend: Callable[[int], None]) -> None:
        self.values = values
        self.target = target
        self.spend = spend

    def best(self, stock: Stock) -> list[list[Number]]:
        best: list[list[Number]] = []
        path: list[list[Number]] = []
        reached: dict[Stock, int] = {}
        trail = [(self._bound(stock), self._choices(stock))]
        while trail:
            bound, choices = trail[-1]
            choice = next(choices, None) if bound > len(best) else None
            if choice is None:
                if len(path) > len(best):
                    self.spend(len(path) >> 3)
                    best = list(path)
                trail.pop()
                del path[-1:]
            elif reached.get(choice[1], 0) <= len(path):
                group, stock = choice
                path.append(group)
                reached[stock] = len(path)
                trail.append((len(path) + self._bound(stock), self._choices(stock)))
        return best

    def _bound(self, stock: Stock) -> int:
        """No more groups than this: the sum is shared out, and so are the rolls."""
        self.spend(2 + len(stock))
        held = [(value, many) for value, many in zip(self.values, stock, strict=True) if many]
        if not held:
            return 0
        fewest = -(-self.target // held[0][0])  # rolls in a group
        bound = min(sum(value * many for value, many in held) // self.target, sum(stock) // fewest)
        # A group of the fewest rolls holds a high one; any other group takes one roll more.
        high = sum(many for value, many in held if value * fewest >= self.target)
        return min(bound, (sum(stock) + high) // (fewest + 1))

    def _choices(self, stock: Stock) -> Iterator[tuple[list[Number], Stock]]:
        """Each group for the highest roll, with what it leaves. Those that waste nothing come first."""
        wasteful = []
        for places, waste in self._completions(stock):
            if waste:
                wasteful.append((waste, len(places), places))
            else:
                yield self._taken(stock, places)
        for _waste, _size, places in sorted(wasteful):
            yield self._taken(stock, places)

    def _taken(self, stock: Stock, places: tuple[int, ...]) -> tuple[list[Number], Stock]:
        self.spend(1 + (len(stock) + len(places) >> 2))
        left = list(stock)
        for place in places:
            left[place] -= 1
        return [self.values[place] for place in places], tuple(left)

    def _completions(self, stock: Stock) -> Iterator[tuple[tuple[int, ...], Number]]:
        """Groups in falling order, each closed by the lowest roll that is enough."""
        held = [place for place, many in enumerate(stock) if many]
        open_: list[tuple[tuple[int, ...], Number]] = [((top,), self.target - self.values[top]) for top in held[:1]]
        while open_:
            places, missing = open_.pop()
            last = places[-1]
            spare = stock[last] > places.count(last)
            free = [place for place in held if place > last or (place == last and spare)]
            self.spend(2 + (len(held) + len(places) >> 1))
            if sum(self.values[place] * stock[place] for place in free) < missing:
                continue
            short = [place for place in free if self.values[place] < missing]
            if len(short) < len(free):
                closing = free[-len(short) - 1]
                yield (*places, closing), self.values[closing] - missing
                if self.values[closing] == missing:
                    continue  # lower rolls in its place could only waste more
            self.spend(len(short) * len(places) >> 4)
            open_ += [((*places, place), missing - self.values[place]) for place in reversed(short)]
