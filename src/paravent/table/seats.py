"""Who sits at a table. A seat is a document, so that it is exported and restored with the rest."""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.base.words import PLAIN
from paravent.storage.store import Documents, encode

_ = Messages(__file__)

NAME = 60  # characters, for a seat or a table
SEATS = 2_000  # at one table, removed ones included: a busy Discord channel has many


class Seat(NamedTuple):
    number: int
    name: str
    gm: bool = False
    identity: str | None = None  # who this is elsewhere, like a Discord user
    removed: bool = False

    @property
    def local(self) -> bool:
        """It is at this machine's terminal, so its lines may read and write files."""
        return self.number == HOST.number

    def stored(self) -> str:
        return encode({"name": self.name, "gm": self.gm, "identity": self.identity, "removed": self.removed})


HOST = Seat(0, "", gm=True)  # the terminal, or a Python program
ONLOOKER = Seat(-1, "")  # sees what every seat may see, and plays nothing


def numbered(documents: Documents, number: int) -> Seat | None:
    """The seat with that number, unless it was removed."""
    if number == HOST.number:
        return HOST
    text = documents.get("seat", {}).get(str(number))
    seat = _restored(number, text) if text else None
    return None if seat is None or seat.removed else seat


@lru_cache(maxsize=4096)
def _restored(number: int, text: str) -> Seat:
    return Seat(number, **json.loads(text))


def every(documents: Documents) -> Iterator[Seat]:
    """All but the host, removed ones included, in order of arrival."""
    stored = documents.get("seat", {})
    return (_restored(number, stored[str(number)]) for number in sorted(map(int, stored)))


def present(documents: Documents, seat: Seat) -> Seat:
    """The seat as it is now: it may have been removed, or made GM, since its holder last asked."""
    found = ONLOOKER if seat == ONLOOKER else numbered(documents, seat.number)
    if found is None:
        raise no_seat()
    return found


def no_seat() -> ParaventError:
    return ParaventError(Code.FORBIDDEN, _("You have no seat at this table. Ask the GM for an invitation."))


def gm_only() -> ParaventError:
    return ParaventError(Code.FORBIDDEN, _("Only the GM may do that."))


def require_gm(seat: Seat) -> None:
    if not seat.gm:
        raise gm_only()


# Controls, halves of surrogate pairs, and the marks that reverse the text around them.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def tidy(name: str) -> str:
    """A name on one line, fit to be shown and to be typed between double quotes."""
    spaced = "".join(" " if PLAIN.get(ord(letter)) == " " else letter for letter in name)
    quoted = "".join("'" if PLAIN.get(ord(letter), letter) == '"' else letter for letter in spaced)
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", quoted).split()))


def checked(name: str) -> str:
    tidied = tidy(name[: 10 * NAME])
    if not tidied:
        raise ParaventError(Code.MISSING, _("A name is needed."))
    if len(tidied) > NAME:
        raise ParaventError(Code.LIMIT, _("A name may have at most {most} characters.", most=NAME))
    return tidied
