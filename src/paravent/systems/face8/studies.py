"""Face8 changed its dice: what did that change?"""

from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.figures import Cell, Column, Grid, percent
from paravent.rules.odds import success
from paravent.rules.studies import Finding, Study
from paravent.systems.face8.rolls import Test

_ = Messages(__file__)

POOLS = range(1, 11)
DIFFICULTIES = range(4)


def even_faces(roll: Test) -> Finding:
    cases = [(dice, cut) for dice in POOLS for cut in DIFFICULTIES]
    even, classic = (
        {(dice, cut): success(roll.replace(characteristic=dice, difficulty=cut, classic=old)) for dice, cut in cases}
        for old in (False, True)
    )
    first = Column("dice", _("dice") if roll.size == roll.characteristic else _("characteristic"), "number")
    rules = {"even": (_("even"), even), "classic": (_("6–8"), classic)}
    columns = [
        Column(f"{key}-{cut}", f"{name} ({cut})") for cut in DIFFICULTIES for key, (name, _odds) in rules.items()
    ]
    rows: list[list[Cell]] = [
        [dice, *(odds[dice, cut] for cut in DIFFICULTIES for odds in (even, classic))] for dice in POOLS
    ]
    charts = []
    for title, odds in ((_("Success on even faces"), even), (_("Success on the classic 6, 7 and 8"), classic)):
        heads = [Column(str(cut), _("difficulty {n}", n=cut)) for cut in DIFFICULTIES]
        own = Grid([first, *heads], [[dice, *(odds[dice, cut] for cut in DIFFICULTIES)] for dice in POOLS])
        charts.append(own.chart("lines", title, _("chance of success")))
    widest = max(cases, key=lambda case: even[case] - classic[case])
    conclusion = _(
        "Even faces do better in {better} of these {all} cases and worse in {worse}. "
        "The gap is widest at {dice} against difficulty {cut}: {even} to {classic}.",
        better=sum(even[case] > classic[case] for case in cases),
        worse=sum(even[case] < classic[case] for case in cases),
        all=len(cases),
        dice=_.plural("{n} die", "{n} dice", widest[0] + roll.size - roll.characteristic),
        cut=widest[1],
        even=percent(even[widest]),
        classic=percent(classic[widest]),
    )
    caption = _("Chance of success on even faces and on 6, 7 or 8, with the difficulty in brackets")
    return Finding(caption, Grid([first, *columns], rows), charts, conclusion)


STUDIES = (
    Study(
        Word("even-faces", "faces-paires"),
        _.later("Even faces against the classic 6, 7 and 8"),
        Test(characteristic=1),
        ("specialties", "reserve", "gear", "idea", "help", "help_reserve", "flaw", "vs"),
        even_faces,
    ),
)
