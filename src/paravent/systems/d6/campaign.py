"""What a campaign adds to the article, all of it outside the document: range, cover, blasts and points."""

import re
from typing import NamedTuple

from paravent.base import limits
from paravent.base.locale import Messages
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.kinds import Kind, whole
from paravent.rules.rolls import forbidden
from paravent.systems.d6.codes import NONE, DiceCode, Modifier, Rollable

_ = Messages(__file__)

CHARACTER_POINTS = Word("character-points", "points-de-personnage", "cp")
FORCE_POINTS = Word("force-points", "points-de-force", "fp")
FEW_POINTS, MOST_POINTS = 2, 5  # on one roll; the most is for a specialisation, a reaction or resistance

BANDS = {
    Word("point-blank", "bout-portant", "à-bout-portant"): 5,
    Word("short", "courte"): 10,
    Word("medium", "moyenne"): 15,
    Word("long", "longue"): 20,
}
COVERS = {
    Word("quarter", "quart"): DiceCode(1),
    Word("half", "moitié"): DiceCode(2),
    Word("three-quarters", "trois-quarts"): DiceCode(4),
}


class Ranges(NamedTuple):
    """A weapon's, in metres. Nearer than `least` is point-blank, and each other is the last metre of its band."""

    least: int
    short: int
    medium: int
    long: int

    def band(self, metres: int) -> Word:
        for band, last in zip(BANDS, (self.least - 1, *self[1:]), strict=True):
            if metres <= last:
                return band
        raise forbidden(_("{metres} m is past the weapon's long range, {last} m.", metres=metres, last=self.long))

    def __str__(self) -> str:
        return f"{self.least}-{self.short}/{self.medium}/{self.long}"


# Books also print where each band starts: `3-10/11-30/31-120`.
_RANGES = re.compile(r"(?:([0-9]+) ?- ?)?([0-9]+)" + r" ?/ ?(?:[0-9]+ ?- ?)?([0-9]+)" * 2 + r"(?: ?m)?(?= |$)")


class RangesKind(Kind[Ranges]):
    placeholder = "3-10/30/120"

    def read(self, reader: Reader) -> Ranges:
        if found := reader.match(_RANGES):
            return Ranges(*map(int, found.groups("0")))
        raise reader.wanted(self.describe())

    def describe(self) -> str:
        return _("rising ranges in metres, like 3-10/30/120")

    def allows(self, value: Ranges) -> bool:
        return list(value) == sorted(value) and value.long <= limits.NUMBER


_METRES = re.compile(r"([0-9]+) ?m(?= |$)")


class Distance(Kind[str | int]):
    """A band, by its English name, or metres."""

    words = tuple(BANDS)

    @property
    def placeholder(self) -> str:  # type: ignore[override]
        return "|".join([*map(str, self.words), "N"])

    def read(self, reader: Reader) -> str | int:
        if word := reader.take(*self.words):
            return word.en
        metres = int(found[1]) if (found := reader.match(_METRES)) else whole(reader)
        if metres is None:
            raise reader.wanted(self.describe(), self.words)
        return metres

    def describe(self) -> str:
        return _("metres, or one of {words}", words=", ".join(map(str, self.words)))

    def allows(self, value: str | int) -> bool:
        return 0 <= value <= limits.NUMBER if isinstance(value, int) else any(word.en == value for word in BANDS)

    def write(self, value: str | int) -> str:
        return str(value if isinstance(value, int) else band_at(value, None))


def band_at(distance: str | int, ranges: Ranges | None) -> Word:
    """Refuses a shot that is out of range."""
    if isinstance(distance, str):
        return next(word for word in BANDS if word.en == distance)
    if ranges is None:
        message = _(
            "A range in metres needs a weapon that has its “ranges” on the sheet. Name one, or give one of {words}.",
            words=", ".join(map(str, BANDS)),
        )
        raise forbidden(message)
    return ranges.band(distance)


class Cover(Rollable):
    """How much of the target is hidden, or a code."""

    words = tuple(COVERS)

    @property
    def placeholder(self) -> str:  # type: ignore[override]
        return "|".join([*map(str, self.words), "CODE"])

    def read(self, reader: Reader) -> DiceCode:
        if word := reader.take(*self.words):
            return COVERS[word]
        if not reader.peek()[:1].isdigit():
            raise reader.wanted(self.describe(), self.words)
        return super().read(reader)

    def describe(self) -> str:
        return _("a dice code, or one of {words}", words=", ".join(map(str, self.words)))


_ZONE = r"[0-9]+ ?[dD](?: ?\+ ?[0-9]+)?"
_BLAST = re.compile(rf"{_ZONE}(?: ?/ ?{_ZONE}){{1,3}}(?= |$)")


class Blast(Kind[tuple[DiceCode, ...]]):
    """The damage in each zone, from the centre outwards."""

    placeholder = "5D/4D/3D/2D"

    def read(self, reader: Reader) -> tuple[DiceCode, ...]:
        if found := reader.match(_BLAST):
            return tuple(Modifier().read(Reader(code.strip())) for code in found[0].split("/"))
        raise reader.wanted(self.describe())

    def describe(self) -> str:
        return _("the damage in two to four zones, like 5D/4D/3D/2D")

    def allows(self, value: tuple[DiceCode, ...]) -> bool:
        return all(map(Rollable().allows, value))

    def write(self, value: tuple[DiceCode, ...]) -> str:
        return "/".join(map(str, value))


def doubled(code: DiceCode, own: DiceCode | None = None) -> DiceCode:
    """Under a Force point: the character's `own` dice count twice, and whatever else is in the code once."""
    return code.plus(code if own is None else own) if own != NONE else code
