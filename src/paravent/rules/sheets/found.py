"""A character as a reader finds it in a file, before it is a sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.rules.sheets.layout import Data


class Mark(NamedTuple):
    """Where a warning arose."""

    row: int  # of the character's source, from 0
    text: str  # the words at fault; empty for the whole row
    warning: str


class Found(NamedTuple):
    data: Data
    warnings: Sequence[str] = ()
    source: Sequence[str] = ()  # its rows in the file
    marks: Sequence[Mark] = ()
    refusal: str = ""  # why it cannot be read; the file's other characters still can
    block: bool = False  # a stat block, which does not say whether it is an NPC's
