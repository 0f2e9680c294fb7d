"""What a game lets a character do between fights that changes a sheet."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from paravent.base.locale import Text
from paravent.base.reader import Reader
from paravent.base.words import Word
from paravent.rules.options import Option
from paravent.rules.rolls import Roll
from paravent.rules.sheets.traits import Plan


class Deed(NamedTuple):
    """`as NAME VERB …`: a roll whose outcome changes the state of its patient, who may be the roller."""

    verb: Word
    label: Text
    plan: Callable[[Any, Any, Reader], Plan]  # from the two sheets, and the rest of the line
    effect: Callable[[Any, Roll, str, Mapping[str, str]], Any]  # the patient after that outcome, at those settings
    on_another: bool = False  # the line names the patient
    options: tuple[Option[Any], ...] = ()  # those that a form offers
