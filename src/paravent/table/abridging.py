"""Cuts a result down to what the log keeps. Its author is still answered in full."""

from typing import Any

from paravent.base import limits
from paravent.base.display import Display
from paravent.base.locale import Messages
from paravent.base.words import shortened
from paravent.storage.store import encode

_ = Messages(__file__)

_WHOLE = ("line", "label", "again", "total")  # what was asked and what came of it, which have limits of their own
# Characters of a text and items of a list. None is so short as to touch a name, a code or the fields of a die.
_CUTS = ((4_000, limits.DICE), (4_000, 1_000), (1_000, 100), (200, 20), (100, 5))


def stored(result: dict[str, Any]) -> str:
    """The JSON of a result, within `limits.ENTRY`."""
    text = encode(result)
    for characters, items in _CUTS:
        if len(text) <= limits.ENTRY:
            break
        cut = {key: value if key in _WHOLE else _cut(value, characters, items) for key, value in result.items()}
        cut["display"]["notes"].append(_("This answer is too long for the log, which keeps its beginning."))
        text = encode(cut | {"text": Display.from_json(cut["display"]).text(), "abridged": True})
    return text


def _cut(value: Any, characters: int, items: int) -> Any:
    if isinstance(value, str):
        return shortened(value, characters)
    if isinstance(value, list):
        return [_cut(item, characters, items) for item in value[:items]]
    if isinstance(value, dict):
        return {key: _cut(item, characters, items) for key, item in value.items()}
    return value
