"""Characters that people already have: Foundry VTT exports and stat blocks, told apart by their shape."""

import re

from paravent.rules.sheets.found import Found
from paravent.systems.d6.imports import blocks, foundry

_JSON = re.compile(r'\s*+(?:\{(?!\\rtf)|\[\s*+(?:[{"\]]|\[(?!\w)))')
# What is left around JSON that was copied from a chat. Its rows stay, for the line numbers of errors.
_FENCE = re.compile(r"^(?:```|//).*", re.MULTILINE)
_TOML = re.compile(r"^[ \t]*+(?:name|system)[ \t]*+=", re.MULTILINE | re.IGNORECASE)


def read(text: str) -> list[Found] | None:
    """Each character, or None if `text` has neither shape."""
    text = text.lstrip("\ufeff")
    if _JSON.match(bare := _FENCE.sub("", text)):
        return foundry.read(bare)
    return None if _TOML.search(text) else blocks.read(text)
