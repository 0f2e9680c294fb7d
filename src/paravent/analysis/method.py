"""Chooses how odds are computed: exact if it can be, else bounded, else sampled."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from paravent.analysis.totals import edge
from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.dice.budget import EXACT, Budget, OutOfReach, out_of_reach
from paravent.dice.distributions import NEVER, Distribution, constant
from paravent.lines.plain import text_outcome
from paravent.lines.request import Request
from paravent.rules.odds import BOUND, Chances, chances, chances_about, total_of
from paravent.rules.rolls import Outcome, Roll

if TYPE_CHECKING:
    from paravent.analysis.sampling import Sample
    from paravent.rules.homebrew.odds import FileOdds
    from paravent.rules.homebrew.rolls import FileRoll

_ = Messages(__file__)

T = TypeVar("T")
Method = Literal["exact", "bounded", "sampled"]

_BOUNDED = 0.7  # seconds
_NEAR = 1.2


def _file_odds(request: Request, shared: dict[Any, Any]) -> "FileOdds | None":
    if not getattr(request, "in_file", False):
        return None
    from paravent.rules.homebrew.odds import FileOdds

    roll = cast("FileRoll", request)
    return FileOdds(roll.rule, roll.numbers, shared)


def _known(order: tuple[Outcome, ...], outcomes: dict[Outcome, Fraction]) -> Chances:
    return Chances(order, [(1, constant(0), {(0, outcome): chance for outcome, chance in outcomes.items()})])


def exact_chances(roll: Roll) -> Chances:
    """Of any roll, a file's too, within the caller's own budget. Raises `OutOfReach`."""
    file = _file_odds(roll, {})
    return _known(roll.outcomes, file.outcomes()) if file else chances(roll)


class Reckoning:
    """Computes and caches the odds of one request, a figure at a time. Each attempt has its own deadline."""

    def __init__(self, request: Request, shared: dict[Any, Any] | None = None) -> None:
        """The cells of a grid keep what they have in common in `shared`."""
        self.request = request
        self._file = _file_odds(request, {} if shared is None else shared)
        self._known: dict[str, object] = {}
        self._exact: Chances | None = None

    def _once(self, name: str, work: Callable[[], T], seconds: float = EXACT, share: float = 0.55) -> T | None:
        """Runs `work` once, within a share of the time left, and caches the result: None if it is out of reach."""
        if name not in self._known:
            try:
                with Budget(seconds, share):
                    self._known[name] = work()
            except OutOfReach:
                self._known[name] = None
        return self._known[name]  # type: ignore[return-value]

    @property
    def automatic(self) -> bool:
        return isinstance(self.request, Roll) and self.request.automatic() is not None

    @property
    def totalled(self) -> bool:
        """False if there is no total to tell of."""
        return not self.automatic and (self._file is None or self._file.totalled)

    def _total(self) -> Distribution | None:
        if self._file:
            return self._file.total()
        return total_of(self.request) if isinstance(self.request, Roll) else self.request.distribution()

    def distribution(self) -> Distribution:
        distribution = self._once("distribution", self._total, share=1)
        if distribution is None:
            raise out_of_reach()
        return distribution

    def _chances(self, *, bounded: bool = False) -> Chances:
        request = self.request
        if self._file:
            return _known(request.outcomes, self._file.outcomes(BOUND if bounded else NEVER))
        if isinstance(request, Roll):
            return chances(request, bounded=bounded)
        if request.difficulty is None:
            texts = request.text_chances()
            return _known((), {text_outcome(text): chance for text, chance in texts.items()})
        distribution = self._near()[0] if bounded else self.distribution()
        return chances_about(distribution, request.difficulty, request.judge, request.outcomes)

    def _near(self) -> tuple[Distribution, Fraction]:
        """The distribution of a bounded answer, and its margin."""
        request = self.request
        near: tuple[Distribution, Fraction] | None
        if file := self._file:
            near = self._once("near", lambda: (self._nearly(file), BOUND), _NEAR, 0.9)
        elif isinstance(request, Roll):
            near = self.distribution(), BOUND
        else:
            near = self._once("near", request.near_distribution, _NEAR, 0.9)
        if near is None:
            raise out_of_reach()
        return near

    def _nearly(self, file: "FileOdds") -> Distribution:
        return self._once("distribution", self._total) or file.total(BOUND)

    def totals(self) -> Distribution:
        """The distribution of the total: exact, bounded or sampled, according to `method`."""
        method = self.method
        totals = (
            self.distribution() if method == "exact" else self._near()[0] if method == "bounded" else self._observed()
        )
        if totals is None:
            raise out_of_reach()
        return totals

    def _exact_chances(self) -> Chances:
        if self._exact is None:
            self._exact = self._chances()
        return self._exact

    def sample(self) -> "Sample":
        from paravent.analysis.sampling import sample

        found = self._once("sample", lambda: sample(self.request), share=0.9)
        if found is None:
            raise out_of_reach()
        return found

    def verdicts(self) -> tuple[Method, dict[Outcome, Fraction]]:
        return self.computed() or ("sampled", self.sample().outcomes)

    def computed(self) -> tuple[Method, dict[Outcome, Fraction]] | None:
        """The verdicts, unless they can only be sampled."""
        exact = self._once("exact", lambda: self._exact_chances().outcomes)
        if exact or (exact is not None and (not self.totalled or self._exact_totals())):
            return "exact", exact
        seconds = EXACT if self._file else _BOUNDED if isinstance(self.request, Roll) else _NEAR
        bounded = self._once("bounded", self._bounded, seconds, 0.7)
        return ("bounded", bounded[0]) if bounded else None

    def _bounded(self) -> tuple[dict[Outcome, Fraction], Fraction]:
        """The outcomes, and the most by which any chance is wrong."""
        outcomes = self._chances(bounded=True).outcomes
        return outcomes, BOUND if self._file and outcomes else self._near()[1]

    def _exact_totals(self) -> bool:
        return self.exact_mean() is not None or self._once("next", self._next_total, _NEAR) is not None

    def _next_total(self) -> int:
        """Probes the tail of exploding dice, whose totals may be exact even if their mean has no closed form."""
        distribution = self.distribution()
        if distribution.finite:
            raise out_of_reach()
        return edge(distribution, Fraction(1, 1000), -1 if distribution.lowest is None else 1)

    def exact_mean(self) -> Fraction | None:
        return self._once("mean", lambda: self.distribution().mean, EXACT / 2)

    def exact_variance(self) -> Fraction | None:
        return self._once("variance", lambda: self.distribution().variance, _BOUNDED)

    @property
    def method(self) -> Method:
        return self.verdicts()[0]

    @property
    def margin(self) -> Fraction | None:
        method = self.method
        if method != "bounded":
            return None if method == "exact" else self.sample().margin
        margin = BOUND
        while not self._file and margin < self._near()[1]:
            margin *= 10
        return margin

    @property
    def outcomes(self) -> dict[str, Fraction]:
        found: dict[str, Fraction] = {}
        for outcome, chance in self.verdicts()[1].items():
            found[outcome.code] = found[outcome.code] + chance if outcome.code in found else chance
        return found

    @property
    def success(self) -> Fraction | None:
        hopeless = self._known.get("exact", True) is None
        if not hopeless and (exact := self._once("success", lambda: (self._exact_chances().success,))):
            return exact[0]
        self._known.setdefault("exact", None)  # the outcomes cost no less
        judged = {outcome: chance for outcome, chance in self.verdicts()[1].items() if outcome.success is not None}
        return sum((chance for outcome, chance in judged.items() if outcome.success), Fraction(0)) if judged else None

    @property
    def mean(self) -> Fraction | None:
        if not self.totalled:
            return None
        exact = self.exact_mean()
        observed = self._observed() if exact is None else None
        return observed.mean if observed else exact

    @property
    def variance(self) -> Fraction | None:
        if not self.totalled:
            return None
        exact = self.exact_variance()
        observed = self._observed() if exact is None else None
        return observed.variance if observed else exact

    def _observed(self) -> Distribution | None:
        return self.sample().distribution if self.method == "sampled" else None

    def read(self, question: Callable[[Distribution], Fraction]) -> Fraction:
        if self.automatic:
            raise ParaventError(Code.RULE, _("No dice are thrown here, so there is no total."))
        if not self.totalled:
            raise ParaventError(Code.RULE, _("This roll has no total."))
        try:
            with Budget():
                return question(self.distribution())
        except OutOfReach:
            if self.method == "exact":
                raise
        with Budget(_NEAR):
            return question(self.totals())
