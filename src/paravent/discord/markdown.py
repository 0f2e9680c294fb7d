"""Users' text in Discord's Markdown, shown as it was typed.

The library's own escaper skips whatever looks like a masked link, as `1d8[fire]*2*3+1d4[x](2)` does.
"""

import re

EMOJI = re.compile(r"<a?(:\w{2,32}:)[0-9]{1,20}>", re.ASCII)  # a server's own

# Discord drops a backslash before any sign, so escaping too much costs only length.
_ACTIVE = re.compile(
    rf"(?a:{EMOJI.pattern})"  # the one thing left active
    r"|[\\*_~|`<\[@]"
    r"|:(?=//|[\w+-]+:)"  # a link, inside which backslashes would show, or an emoji's name
    r"|^ *(?:[#>+-]|[0-9]+[.)](?=\s))",  # a heading, a quotation or a list
    re.MULTILINE,
)
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def size(text: str) -> int:
    """The length by the stricter of the two ways to count, in which an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    """Plain text within `most`, for a label, a description or a suggestion."""
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def _disarmed(found: re.Match[str]) -> str:
    return found[0] if found[1] else f"{found[0][:-1]}\\{found[0][-1]}"


def escaped(text: str, most: int | None = None) -> str:
    """`text`, inert. `most` bounds it with its escapes, none of which is cut in two."""
    while True:
        inert = _ACTIVE.sub(_disarmed, _UNSEEN.sub("\ufffd", text))
        if most is None or size(inert) <= most:
            return inert
        text = cut(text, max(1, size(text) * most // size(inert)))


def fenced(text: str) -> str:
    """A block in a fixed-width font. Nothing is active there but its closing mark, which an unseen space disarms."""
    return "```\n" + re.sub("`(?=`)", "`\u200b", _UNSEEN.sub("\ufffd", text)) + "\n```"
